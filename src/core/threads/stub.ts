import type { Env } from "../platform/env.ts";
import { remote } from "../platform/remote.ts";
import { positionOf } from "../protocol/thread-events.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import type { ThreadObject, ThreadStub } from "./object.ts";
import { rejoiningEvents, rejoiningJson } from "./rejoin.ts";
import type { StreamRequest } from "./streams.ts";

/** The methods that follow a run, with streams that outlast a restart of the object. */
function lastingStreams(object: ThreadStub): Partial<ThreadStub> {
  const runEvents = (first: ReadableStream, runId: string, request: StreamRequest): ReadableStream =>
    rejoiningEvents(first, (lastId) =>
      object.streamRun(runId, lastId ? { ...request, lastEventId: Number(lastId) } : request),
    );
  const runValues = (first: ReadableStream, runId: string, cancelOnDisconnect: boolean): ReadableStream =>
    rejoiningJson(first, () => object.waitForRun(runId, cancelOnDisconnect));

  return {
    createAndStream: async (run, cancelOnDisconnect) =>
      runEvents(await object.createAndStream(run, cancelOnDisconnect), run.id, {
        lastEventId: -1,
        modes: undefined,
        cancelOnDisconnect,
      }),
    streamRun: async (runId, request) => runEvents(await object.streamRun(runId, request), runId, request),
    createAndWait: async (run, cancelOnDisconnect) =>
      runValues(await object.createAndWait(run, cancelOnDisconnect), run.id, cancelOnDisconnect),
    waitForRun: async (runId, cancelOnDisconnect) =>
      runValues(await object.waitForRun(runId, cancelOnDisconnect), runId, cancelOnDisconnect),
    subscribe: async (subscription) =>
      rejoiningEvents(await object.subscribe(subscription), (lastId) => {
        if (!lastId) return object.subscribe(subscription);
        const { seq, wireSeq } = positionOf(lastId);
        return object.subscribe({ ...subscription, since: wireSeq }, seq);
      }),
  };
}

/** The name starts with the tenant's id, so no tenant can address another's thread. */
export function threadStub(env: Env, { tenantId, threadId, incarnation }: ThreadAddress): ThreadStub {
  const open = (): ThreadStub =>
    remote<ThreadObject>(env.THREADS, `${tenantId}/${threadId}/${incarnation}`, {
      answerApproval: true,
      cancelRun: true,
      deleteRun: true,
      writeState: true,
    });
  return Object.assign(open(), lastingStreams(open()));
}
