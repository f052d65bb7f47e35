import { eq, sql } from "drizzle-orm";
import type { Actor } from "../../../core/platform/actor.ts";
import { ApiError, notFound } from "../../../shared/errors.ts";
import { plural } from "../../../shared/text.ts";
import type { LastRun } from "../contract/crons.ts";
import { AUTOMATION_LIMITS } from "../contract/limits.ts";
import type { Trigger } from "../contract/webhooks.ts";
import { triggers } from "./object-schema.ts";
import { audit } from "./outbox.ts";
import { maySee, requireRoom, type SchedulerStore } from "./store.ts";

const HOUR_MS = 3_600_000;

export const listTriggers = ({ db }: SchedulerStore, viewer?: Actor): Trigger[] =>
  db
    .select()
    .from(triggers)
    .all()
    .flatMap((row) => (!viewer || maySee(viewer, row) ? row.trigger : []));

export function addTrigger(store: SchedulerStore, actor: Actor, trigger: Trigger, hash: string): void {
  requireRoom(listTriggers(store).length, AUTOMATION_LIMITS.triggers, "triggers");
  store.db.insert(triggers).values({ id: trigger.id, actor, trigger, hash }).run();
  audit(store, actor, "trigger_changed", { action: "created", id: trigger.id, name: trigger.name });
}

export function removeTrigger(store: SchedulerStore, viewer: Actor, id: string): void {
  const trigger = listTriggers(store, viewer).find((each) => each.id === id);
  if (!trigger) throw notFound(`Trigger ${id}`);
  store.db.delete(triggers).where(eq(triggers.id, id)).run();
  audit(store, viewer, "trigger_changed", { action: "deleted", id, name: trigger.name });
}

/** Finds a token's trigger, and counts one run against its hourly limit. */
export function admitTrigger(
  { db }: SchedulerStore,
  hash: string,
): { actor: Actor; trigger: Trigger } | undefined {
  const row = db.select().from(triggers).where(eq(triggers.hash, hash)).get();
  if (!row) return undefined;
  const hour = Math.floor(Date.now() / HOUR_MS);
  const used = row.hour === hour ? row.runsThisHour : 0;
  if (used >= row.trigger.runs_per_hour) {
    const retryAfterSeconds = Math.ceil(((hour + 1) * HOUR_MS - Date.now()) / 1000);
    throw new ApiError("rate_limited", `This trigger is at its limit of ${plural(used, "run")} an hour.`, {
      retryAfterSeconds,
    });
  }
  db.update(triggers)
    .set({ hour, runsThisHour: used + 1 })
    .where(eq(triggers.id, row.id))
    .run();
  return row;
}

/** Records the last run. A request that started no new run does not count against the hourly limit. */
export function noteTriggerRun(
  { db }: SchedulerStore,
  trigger: Trigger,
  last_run: LastRun,
  isNew: boolean,
): void {
  const runsThisHour = isNew ? undefined : sql`max(${triggers.runsThisHour} - 1, 0)`;
  db.update(triggers)
    .set({ trigger: { ...trigger, last_run }, runsThisHour })
    .where(eq(triggers.id, trigger.id))
    .run();
}
