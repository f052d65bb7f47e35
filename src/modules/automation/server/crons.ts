import { eq } from "drizzle-orm";
import { isNil, isUndefined, omitBy, pick } from "es-toolkit";
import type { Actor } from "../../../core/platform/actor.ts";
import { now } from "../../../core/platform/ids.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { ApiError, invalidField, notFound } from "../../../shared/errors.ts";
import type { Cron, CronChanges, LastRun } from "../contract/crons.ts";
import { AUTOMATION_LIMITS } from "../contract/limits.ts";
import { crons } from "./object-schema.ts";
import { audit } from "./outbox.ts";
import { maySee, requireRoom, type SchedulerStore } from "./store.ts";
import { nextRunDate, requireValidTiming } from "./timing.ts";

export type CronRow = typeof crons.$inferSelect;

const find = ({ db }: SchedulerStore, id: string): CronRow | undefined =>
  db.select().from(crons).where(eq(crons.id, id)).get();

function save({ db }: SchedulerStore, actor: Actor, cron: Cron): Cron {
  const row = { actor, cron, dueAt: cron.next_run_date, startingSince: null };
  db.insert(crons)
    .values({ id: cron.cron_id, ...row })
    .onConflictDoUpdate({ target: crons.id, set: row })
    .run();
  return cron;
}

function auditCron(store: SchedulerStore, actor: Actor, action: string, cron: Cron): void {
  audit(store, actor, "schedule_changed", {
    action,
    ...pick(cron, ["cron_id", "schedule", "timezone", "enabled"]),
  });
}

export const listCrons = ({ db }: SchedulerStore, viewer?: Actor): Cron[] =>
  db
    .select()
    .from(crons)
    .all()
    .flatMap((row) => (!viewer || maySee(viewer, row) ? row.cron : []));

export function requireCron(store: SchedulerStore, viewer: Actor, id: string): CronRow {
  const row = find(store, id);
  if (!row || !maySee(viewer, row)) throw notFound(`Schedule ${id}`);
  return row;
}

export function addCron(store: SchedulerStore, actor: Actor, cron: Cron): Cron {
  requireRoom(listCrons(store).length, AUTOMATION_LIMITS.schedules, "schedules");
  requireValidTiming(cron);
  if (cron.end_time && cron.end_time < now()) throw invalidField("end_time", "it has passed.");
  auditCron(store, actor, "created", cron);
  return save(store, actor, { ...cron, next_run_date: nextRunDate(cron) });
}

/** The changes to the request that starts each run. */
export const payloadEdits = (changes: CronChanges): JsonObject =>
  omitBy(pick(changes, ["input", "config", "context", "webhook"]), isUndefined);

/** A schedule runs as the member who created it, so only they may edit it. An admin may only pause it. */
export function changeCron(store: SchedulerStore, editor: Actor, id: string, changes: CronChanges): Cron {
  const { actor, cron } = requireCron(store, editor, id);
  const { metadata, schedule, enabled, on_run_completed } = changes;
  const isOwn = editor.userId === actor.userId;
  if (!isOwn && (enabled !== false || Object.keys(omitBy(changes, isNil)).length > 1))
    throw new ApiError("forbidden", "You can pause or delete another member's schedule, and no more.", {
      reason: "needs_role",
    });
  const changed: Cron = {
    ...cron,
    schedule: schedule ?? cron.schedule,
    enabled: enabled ?? cron.enabled,
    on_run_completed: on_run_completed ?? cron.on_run_completed,
    ...omitBy(pick(changes, ["timezone", "end_time"]), isUndefined),
    payload: { ...cron.payload, ...payloadEdits(changes) },
    metadata: { ...cron.metadata, ...metadata },
    updated_at: now(),
  };
  requireValidTiming(changed);
  auditCron(store, editor, "changed", changed);
  return save(store, isOwn ? editor : actor, { ...changed, next_run_date: nextRunDate(changed) });
}

export function removeCron(store: SchedulerStore, viewer: Actor, id: string): void {
  const { cron } = requireCron(store, viewer, id);
  store.db.delete(crons).where(eq(crons.id, id)).run();
  auditCron(store, viewer, "deleted", cron);
}

/** Records an attempt to start a run. `due` is its scheduled time, and is absent for a manual run. */
export function noteCronRun(
  store: SchedulerStore,
  id: string,
  last_run: LastRun,
  due?: string,
  pauses = false,
): void {
  // It may have been edited or deleted while the run was starting.
  const row = find(store, id);
  if (!row) return;
  const cron = { ...row.cron, last_run, enabled: row.cron.enabled && !pauses };
  if (row.dueAt === due) save(store, row.actor, { ...cron, next_run_date: nextRunDate(cron) });
  else
    store.db
      .update(crons)
      .set({ cron: { ...row.cron, last_run } })
      .where(eq(crons.id, id))
      .run();
}
