import { eq, lte } from "drizzle-orm";
import pMap from "p-map";
import { now } from "../../../core/platform/ids.ts";
import type { Member } from "../../../core/tenants/member.ts";
import { TEMPORARY_THREAD_MS } from "../../../core/threads/finish.ts";
import { startRun } from "../../../core/threads/start-run.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { ApiError, isApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { RunRequest } from "../../../shared/runs.ts";
import { isTimezone } from "../../../shared/timezone.ts";
import type { Cron, LastRun } from "../contract/crons.ts";
import { type CronRow, noteCronRun } from "./crons.ts";
import { crons } from "./object-schema.ts";
import type { SchedulerStore } from "./store.ts";
import { admitCreator, notStarted } from "./store.ts";

const STARTED_AT_ONCE = 6;

/** Errors that every later run would get too. They pause the schedule. */
const PERMANENT_ERRORS = ["forbidden", "not_found", "agent_removed"];

/** A run uses its schedule's time zone, unless the schedule's config names another. */
function configOf({ payload, timezone }: Cron): JsonObject {
  const config = (payload.config ?? {}) as RunRequest["config"];
  const { configurable } = config;
  return {
    ...config,
    configurable: { ...configurable, timezone: [configurable?.timezone, timezone].find(isTimezone) },
  };
}

export function requestOf(cron: Cron): RunRequest {
  const { payload, assistant_id, metadata, cron_id, on_run_completed } = cron;
  return parseOrRefuse(RunRequest, {
    ...payload,
    config: configOf(cron),
    // A message that waited in the queue could dismiss an approval that the run before it asked for.
    multitask_strategy: payload.multitask_strategy === "enqueue" ? "reject" : payload.multitask_strategy,
    assistant_id,
    metadata: { ...metadata, cron_id },
    on_completion: on_run_completed,
  });
}

export async function startCronRun(
  c: Member,
  cron: Cron,
  idempotencyKey: string | undefined,
): Promise<LastRun> {
  const { thread_id, cron_id } = cron;
  // A new message would dismiss the approval before anyone had seen it.
  if (thread_id && (await c.tenant.getThread(c.actor, thread_id)).status === "interrupted")
    throw new ApiError("thread_busy", "Its thread is waiting for an approval.");
  const start = {
    request: requestOf(cron),
    threadId: thread_id ?? undefined,
    idempotencyKey,
    startedBy: { cron_id },
  };
  const { runId, threadId } = await startRun(c, start, "background");
  return { at: now(), run_id: runId, thread_id: threadId, error: null };
}

/** The idempotency key is made of the schedule's id and due time, so a retry after a crash finds the same run. */
async function startDue(
  store: SchedulerStore,
  { id, actor, cron, dueAt, startingSince }: CronRow,
): Promise<void> {
  const { db } = store;
  if (!startingSince) db.update(crons).set({ startingSince: Date.now() }).where(eq(crons.id, id)).run();
  try {
    const isDeletedAfter = !cron.thread_id && cron.on_run_completed === "delete";
    if (isDeletedAfter && startingSince && Date.now() - startingSince > TEMPORARY_THREAD_MS / 2)
      throw new ApiError(
        "conflict",
        "The service stopped as this run was starting. It may have run, so it was not tried again.",
      );
    const started = await startCronRun(await admitCreator(store, actor), cron, `cron/${id}/${dueAt}`);
    noteCronRun(store, id, started, String(dueAt));
  } catch (error) {
    // Other errors may be transient, so the run stays due and is retried.
    if (!isApiError(error)) throw error;
    const pauses = PERMANENT_ERRORS.includes(error.code);
    const reason = pauses ? `${error.message} The schedule has been paused.` : error.message;
    noteCronRun(store, id, notStarted(reason), String(dueAt), pauses);
  }
}

/** A schedule that came due several times while the service was down runs once. */
export async function startDueRuns(store: SchedulerStore): Promise<void> {
  const due = store.db.select().from(crons).where(lte(crons.dueAt, now())).all();
  await pMap(due, (row) => startDue(store, row), { concurrency: STARTED_AT_ONCE, stopOnError: false });
}
