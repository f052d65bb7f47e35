import type { OAuthTokens } from "@modelcontextprotocol/client";
import { eq, isNull, lt, or, type SQL } from "drizzle-orm";
import { delay } from "es-toolkit";
import { newId } from "../../../../core/platform/ids.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { type ServerRow, mcpServers as table } from "../postgres-schema.ts";
import { requireServer } from "../store.ts";
import { OAUTH_TIMEOUT_MS, oauthFailure, oauthFetch, secretsOf, type TokenSource } from "./requests.ts";

/** A token is refreshed this long before it expires, or half way through a shorter life. */
const MARGIN_SECONDS = 60;
const YEAR_SECONDS = 365 * 86_400;

/** If the run that holds the lease dies, another takes over after this long. */
const LEASE_MS = 2 * OAUTH_TIMEOUT_MS;
const POLL_MS = 200;

/** After any other failure, such as an outage, the refresh token may still be good. */
const FINAL_ERRORS = [
  "invalid_grant",
  "invalid_client",
  "unauthorized_client",
  "invalid_token",
  "access_denied",
];

type Refresh = TokenSource & { refreshToken: string };

export const NO_TOKENS = {
  secret: null,
  refresh: null,
  token_id: null,
  token_expires_at: null,
  refresh_at: null,
  refreshing_until: null,
} satisfies Partial<ServerRow>;

export const signInNeeded = ({ name, sign_in }: ServerRow): ApiError =>
  new ApiError(
    "service_login_failed",
    `${sign_in === "needed" ? `Nobody has signed in to the MCP server ${name}` : `The sign-in to the MCP server ${name} has lapsed`}. An admin can sign in under Settings → MCP, or with \`signalbox mcp sign-in ${name}\`.`,
  );

/** The columns that hold a token endpoint's reply. */
export async function tokenColumns(
  workspace: Workspace,
  source: TokenSource,
  { access_token, refresh_token: refreshToken, expires_in }: OAuthTokens,
): Promise<Partial<ServerRow>> {
  // Some servers say 0 for a token that never expires.
  const life = expires_in && expires_in > 0 ? Math.min(expires_in, YEAR_SECONDS) : undefined;
  const after = (seconds: number): Date => new Date(Date.now() + seconds * 1000);
  return {
    ...NO_TOKENS,
    sign_in: "signed_in",
    token_id: newId(),
    secret: await workspace.seal(access_token),
    refresh: refreshToken ? await workspace.seal(JSON.stringify({ ...source, refreshToken })) : null,
    ...(life && {
      token_expires_at: after(life),
      refresh_at: after(life - Math.min(MARGIN_SECONDS, life / 2)),
    }),
  };
}

/** Changes the row only if it still has this token, so that a late refresh cannot undo a move or a new sign-in. */
export async function updateIfCurrent(
  { db }: Workspace,
  { name, token_id }: ServerRow,
  changes: Partial<ServerRow>,
  condition?: SQL,
): Promise<ServerRow | undefined> {
  if (!token_id) return undefined;
  const isCurrent = db.own(table, eq(table.name, name), eq(table.token_id, token_id), condition);
  return (await db.pg.update(table).set(changes).where(isCurrent).returning())[0];
}

/** It takes no abort signal: a reply that is dropped may hold the only valid refresh token. */
async function spendRefreshToken(workspace: Workspace, server: ServerRow): Promise<Partial<ServerRow>> {
  const lapsed = { ...NO_TOKENS, sign_in: "lapsed" } as const;
  if (!server.refresh) return { sign_in: "lapsed", refreshing_until: null };
  const { OAuthError, refreshAuthorization } = await import("@modelcontextprotocol/client");
  const refresh: Refresh = JSON.parse(await workspace.unseal(server.refresh));
  const fetchFn = await oauthFetch(workspace, server);
  try {
    return tokenColumns(
      workspace,
      refresh,
      await refreshAuthorization(refresh.issuer, { ...refresh, fetchFn }),
    );
  } catch (error) {
    if (error instanceof OAuthError && FINAL_ERRORS.includes(error.code)) return lapsed;
    const secrets = [refresh.refreshToken, ...secretsOf(refresh.clientInformation)];
    throw await oauthFailure(`Refreshing the sign-in to ${server.name}`, error, secrets);
  }
}

/**
 * The server with a newer token than `stale` has. A refresh token that rotates may be used only once, or the
 * authorization server revokes the whole sign-in. So one run takes a lease and refreshes, and the others wait.
 */
export async function refreshed(
  workspace: Workspace & { signal?: AbortSignal },
  stale: ServerRow,
): Promise<ServerRow> {
  for (;;) {
    const lease = { refreshing_until: new Date(Date.now() + LEASE_MS) };
    const isFree = or(isNull(table.refreshing_until), lt(table.refreshing_until, new Date()));
    const leased = await updateIfCurrent(workspace, stale, lease, isFree);
    if (leased) {
      const changes = await spendRefreshToken(workspace, leased).catch(async (error: unknown) => {
        await updateIfCurrent(workspace, leased, { refreshing_until: null });
        throw error;
      });
      await updateIfCurrent(workspace, leased, changes);
    }
    const server = await requireServer(workspace, stale.name);
    if (server.url !== stale.url || server.connector?.id !== stale.connector?.id || !server.oauth)
      throw new ApiError("conflict", `The MCP server ${stale.name} was changed meanwhile.`);
    if (!server.secret) throw signInNeeded(server);
    if (server.token_id !== stale.token_id) return server;
    if (leased) throw signInNeeded(server);
    await delay(POLL_MS, { signal: workspace.signal });
  }
}
