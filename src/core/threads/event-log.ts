import { gt, lt, max } from "drizzle-orm";
import { joinDeltas } from "../models/delta.ts";
import { param, prepared, rowsBy } from "../platform/prepared.ts";
import type { LoggedEvent, ThreadEvent } from "../protocol/events.ts";
import { events } from "./object-schema.ts";

/** Tokens that come closer together than this travel as one event. */
const JOIN_WINDOW_MS = 50;

/** Keeps a row of several events far below the 2 MB row limit, even at three bytes a character. */
const ROW_CHARS = 100_000;

const ROWS_PER_READ = 8;

/** More events than one model call can send before it times out. */
const CRASH_GAP = 1_000_000;

const eventRows = rowsBy(events, events.lastSeq);
const selectLastSeq = prepared((db) => db.select({ seq: max(events.lastSeq) }).from(events));
const selectAfter = prepared((db) =>
  db
    .select()
    .from(events)
    .where(gt(events.lastSeq, param("seq")))
    .orderBy(events.lastSeq)
    .limit(ROWS_PER_READ),
);
const deleteBefore = prepared((db) => db.delete(events).where(lt(events.lastSeq, param("seq"))));

type DeltaEvent = Extract<ThreadEvent, { type: "delta" }>;

/**
 * A thread's one numbered log, of which every stream is a view.
 *
 * Tokens go out at once and are stored with the next transaction. Storing them sooner would gain
 * nothing, since a crash drops the half-written answer anyway.
 */
export class EventLog {
  readonly storage: DurableObjectStorage;
  #nextSeq: number;
  #unsaved: LoggedEvent[] = [];
  #held = new Map<string, { runId: string; event: DeltaEvent }>();
  #releaseTimer: ReturnType<typeof setTimeout> | undefined;
  #releasedAt = 0;
  #changed = Promise.withResolvers<void>();

  constructor(storage: DurableObjectStorage) {
    this.storage = storage;
    this.#nextSeq = (selectLastSeq(this).get()?.seq ?? 0) + 1;
  }

  get nextSeq(): number {
    return this.#nextSeq;
  }

  /** Moves past any numbers that clients saw before a crash and that were never stored. */
  skipAhead(): void {
    this.#nextSeq += CRASH_GAP;
  }

  append(runId: string, event: ThreadEvent): void {
    this.#release();
    this.#push(runId, event);
  }

  appendDelta(runId: string, event: DeltaEvent): void {
    const delta = joinDeltas(this.#held.get(event.messageId)?.event.delta, event.delta);
    this.#held.set(event.messageId, { runId, event: { ...event, delta } });
    const waitMs = this.#releasedAt + JOIN_WINDOW_MS - Date.now();
    if (waitMs <= 0) this.#release();
    else this.#releaseTimer ??= setTimeout(() => this.#release(), waitMs);
  }

  /** Runs a change in a transaction that also stores the log. If it fails, the events it logged are gone. */
  withTransaction<T>(change: () => T): T {
    this.#release();
    const { length } = this.#unsaved;
    const nextSeq = this.#nextSeq;
    try {
      const result = this.storage.transactionSync(() => {
        const changed = change();
        this.#save();
        return changed;
      });
      this.#unsaved = [];
      // The next token starts a new message, and a first token is never held back.
      this.#releasedAt = 0;
      return result;
    } catch (error) {
      this.#unsaved.length = length;
      this.#nextSeq = nextSeq;
      throw error;
    }
  }

  /** Some of the events after `seq`, in order. None means that the reader has caught up. */
  after(seq: number): LoggedEvent[] {
    const firstUnsaved = this.#unsaved[0]?.seq ?? this.#nextSeq;
    if (seq + 1 < firstUnsaved) {
      const rows = selectAfter(this).all({ seq });
      if (rows.length > 0) return rows.flatMap(({ batch }) => batch).filter((event) => event.seq > seq);
    }
    return this.#unsaved.slice(this.#unsaved.findLastIndex((event) => event.seq <= seq) + 1);
  }

  /** Resolves at the next event or call of `wakeReaders`. */
  changed(): Promise<void> {
    return this.#changed.promise;
  }

  wakeReaders(): void {
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }

  forgetBefore(seq: number): void {
    deleteBefore(this).run({ seq });
  }

  #push(runId: string, event: ThreadEvent): void {
    this.#unsaved.push({ ...event, runId, seq: this.#nextSeq++, at: Date.now() });
    this.wakeReaders();
  }

  #release(): void {
    if (this.#held.size === 0) return;
    clearTimeout(this.#releaseTimer);
    this.#releaseTimer = undefined;
    this.#releasedAt = Date.now();
    for (const { runId, event } of this.#held.values()) this.#push(runId, event);
    this.#held.clear();
  }

  #save(): void {
    let batch: LoggedEvent[] = [];
    let chars = 0;
    const writeRow = (): void => {
      const last = batch.at(-1);
      if (last) eventRows.insert(this, { lastSeq: last.seq, batch });
      [batch, chars] = [[], 0];
    };
    for (const event of this.#unsaved) {
      const size = JSON.stringify(event).length;
      if (chars + size > ROW_CHARS) writeRow();
      batch.push(event);
      chars += size;
    }
    writeRow();
  }
}
