import type { StreamMode } from "../../shared/runs.ts";
import { logError } from "../platform/log.ts";
import { classicEncoder, closingFrames, seqOfEventId } from "../protocol/classic.ts";
import type { EventLookup, LoggedEvent } from "../protocol/events.ts";
import { encodeFrame, SSE_HEARTBEAT } from "../protocol/sse.ts";
import { findCheckpoint } from "./checkpoints.ts";
import { findMessage } from "./messages.ts";
import { flushOutbox } from "./outbox.ts";
import { cancelRun } from "./runner.ts";
import { findRun, isActive, type RunRow, requireRun, type ThreadStore } from "./store.ts";
import { summaryView, valuesOf } from "./summaries.ts";
import { finalValues } from "./views.ts";

/** The SDK takes three missed beats for a dead link, and we notice a client has left only on a write. */
const HEARTBEAT_MS = 3000;

const encoder = new TextEncoder();

interface Delivery {
  heartbeat?: string;
  onHangUp?(): void;
}

/** Turns pieces of text into a response body, at the pace of whoever reads it. */
export function bodyOf(
  pieces: (hungUp: AbortSignal) => AsyncIterable<string> | Iterable<string>,
  { heartbeat, onHangUp }: Delivery = {},
): ReadableStream<Uint8Array> {
  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  const hungUp = new AbortController();
  hungUp.signal.addEventListener("abort", () => onHangUp?.());
  const write = (text: string): Promise<void> =>
    writer.write(encoder.encode(text)).catch(() => hungUp.abort());
  const timer = heartbeat ? setInterval(() => void write(heartbeat), HEARTBEAT_MS) : undefined;

  const pump = async (): Promise<void> => {
    for await (const piece of pieces(hungUp.signal)) {
      if (piece) await write(piece);
      if (hungUp.signal.aborted) return;
    }
  };
  pump()
    .finally(() => clearInterval(timer))
    .then(
      () => writer.close(),
      (error: unknown) => {
        logError("stream_failed", error);
        return writer.abort();
      },
    )
    // Closing fails if the client has just left, and then nobody is there to tell.
    .catch(() => {});
  return readable;
}

/** Yields the log after `seq`, then each new batch of events, until the reader leaves. */
export async function* follow(
  thread: ThreadStore,
  seq: number,
  hungUp: AbortSignal,
): AsyncGenerator<LoggedEvent[]> {
  hungUp.addEventListener("abort", () => thread.log.wakeReaders());
  for (let cursor = seq; !hungUp.aborted && !thread.destroyed; ) {
    const events = thread.log.after(cursor);
    const last = events.at(-1);
    if (last) {
      cursor = last.seq;
      yield events;
    } else await thread.log.changed();
  }
}

export function lookupIn(thread: ThreadStore): EventLookup {
  return {
    message: (seq) => (thread.destroyed ? undefined : findMessage(thread, seq)),
    summary: (seq) => (thread.destroyed ? undefined : summaryView(thread, seq)),
    checkpoint(id) {
      const checkpoint = thread.destroyed ? undefined : findCheckpoint(thread, id);
      return checkpoint && { ...checkpoint, values: () => valuesOf(thread, checkpoint.lastMessage) };
    },
  };
}

function cancelOnHangUp(thread: ThreadStore, runId: string, wanted: boolean): Delivery["onHangUp"] {
  return () => {
    if (wanted && !thread.destroyed && findRun(thread, runId)) void cancelRun(thread, runId, "interrupt");
  };
}

export interface StreamRequest {
  /** Absent for only what happens from now on; -1 for everything. */
  lastEventId: number | undefined;
  modes: StreamMode[] | undefined;
  cancelOnDisconnect: boolean;
}

export function streamRun(thread: ThreadStore, runId: string, request: StreamRequest): ReadableStream {
  const run = requireRun(thread, runId);
  const onHangUp = cancelOnHangUp(thread, runId, request.cancelOnDisconnect);
  return bodyOf((hungUp) => runFrames(thread, run, request, hungUp), { heartbeat: SSE_HEARTBEAT, onHangUp });
}

async function* runFrames(
  thread: ThreadStore,
  run: RunRow,
  { lastEventId, modes = run.options.streamModes }: StreamRequest,
  hungUp: AbortSignal,
): AsyncGenerator<string> {
  const firstSeq = run.firstEvent;
  const encode = classicEncoder({ modes, subgraphs: run.options.subgraphs, firstSeq }, lookupIn(thread));
  const wanted =
    lastEventId === undefined ? thread.log.nextSeq : seqOfEventId(firstSeq, Math.max(lastEventId, 0));
  const isWanted = (event: LoggedEvent): boolean => event.runId === run.id && event.seq >= wanted;
  const lastSeq = thread.log.nextSeq - 1;
  let ending = { status: run.status, error: run.failure ?? undefined };
  let sawEnd = false;

  // Cumulative messages are built from a message's first token, however late the client joins.
  const start = modes.includes("messages") ? firstSeq : Math.min(wanted, lastSeq + 1);
  const nothingToRead = !isActive(run) && start > lastSeq;
  if (lastEventId === undefined && isActive(run)) yield SSE_HEARTBEAT;
  for await (const events of nothingToRead ? [] : follow(thread, start - 1, hungUp)) {
    let text = "";
    for (const event of events.filter(({ runId }) => runId === run.id)) {
      const frames = encode(event).filter(({ id }) => isWanted(event) && Number(id) > (lastEventId ?? -1));
      text += frames.map(encodeFrame).join("");
      if (event.type === "run_ended") [ending, sawEnd] = [{ status: event.status, error: event.error }, true];
    }
    yield text;
    // An old run's events may have been forgotten, and then its end is known from its row alone.
    if (sawEnd || (!isActive(run) && (events.at(-1)?.seq ?? 0) >= lastSeq)) break;
  }
  // Once a client knows that a run has ended, the thread index and the audit log must know too.
  await flushOutbox(thread);
  yield closingFrames(run.id, isActive(ending) ? { status: "interrupted" } : ending)
    .map(encodeFrame)
    .join("");
}

/** The run's final values as JSON. Until then, newlines keep proxies and clients from timing out. */
export function waitForRun(thread: ThreadStore, runId: string, cancelOnDisconnect: boolean): ReadableStream {
  const run = requireRun(thread, runId);
  async function* reply(hungUp: AbortSignal): AsyncGenerator<string> {
    let values = isActive(run) ? undefined : finalValues(thread, run);
    for await (const events of values ? [] : follow(thread, thread.log.nextSeq - 1, hungUp)) {
      const own = events.filter((event) => event.runId === runId);
      if (!own.some(({ type }) => type === "run_ended")) continue;
      // A queued message may already have dismissed the approval, and the caller must still learn of it.
      const paused = own.find((event) => event.type === "interrupt");
      values = {
        ...finalValues(thread, findRun(thread, runId)),
        ...(paused && { __interrupt__: [paused.interrupt] }),
      };
      break;
    }
    await flushOutbox(thread);
    yield JSON.stringify(values ?? { __error__: { error: "not_found", message: "The thread was deleted." } });
  }
  return bodyOf(reply, { heartbeat: "\n", onHangUp: cancelOnHangUp(thread, runId, cancelOnDisconnect) });
}
