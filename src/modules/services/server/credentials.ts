import { Buffer } from "node:buffer";
import { get } from "es-toolkit/compat";
import { readText } from "../../../core/platform/bytes.ts";
import { parseJsonObject } from "../../../core/platform/json.ts";
import type { Credential } from "../../../core/platform/outbound.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../shared/errors.ts";
import { Secret } from "../../../shared/provider.ts";
import { SERVICE_LIMITS } from "../contract/limits.ts";
import { parsePath, underBase } from "./address.ts";
import type { ServiceRow } from "./postgres-schema.ts";

const TOKEN_FIELDS = [
  "access_token",
  "accessToken",
  "token",
  "jwt",
  "access",
  "id_token",
  "data.token",
  "data.access_token",
];

const LOGIN_REPLY_BYTES = 100_000;
const TOKEN_KEPT_MS = 5 * 60_000;

/** Tokens from logging in, by the service's revision. They are never stored. */
const tokens = new Map<string, { token: string; until: number }>();

export const forgetLogin = ({ revision }: ServiceRow): boolean => tokens.delete(revision);

async function logIn(
  workspace: Workspace,
  { name, url, auth, connector }: ServiceRow,
  password: string,
): Promise<string> {
  const { username, username_field = "username", password_field = "password", token_field } = auth;
  const address = new URL(underBase(url, parsePath(url, String(auth.login_path)).pathname), url);
  const send = await workspace.outbound(undefined, connector);
  const response = await send(address, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json" },
    body: JSON.stringify({ [username_field]: username, [password_field]: password }),
    signal: AbortSignal.timeout(SERVICE_LIMITS.serviceTimeoutMs),
  }).catch((error: unknown) => {
    // Change the code, so that a login that a connector lost is not mistaken for a write with an unknown outcome.
    if (!isApiError(error) || error.code !== "service_error") throw error;
    throw new ApiError("connector_unavailable", `Logging in to ${name} failed. ${error.message}`);
  });
  // The reply is not quoted in an error, since it may hold the password or a token.
  const reply = parseJsonObject(await readText(response, LOGIN_REPLY_BYTES));
  const token = (token_field ? [token_field] : TOKEN_FIELDS)
    .map((field) => Secret.safeParse(get(reply, field)).data)
    .find(Boolean);
  if (response.ok && token) return token;
  const why = response.ok ? "its reply had no token. Set token_field" : `it answered HTTP ${response.status}`;
  throw new ApiError("service_login_failed", `Logging in to ${name} failed: ${why}.`);
}

async function loginToken(workspace: Workspace, service: ServiceRow, password: string): Promise<string> {
  for (const [revision, { until }] of tokens) if (until < Date.now()) tokens.delete(revision);
  const kept = tokens.get(service.revision) ?? {
    token: await logIn(workspace, service, password),
    until: Date.now() + TOKEN_KEPT_MS,
  };
  tokens.set(service.revision, kept);
  return kept.token;
}

export function credentialOf(workspace: Workspace, service: ServiceRow): Credential | undefined {
  const { tenant_id, secret: sealed, auth } = service;
  if (!sealed) return undefined;
  async function headers(secret: string): Promise<Record<string, string>> {
    switch (auth.type) {
      case "header":
        return { [String(auth.header)]: secret };
      case "basic":
        return {
          authorization: `Basic ${Buffer.from(auth.username ? `${auth.username}:${secret}` : secret).toString("base64")}`,
        };
      case "login":
        return { authorization: `Bearer ${await loginToken(workspace, service, secret)}` };
      default:
        return { authorization: `${auth.type === "token" ? "Token" : "Bearer"} ${secret}` };
    }
  }
  return { secret: { tenantId: tenant_id, sealed }, headers };
}
