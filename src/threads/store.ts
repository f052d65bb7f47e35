import { desc, eq, inArray } from "drizzle-orm";
import { notFound } from "../api/errors.ts";
import type { ThreadStatus } from "../api/threads.ts";
import type { Catalog } from "../engine/agents.ts";
import type { CallLedger } from "../engine/run.ts";
import type { Tools } from "../engine/tool.ts";
import type { Env } from "../platform/env.ts";
import { now } from "../platform/ids.ts";
import type { ObjectDatabase } from "../platform/object-database.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import type { EventLog } from "./event-log.ts";
import { calls, runs, state } from "./object-schema.ts";

export type ThreadRow = typeof state.$inferSelect;
export type RunRow = typeof runs.$inferSelect;

/** What the thread object's modules work on. */
export interface ThreadStore {
  db: ObjectDatabase;
  storage: DurableObjectStorage;
  env: Env;
  builtIn: Catalog;
  /** With the tenant's own agents, as the newest run's request brought them. Unknown after a restart. */
  catalog?: Catalog;
  tools: Tools;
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

export const findState = ({ db }: ThreadStore): ThreadRow | undefined => db.select().from(state).get();

export function readState(thread: ThreadStore): ThreadRow {
  const row = findState(thread);
  if (!row) throw new Error("The thread has not been used yet");
  return row;
}

export function ensureState(thread: ThreadStore, address: ThreadAddress): ThreadRow {
  return (
    findState(thread) ??
    thread.db.insert(state).values({ id: 1, address, updatedAt: now() }).returning().get()
  );
}

export function updateState({ db }: ThreadStore, changes: Partial<ThreadRow>): void {
  db.update(state)
    .set({ ...changes, updatedAt: now() })
    .run();
}

export const findRun = ({ db }: ThreadStore, id: string): RunRow | undefined =>
  db.select().from(runs).where(eq(runs.id, id)).get();

export function requireRun(thread: ThreadStore, id: string): RunRow {
  const run = findRun(thread, id);
  if (!run) throw notFound(`Run ${id}`);
  return run;
}

export function updateRun({ db }: ThreadStore, id: string, changes: Partial<RunRow>): void {
  db.update(runs)
    .set({ ...changes, updatedAt: now() })
    .where(eq(runs.id, id))
    .run();
}

export const isActive = ({ status }: Pick<RunRow, "status">): boolean =>
  status === "pending" || status === "running";

/** The run under way and those queued behind it, in order. */
export function activeRuns({ db }: ThreadStore): Pick<RunRow, "id" | "status">[] {
  const active = inArray(runs.status, ["pending", "running"]);
  return db.select({ id: runs.id, status: runs.status }).from(runs).where(active).orderBy(runs.seq).all();
}

export const newestRuns = ({ db }: ThreadStore) => db.select().from(runs).orderBy(desc(runs.seq)).$dynamic();

export function statusOf(thread: ThreadStore, row: ThreadRow): ThreadStatus {
  if (activeRuns(thread).length > 0) return "busy";
  if (row.pause) return "interrupted";
  return row.failure ? "error" : "idle";
}

export function ledgerOf({ db }: ThreadStore): CallLedger {
  return {
    get: (key) => db.select().from(calls).where(eq(calls.key, key)).get()?.record,
    put: (key, record) => {
      db.insert(calls)
        .values({ key, record })
        .onConflictDoUpdate({ target: calls.key, set: { record } })
        .run();
    },
  };
}
