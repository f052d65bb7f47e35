import type { Client, FetchLike, Transport } from "@modelcontextprotocol/client";
import type { Outbound } from "../../../core/platform/outbound.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../shared/errors.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { clip } from "../../../shared/text.ts";
import { VERSION } from "../../../shared/version.ts";
import { SERVICE_LIMITS } from "../../services/contract/limits.ts";
import { MCP_LIMITS } from "../contract/limits.ts";
import { refreshed, signInNeeded, updateIfCurrent } from "./oauth/tokens.ts";
import type { ServerRow } from "./postgres-schema.ts";

type Caller = Workspace & { signal?: AbortSignal };
export type Job<T> = (client: Client, options: { signal: AbortSignal; timeout: number }) => Promise<T>;

/** The server answered 401, which a newer token may mend. */
class TokenRefused extends ApiError {
  constructor({ name, oauth }: ServerRow) {
    const advice = oauth
      ? "its token was refused. If that goes on, an admin must sign in again"
      : "it refused access. Check its token, or sign in with OAuth";
    super("service_error", `The MCP server ${name} failed: ${advice}.`);
  }
}

function limited(response: Response, onOverflow: () => void): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, out) {
      bytes += piece.length;
      if (bytes > MCP_LIMITS.mcpReplyBytes) onOverflow();
      else out.enqueue(piece);
    },
  });
  return new Response(response.body?.pipeThrough(counter), response);
}

/**
 * A `fetch` for the SDK that allows only the registered URL, limits the size of replies, and sends a tool call only
 * once.
 */
function guarded(send: Outbound, { url }: ServerRow, stop: AbortController): FetchLike {
  let hasCalled = false;
  const tooLarge = new ApiError(
    "too_large",
    `The reply is larger than the limit of ${formatBytes(MCP_LIMITS.mcpReplyBytes)}.`,
  );
  return async (target, init = {}) => {
    // A GET either resumes a reply, or opens a stream that never ends, for messages that nobody here listens to.
    const isStanding = init.method === "GET" && !new Headers(init.headers).has("last-event-id");
    if (isStanding || String(target) !== new URL(url).href) return new Response(null, { status: 405 });
    const isCall = typeof init.body === "string" && JSON.parse(init.body).method === "tools/call";
    if (isCall && hasCalled)
      throw new Error("It asked for the call to be made again, which Signalbox does not do");
    hasCalled ||= isCall;
    const signal = AbortSignal.any([stop.signal, ...(init.signal ? [init.signal] : [])]);
    const response = await send(url, { ...init, signal }).catch((error: unknown) => {
      // The SDK would wrap it, and lose its code.
      if (isApiError(error)) stop.abort(error);
      throw error;
    });
    return limited(response, () => stop.abort(tooLarge));
  };
}

/** Left to itself, the SDK waits out its time limit for an answer on a stream that has ended. */
function watchForLostAnswers(transport: Transport, onLost: () => void): void {
  const awaited = new Set<unknown>();
  const [send, receive] = [transport.send.bind(transport), transport.onmessage];
  transport.onmessage = (message, extra) => {
    if (!("method" in message)) awaited.delete(message.id);
    receive?.(message, extra);
  };
  transport.send = (message, options) => {
    if (!("method" in message && "id" in message)) return send(message, options);
    awaited.add(message.id);
    return send(message, { onRequestStreamEnd: () => awaited.has(message.id) && onLost(), ...options });
  };
}

function explain(server: ServerRow, error: unknown): ApiError {
  if (isApiError(error)) return error;
  const { message, status, data, requiredScope } = error as Error & {
    status?: number;
    data?: { status?: number };
    requiredScope?: string;
  };
  const statuses = [status, data?.status];
  if (statuses.includes(401)) return new TokenRefused(server);
  let why = clip(message, 500);
  if (statuses.includes(403)) why = "it refused access. Check what its token may do.";
  if (requiredScope)
    why = `it needs the scope "${clip(requiredScope, 200)}". An admin can ${server.oauth ? "add that to its settings, and sign in again" : "give it a token that has it"}.`;
  return new ApiError("service_error", `The MCP server ${server.name} failed: ${why}`);
}

async function runOnce<T>(workspace: Caller, server: ServerRow, job: Job<T>): Promise<T> {
  // Loaded on first use, since building its schemas would slow every start of the worker.
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const { tenant_id, secret, header, connector } = server;
  const headers = (token: string) => (header ? { [header]: token } : { authorization: `Bearer ${token}` });
  const send = await workspace.outbound(
    secret ? { secret: { tenantId: tenant_id, sealed: secret }, headers } : undefined,
    connector,
  );

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(workspace.signal ? [workspace.signal] : [])]);
  const options = { signal, timeout: SERVICE_LIMITS.serviceTimeoutMs };
  const transport = new StreamableHTTPClientTransport(new URL(server.url), {
    fetch: guarded(send, server, stop),
  });
  const client = new Client(
    { name: "signalbox", version: VERSION },
    { versionNegotiation: { mode: "auto" } },
  );
  try {
    await client.connect(transport, options);
    watchForLostAnswers(transport, () => stop.abort(new Error("its reply ended with no answer.")));
    return await job(client, options);
  } catch (error) {
    throw explain(server, stop.signal.reason ?? error);
  } finally {
    // End the server's session, if it keeps one. A failure here does not affect the result.
    const timer = setTimeout(() => stop.abort(), 2000);
    await transport.terminateSession().catch(() => {});
    clearTimeout(timer);
    await client.close();
  }
}

/**
 * Connects to the server, runs `job` and disconnects. An OAuth token is refreshed when it is due. If the server
 * refuses one sooner, it is refreshed then, and the job starts again if `mayRepeat` allows.
 */
export async function withSession<T>(
  workspace: Caller,
  stored: ServerRow,
  job: Job<T>,
  mayRepeat: () => boolean = () => true,
): Promise<T> {
  if (!stored.oauth) return runOnce(workspace, stored, job);
  if (!stored.secret) throw signInNeeded(stored);
  const isDue = stored.refresh !== null && stored.refresh_at !== null && stored.refresh_at <= new Date();
  let server = isDue ? await refreshed(workspace, stored) : stored;
  for (let hasRetried = false; ; hasRetried = true) {
    try {
      const result = await runOnce(workspace, server, job);
      if (server.sign_in === "lapsed") await updateIfCurrent(workspace, server, { sign_in: "signed_in" });
      return result;
    } catch (error) {
      if (!(error instanceof TokenRefused)) throw error;
      if (hasRetried) {
        // The tokens are kept, since the fault may be the server's and may pass.
        await updateIfCurrent(workspace, server, { sign_in: "lapsed" });
        throw signInNeeded(server);
      }
      server = await refreshed(workspace, server);
      if (!mayRepeat()) throw error;
    }
  }
}
