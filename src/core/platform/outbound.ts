import { ApiError } from "../../shared/errors.ts";
import { isPrivate } from "./addresses.ts";
import { type ConnectorLink, fetchVia } from "./connector.ts";
import type { Env } from "./env.ts";
import { hidingSecrets } from "./hide-secrets.ts";
import { type Sealed, unseal } from "./sealing.ts";

export type Outbound = (url: string | URL, init?: RequestInit) => Promise<Response>;

export interface Credential {
  /** The operator's secret in plain text, or a tenant's, encrypted. */
  secret: string | { tenantId: string; sealed: Sealed };
  /** The headers that present it. */
  headers(secret: string): Record<string, string> | Promise<Record<string, string>>;
}

export interface Destination {
  /** Whether private and loopback addresses may be reached. */
  privateNetwork: boolean;
  credential?: Credential;
  /** Makes the request from inside the tenant's network, where its own allow-list is the address policy. */
  via?: ConnectorLink;
}

export function requireReachable(
  address: string | URL,
  privateNetwork: boolean,
  remedy = "Use a public one",
): void {
  const url = new URL(address);
  if (privateNetwork || !isPrivate(url)) return;
  throw new ApiError(
    "private_address",
    `${url.hostname} is a private address. ${remedy}, or ask the operator to allow private networks for this team.`,
  );
}

/**
 * The outbound client, which adds a tenant's secret so that its callers never see it. It follows no redirect, because the
 * credential was meant for one address, and it takes the secret out of whatever comes back. It bypasses Cloudflare's
 * cache, which could give one tenant's reply to another.
 */
export function outbound(env: Env, { privateNetwork, credential, via }: Destination): Outbound {
  // On Cloudflare every fetch is public only. The local host binds a network that is.
  const network = (!privateNetwork && env.PUBLIC_NETWORK) || globalThis;
  return async (url, init) => {
    if (!via) requireReachable(url, privateNetwork);
    const headers = new Headers(init?.headers);
    const send = (): Promise<Response> =>
      via
        ? fetchVia(via, String(url), { ...init, headers })
        : network.fetch(String(url), { ...init, headers, redirect: "manual", cache: "no-store" });
    if (!credential) return send();

    const { secret: given } = credential;
    const secret = typeof given === "string" ? given : await unseal(env, given.tenantId, given.sealed);
    const presented = Object.entries(await credential.headers(secret));
    for (const [name, value] of presented) headers.set(name, value);
    // A derived token, such as Basic's, is as secret as what it came from.
    const token = headers.get("authorization")?.split(" ").at(-1) ?? "";
    return hidingSecrets(await send(), [secret, token]);
  };
}

export function retryAfterMs(headers: Headers | undefined): number | undefined {
  const header = headers?.get("retry-after");
  if (!header) return undefined;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}
