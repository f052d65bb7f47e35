import { Buffer } from "node:buffer";
import type {
  AuthorizationServerMetadata,
  FetchLike,
  OAuthClientInformationMixed,
  OAuthDiscoveryState,
} from "@modelcontextprotocol/client";
import { compact } from "es-toolkit";
import { readBytes } from "../../../../core/platform/bytes.ts";
import { hidingSecrets } from "../../../../core/platform/hide-secrets.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { KB } from "../../../../shared/limits.ts";
import { clip } from "../../../../shared/text.ts";
import type { ServerRow } from "../postgres-schema.ts";

export const OAUTH_TIMEOUT_MS = 20_000;
const REPLY_BYTES = 256 * KB;

export type Place = Pick<ServerRow, "name" | "url" | "connector">;

/** What the SDK needs to ask an authorization server for tokens. */
export interface TokenSource {
  issuer: string;
  metadata: AuthorizationServerMetadata;
  clientInformation: OAuthClientInformationMixed;
  resource: string | undefined;
}

/** A `fetch` for the SDK's OAuth. The server names these addresses, so each is held to the address policy. */
export async function oauthFetch(workspace: Workspace, { connector }: Place): Promise<FetchLike> {
  const send = await workspace.outbound(undefined, connector);
  return async (url, init) => {
    try {
      const response = await send(url, { ...init, signal: AbortSignal.timeout(OAUTH_TIMEOUT_MS) });
      const body = await readBytes(response, REPLY_BYTES);
      return new Response(body.length > 0 ? body : null, response);
    } catch (cause) {
      // After any other kind of error the SDK's discovery tries the next address, and the reason is lost.
      throw new TypeError(`${new URL(url).host} cannot be reached, or did not answer.`, { cause });
    }
  };
}

/** Puts an error of the SDK's into words, without the `secrets` that were sent and that it may quote. */
export async function oauthFailure(
  what: string,
  error: unknown,
  secrets: (string | undefined)[] = [],
): Promise<ApiError> {
  const { message, cause } = error as Error;
  const ours = [error, cause].find(isApiError);
  if (ours) return new ApiError(ours.code, `${what} failed. ${ours.message}`);
  const why = await hidingSecrets(new Response(message), compact(secrets)).text();
  return new ApiError("service_error", `${what} failed: ${clip(why, 500)}`);
}

/** The client's secret in each form in which it is sent. */
export const secretsOf = ({ client_id, client_secret }: OAuthClientInformationMixed): string[] =>
  client_secret ? [client_secret, Buffer.from(`${client_id}:${client_secret}`).toString("base64")] : [];

export interface Discovery extends OAuthDiscoveryState {
  authorizationServerMetadata: AuthorizationServerMetadata;
  /** The scope that the MCP server asks for. */
  scope: string | undefined;
}

/** Finds a server's authorization server, starting from its answer to a request that has no token. */
export async function discover({ name, url }: Place, fetchFn: FetchLike): Promise<Discovery> {
  const { discoverOAuthServerInfo, extractWWWAuthenticateParams } = await import(
    "@modelcontextprotocol/client"
  );
  try {
    const challenge = await fetchFn(url, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
    });
    const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(challenge);
    const found = await discoverOAuthServerInfo(url, { resourceMetadataUrl, fetchFn });
    const { authorizationServerMetadata } = found;
    if (authorizationServerMetadata) return { ...found, authorizationServerMetadata, scope };
    throw new ApiError("invalid_request", "It names no authorization server. It may take a token instead.");
  } catch (error) {
    throw await oauthFailure(`Finding how to sign in to ${name}`, error);
  }
}
