import { retryAfterMs } from "../../../../core/platform/outbound.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import type { Connection } from "../connection.ts";
import type { ServiceReply } from "../http.ts";

const MAX_WAITS = 8;
const FIRST_WAIT_MS = 1000;

/** A larger number is a Unix time, and a smaller one a count of seconds. */
const UNIX_TIME = 1e9;

export type Wait = (ms: number, service: string) => Promise<void>;

/** How long until the quota is renewed, if a reply says that it is used up. */
export function untilQuotaMs({ headers }: ServiceReply): number | undefined {
  const [remaining, reset] = ["remaining", "reset"].map(
    (name) => headers.get(`ratelimit-${name}`) ?? headers.get(`x-ratelimit-${name}`),
  );
  if (remaining !== "0" || !Number(reset)) return undefined;
  return Math.max(Number(reset) * 1000 - (Number(reset) > UNIX_TIME ? Date.now() : 0), 0);
}

/** How long to wait before asking again, if a request was turned away unread for its rate. GitHub says so by a 403. */
export function delayAfter(reply: ServiceReply, waits: number): number | undefined {
  const asked = retryAfterMs(reply.headers) ?? untilQuotaMs(reply);
  const isLimited = reply.status === 429 || (reply.status === 403 && asked !== undefined);
  const ms = asked ?? FIRST_WAIT_MS * 2 ** waits;
  return isLimited && waits < MAX_WAITS && ms <= SERVICE_LIMITS.planWaitMs ? ms : undefined;
}

/** A connection whose reads and dry runs wait out a rate limit. */
export function patiently(connection: Connection, wait: Wait | undefined): Connection {
  if (!wait) return connection;
  const waiting =
    (ask: Connection["read"]): Connection["read"] =>
    async (request) => {
      for (let waits = 0; ; waits++) {
        const reply = await ask(request);
        const ms = delayAfter(reply, waits);
        if (ms === undefined) return reply;
        await wait(ms, connection.service.name);
      }
    };
  return { ...connection, read: waiting(connection.read), dryRun: waiting(connection.dryRun) };
}
