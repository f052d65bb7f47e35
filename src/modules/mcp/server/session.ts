import type { Client, FetchLike } from "@modelcontextprotocol/client";
import type { Outbound } from "../../../core/platform/outbound.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../shared/errors.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { clip } from "../../../shared/text.ts";
import { VERSION } from "../../../shared/version.ts";
import { SERVICE_LIMITS } from "../../services/contract/limits.ts";
import { MCP_LIMITS } from "../contract/limits.ts";
import type { ServerRow } from "./postgres-schema.ts";

export type Address = Pick<ServerRow, "tenant_id" | "name" | "url" | "header" | "secret">;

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
function guarded(send: Outbound, { url }: Address, stop: AbortController): FetchLike {
  let hasCalled = false;
  const tooLarge = new ApiError(
    "too_large",
    `The reply is larger than the limit of ${formatBytes(MCP_LIMITS.mcpReplyBytes)}.`,
  );
  return async (target, init = {}) => {
    // A GET would open a stream for messages that nobody here listens to.
    if (init.method === "GET" || String(target) !== new URL(url).href)
      return new Response(null, { status: 405 });
    const isCall = typeof init.body === "string" && JSON.parse(init.body).method === "tools/call";
    if (isCall && hasCalled)
      throw new Error("It asked for the call to be made again, which Signalbox does not do");
    hasCalled ||= isCall;
    const signal = AbortSignal.any([stop.signal, ...(init.signal ? [init.signal] : [])]);
    return limited(await send(url, { ...init, signal }), () => stop.abort(tooLarge));
  };
}

function explain({ name }: Address, error: unknown): ApiError {
  if (isApiError(error)) return error;
  const { message, status, data } = error as Error & { status?: number; data?: { status?: number } };
  const isRefusal = [status, data?.status].some((code) => code === 401 || code === 403);
  const why = isRefusal ? "it refused access. Check its token" : clip(message, 500);
  return new ApiError("service_error", `The MCP server ${name} failed: ${why}`);
}

/** Connects to the server, runs `job` and disconnects. */
export async function withSession<T>(
  workspace: Workspace & { signal?: AbortSignal },
  address: Address,
  job: (client: Client, options: { signal: AbortSignal; timeout: number }) => Promise<T>,
): Promise<T> {
  // Loaded on first use, since building its schemas would slow every start of the worker.
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const { tenant_id, secret, header } = address;
  const headers = (token: string) => (header ? { [header]: token } : { authorization: `Bearer ${token}` });
  const send = await workspace.outbound(
    secret ? { secret: { tenantId: tenant_id, sealed: secret }, headers } : undefined,
  );

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(workspace.signal ? [workspace.signal] : [])]);
  const options = { signal, timeout: SERVICE_LIMITS.serviceTimeoutMs };
  const transport = new StreamableHTTPClientTransport(new URL(address.url), {
    fetch: guarded(send, address, stop),
  });
  const client = new Client(
    { name: "signalbox", version: VERSION },
    { versionNegotiation: { mode: "auto" } },
  );
  try {
    await client.connect(transport, options);
    return await job(client, options);
  } catch (error) {
    throw explain(address, stop.signal.reason ?? error);
  } finally {
    // End the server's session, if it keeps one. A failure here does not affect the result.
    const timer = setTimeout(() => stop.abort(), 2000);
    await transport.terminateSession().catch(() => {});
    clearTimeout(timer);
    await client.close();
  }
}
