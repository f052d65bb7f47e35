// Stands in for what Cloudflare does around the code worker: start it on demand and hold each job to its CPU
// limit. A workerd process has one thread, so jobs go in one at a time, and the one that overruns is known.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { NO_OUTCOME, TENANT_HEADER } from "../shared/code-worker.ts";
import { LIMITS } from "../shared/limits.ts";
import { createFairQueue } from "./fair-queue.ts";
import { type Runtime, startRuntime } from "./runtime.ts";
import { reasonOf } from "./startup-error.ts";

/**
 * The sandbox's own CPU meter should stop a run before this deadline, since the run's output then survives. The
 * margin covers starting the isolate.
 */
const DEADLINE_MS = LIMITS.codeMs + 500;
const MAX_WAIT_MS = 60_000;
const IDLE_MS = 10 * 60_000;

/** The process is restarted after this many jobs, to free any memory that finished isolates leave behind. */
const JOBS_PER_PROCESS = 400;

interface Reply {
  status: number;
  type?: string;
  body?: Uint8Array;
}

export async function serveCodeSandbox(folder: string): Promise<Pick<Runtime, "url" | "stop">> {
  const enqueue = createFairQueue();
  let worker: Promise<Runtime> | undefined;
  let jobs = 0;
  let isClosed = false;

  async function stopWorker(): Promise<void> {
    const stopping = worker;
    worker = undefined;
    jobs = 0;
    await stopping?.then(({ stop }) => stop()).catch(() => {});
  }
  const idle = setTimeout(() => enqueue("", stopWorker), IDLE_MS).unref();

  async function forward(request: IncomingMessage, hungUp: AbortSignal): Promise<Reply> {
    let deadline: AbortSignal | undefined;
    try {
      if (++jobs > JOBS_PER_PROCESS) await stopWorker();
      worker ??= startRuntime({ folder, listen: { host: "127.0.0.1", port: 0 } });
      const [{ url }, body] = await Promise.all([worker, buffer(request)]);
      deadline = AbortSignal.timeout(DEADLINE_MS);
      const response = await fetch(Object.assign(new URL(url), { pathname: request.url }), {
        method: "POST",
        headers: { "content-type": request.headers["content-type"] ?? "" },
        body,
        signal: AbortSignal.any([deadline, hungUp]),
      });
      const type = response.headers.get("content-type") ?? undefined;
      return { status: response.status, type, body: await response.bytes() };
    } catch (error) {
      // Whatever happened, the job may still be spinning.
      await stopWorker();
      if (deadline?.aborted) return { status: NO_OUTCOME.outOfTime };
      return { status: NO_OUTCOME.lost, body: Buffer.from(reasonOf(error)) };
    } finally {
      idle.refresh();
    }
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    response.once("close", () => hangUp.abort());
    const arrivedAt = Date.now();
    const reply = await enqueue<Reply>(String(request.headers[TENANT_HEADER]), async () => {
      const isStale = isClosed || hangUp.signal.aborted || Date.now() - arrivedAt > MAX_WAIT_MS;
      return isStale ? { status: NO_OUTCOME.busy } : forward(request, hangUp.signal);
    });
    response.writeHead(reply.status, { "content-type": reply.type ?? "text/plain" }).end(reply.body);
  }

  // No idle timeout, or workerd could reuse a connection just as it closes.
  const server = createServer({ keepAliveTimeout: 0 }, answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    stop() {
      isClosed = true;
      clearTimeout(idle);
      server.close().closeAllConnections();
      return stopWorker();
    },
  };
}
