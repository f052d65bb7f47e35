import { desc, inArray } from "drizzle-orm";
import { notFound } from "../../shared/errors.ts";
import type { ThreadStatus } from "../../shared/threads.ts";
import type { Catalog } from "../engine/agents.ts";
import type { CallJournal } from "../engine/run.ts";
import type { Toolkit } from "../engine/toolkit.ts";
import type { Env } from "../platform/env.ts";
import { now } from "../platform/ids.ts";
import type { ObjectDatabase } from "../platform/object-database.ts";
import { prepared, rowsBy } from "../platform/prepared.ts";
import { withReceipt } from "../platform/receipts.ts";
import type { Call } from "../platform/remote.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import type { EventLog } from "./event-log.ts";
import { calls, runs, state } from "./object-schema.ts";

export type ThreadRow = typeof state.$inferSelect;
export type RunRow = typeof runs.$inferSelect;

/** The state that the thread object's functions share. */
export interface ThreadStore {
  db: ObjectDatabase;
  storage: DurableObjectStorage;
  env: Env;
  builtIn: Catalog;
  /** With the tenant's own agents, as the newest run's request brought them. Unknown after a restart. */
  catalog?: Catalog;
  toolkit: Toolkit;
  log: EventLog;
  /** The run that this instance is executing. After a restart there is none until recovery starts one. */
  current?: { runId: string; abort: AbortController; done: Promise<void> };
  /** Model calls whose usage is not yet in the outbox. */
  unsettled: Set<Promise<unknown>>;
  delivery: { running?: Promise<void>; timer?: ReturnType<typeof setTimeout> };
  destroyed: boolean;
}

/** Makes a change and stores the events logged so far with it, all or nothing. */
export function commit<T>(thread: ThreadStore, change: () => T): T {
  if (thread.destroyed) throw notFound("The thread");
  return thread.log.withTransaction(change);
}

/** The same, except that a retry of the call gets the first result. */
export const commitOnce = <T>(thread: ThreadStore, call: Call, change: () => T): T =>
  commit(thread, () => withReceipt(thread.storage, call, change));

const ONLY_ROW = 1;
const stateRows = rowsBy(state, state.id);
const runRows = rowsBy(runs, runs.id);
const callRows = rowsBy(calls, calls.key);

export const findState = (thread: ThreadStore): ThreadRow | undefined => stateRows.find(thread, ONLY_ROW);

export function readState(thread: ThreadStore): ThreadRow {
  const row = findState(thread);
  if (!row) throw new Error("The thread has not been used yet");
  return row;
}

export function ensureState(thread: ThreadStore, address: ThreadAddress): ThreadRow {
  if (!findState(thread)) stateRows.insert(thread, { id: ONLY_ROW, address, updatedAt: now() });
  return readState(thread);
}

export function updateState(thread: ThreadStore, changes: Partial<ThreadRow>): void {
  stateRows.update(thread, ONLY_ROW, { ...changes, updatedAt: now() });
}

export const findRun = (thread: ThreadStore, id: string): RunRow | undefined => runRows.find(thread, id);

export function requireRun(thread: ThreadStore, id: string): RunRow {
  const run = findRun(thread, id);
  if (!run) throw notFound(`Run ${id}`);
  return run;
}

export function addRun(thread: ThreadStore, run: typeof runs.$inferInsert): RunRow {
  runRows.insert(thread, run);
  return requireRun(thread, run.id);
}

export function updateRun(thread: ThreadStore, id: string, changes: Partial<RunRow>): void {
  runRows.update(thread, id, { ...changes, updatedAt: now() });
}

export const isActive = ({ status }: Pick<RunRow, "status">): boolean =>
  status === "pending" || status === "running";

const selectActive = prepared((db) =>
  db
    .select({ id: runs.id, status: runs.status })
    .from(runs)
    .where(inArray(runs.status, ["pending", "running"]))
    .orderBy(runs.seq),
);

/** The run under way and those queued behind it, in order. */
export const activeRuns = (thread: ThreadStore): Pick<RunRow, "id" | "status">[] =>
  selectActive(thread).all();

export const newestRuns = ({ db }: ThreadStore) => db.select().from(runs).orderBy(desc(runs.seq)).$dynamic();

export function statusOf(thread: ThreadStore, row: ThreadRow): ThreadStatus {
  if (activeRuns(thread).length > 0) return "busy";
  if (row.pendingApproval) return "interrupted";
  return row.failure ? "error" : "idle";
}

export const journalOf = (thread: ThreadStore): CallJournal => ({
  get: (key) => callRows.find(thread, key)?.record,
  put: (key, record) => callRows.put(thread, { key, record }),
});
