import { delay } from "es-toolkit";
import { readText } from "../../../core/platform/bytes.ts";
import { causeOf } from "../../../core/platform/causes.ts";
import { repeatingAfterRestart } from "../../../core/platform/connector.ts";
import { type Outbound, retryAfterMs } from "../../../core/platform/outbound.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../shared/errors.ts";
import { VERSION } from "../../../shared/version.ts";
import { SERVICE_LIMITS } from "../contract/limits.ts";
import { isWithin } from "../contract/url-scope.ts";
import { leavesService, mountedPath, requireAllowed } from "./address.ts";
import { onlyReads } from "./classify.ts";
import { credentialOf, forgetLogin } from "./credentials.ts";
import { aliasRefusal } from "./graphql-aliases.ts";
import type { ServiceReply, ServiceRequest } from "./http.ts";
import { integrationOf } from "./integrations/index.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { redirectsToSignIn } from "./reading/sign-in.ts";
import { sampleApi } from "./sample-api.ts";

const MAX_REDIRECTS = 3;
const MAX_WAITS = 3;
const MAX_WAIT_MS = 30_000;

export interface Connection {
  service: ServiceRow;
  /** Sends a request exactly once. */
  send(request: ServiceRequest): Promise<ServiceReply>;
  /** For a write that the service is told only to try. */
  dryRun(request: ServiceRequest): Promise<ServiceReply>;
  /** For a request that is safe to repeat: it follows redirects within the service, and waits when asked to. */
  read(request: ServiceRequest): Promise<ServiceReply>;
}

/** Throws for a request that leaves the service, would reveal a secret, or that its integration never sends. */
export function requireSendable(service: ServiceRow, request: ServiceRequest): void {
  requireAllowed(service.url, request.url);
  const refusal =
    aliasRefusal(request) ??
    integrationOf(service)?.refusal?.(request, mountedPath(service.url, request.url));
  if (refusal) throw new ApiError("forbidden", refusal);
}

async function exchange(
  outbound: Outbound,
  service: ServiceRow,
  request: ServiceRequest,
  signal: AbortSignal | undefined,
): Promise<ServiceReply> {
  const { method, url, body, maxBytes = SERVICE_LIMITS.serviceReplyBytes } = request;
  requireSendable(service, request);
  const timeout = AbortSignal.timeout(SERVICE_LIMITS.serviceTimeoutMs);
  const headers = {
    accept: "application/json, text/csv;q=0.9, */*;q=0.5",
    "user-agent": `Signalbox/${VERSION}`,
    ...request.headers,
  };
  try {
    const response = await outbound(url, {
      method,
      headers,
      body,
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const { status, ok } = response;
    return { url, status, ok, headers: response.headers, text: await readText(response, maxBytes) };
  } catch (error) {
    signal?.throwIfAborted();
    if (isApiError(error)) throw error;
    const what = timeout.aborted
      ? `timed out: it did not answer within ${SERVICE_LIMITS.serviceTimeoutMs / 1000} s.`
      : causeOf(error);
    throw new ApiError("service_error", `${service.name} at ${url.host} ${what}`);
  }
}

/** Every request to a service goes through a connection. `signal` cancels reads, but never a write. */
export async function connect(
  workspace: Workspace,
  service: ServiceRow,
  signal?: AbortSignal,
): Promise<Connection> {
  const outbound = service.sample
    ? sampleApi(workspace.db)
    : await workspace.outbound(credentialOf(workspace, service), service.connector);

  async function read(request: ServiceRequest): Promise<ServiceReply> {
    let { url } = request;
    for (let redirects = 0, waits = 0, hasLoggedInAgain = false; ; ) {
      // Boards, dry runs, redirects and paging all read through here without an approval, so each request must be a
      // read.
      if (!onlyReads({ service, request: { ...request, url } }))
        throw new ApiError(
          "forbidden",
          `${request.method} ${url.pathname} would change something in ${service.name}, so it is not made as a read.`,
        );
      const reply = await repeatingAfterRestart(() =>
        exchange(outbound, service, { ...request, url }, signal),
      );
      const { status, headers } = reply;
      const location = status >= 300 && status < 400 && headers.get("location");
      const waitMs = status === 429 || status === 503 ? retryAfterMs(headers) : undefined;
      // A POST counts as a read only at its own path, so its redirects are not followed.
      if (location && request.method !== "POST" && redirects++ < MAX_REDIRECTS) {
        const next = URL.parse(location, url.href);
        if (!next || !isWithin(service.url, next)) {
          if (redirectsToSignIn(reply)) return reply;
          throw leavesService(service.url, `A redirect to ${next?.origin}${next?.pathname}`);
        }
        url = next;
      } else if (waitMs !== undefined && waitMs <= MAX_WAIT_MS && waits++ < MAX_WAITS)
        await delay(waitMs, { signal });
      else if (status === 401 && !hasLoggedInAgain && forgetLogin(service)) hasLoggedInAgain = true;
      else return reply;
    }
  }
  return {
    service,
    read,
    dryRun: (request) => exchange(outbound, service, request, signal),
    send: (request) => exchange(outbound, service, request, undefined),
  };
}
