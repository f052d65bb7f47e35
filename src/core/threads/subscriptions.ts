import { memoize } from "es-toolkit";
import type { Subscription } from "../../shared/thread-events.ts";
import { encodeFrame, SSE_HEARTBEAT } from "../protocol/sse.ts";
import { threadEventEncoder } from "../protocol/thread-events.ts";
import { flushOutbox } from "./outbox.ts";
import { activeRuns, findRun, type ThreadStore } from "./store.ts";
import { bodyOf, follow, lookupIn } from "./streams.ts";

/**
 * A thread's events in version 2 of the protocol, for as long as the client stays. Clients subscribe
 * after their first command, so this starts with the runs that commands began and any still under way.
 * A subscription that a restart broke gives `liveFrom`, the place in the log that it had reached.
 */
export function subscribe(
  thread: ThreadStore,
  subscription: Subscription,
  liveFrom = thread.log.nextSeq,
): ReadableStream {
  const encode = threadEventEncoder(subscription, lookupIn(thread));
  const active = activeRuns(thread).map(({ id }) => id);
  const isReplayed = memoize(
    (runId: string) => active.includes(runId) || findRun(thread, runId)?.options.byCommand,
  );

  async function* frames(hungUp: AbortSignal): AsyncGenerator<string> {
    yield SSE_HEARTBEAT;
    for await (const batch of follow(thread, 0, hungUp)) {
      const events = batch.filter(({ seq, runId }) => seq >= liveFrom || isReplayed(runId));
      const text = events.flatMap(encode).map(encodeFrame).join("");
      if (events.some(({ type, seq }) => type === "run_ended" && seq >= liveFrom)) await flushOutbox(thread);
      yield text;
    }
  }
  return bodyOf(frames, { heartbeat: SSE_HEARTBEAT });
}
