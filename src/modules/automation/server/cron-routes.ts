import { isNotNil, orderBy, pick, pickBy } from "es-toolkit";
import { isMatch } from "es-toolkit/compat";
import { idempotencyKeyOf, implement, type MemberContext } from "../../../core/http/route.ts";
import { newId, now } from "../../../core/platform/ids.ts";
import { requireRunnable } from "../../../core/threads/start-run.ts";
import { AUTO_AGENT } from "../../../shared/agents.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import { jsonBytes } from "../../../shared/text.ts";
import type { Cron, CronFilter, NewCron } from "../contract/crons.ts";
import { CRON_ROUTES } from "../contract/routes.ts";
import { payloadEdits } from "./crons.ts";
import { requestOf, startCronRun } from "./due-runs.ts";
import { type SchedulerStub, schedulerOf } from "./object.ts";
import { requireValidMessage } from "./validate-message.ts";

const scheduler = ({ env, actor }: MemberContext): SchedulerStub => schedulerOf(env, actor.tenantId);

/** Validates a schedule when it is saved, so that it does not fail later, unattended. */
async function requireValidCron(c: MemberContext, cron: Cron): Promise<void> {
  if (jsonBytes([cron.payload, cron.metadata]) > LIMITS.metadataBytes)
    throw new ApiError(
      "too_large",
      `A schedule's input, config and metadata may be ${formatBytes(LIMITS.metadataBytes)} in all.`,
    );
  const request = requestOf(cron);
  requireValidMessage(c, request);
  await requireRunnable(c, request);
}

async function create(c: MemberContext, given: NewCron, threadId?: string): Promise<Cron> {
  if (threadId) await c.tenant.getThread(c.actor, threadId);
  const cron: Cron = {
    cron_id: newId(),
    assistant_id: given.assistant_id || AUTO_AGENT,
    thread_id: threadId ?? null,
    user_id: c.actor.userId,
    schedule: given.schedule,
    timezone: given.timezone ?? null,
    enabled: given.enabled ?? true,
    end_time: given.end_time ?? null,
    next_run_date: null,
    on_run_completed: given.on_run_completed ?? "delete",
    payload: pick(given, ["input", "config", "context", "webhook", "multitask_strategy"]),
    metadata: given.metadata ?? {},
    last_run: null,
    created_at: now(),
    updated_at: now(),
  };
  await requireValidCron(c, cron);
  return scheduler(c).addCron(c.actor, cron);
}

async function matching(c: MemberContext, { metadata, ...fields }: CronFilter): Promise<Cron[]> {
  const wanted = pickBy({ ...pick(fields, ["assistant_id", "thread_id", "enabled"]), metadata }, isNotNil);
  return (await scheduler(c).listCrons(c.actor)).filter((cron) => isMatch(cron, wanted));
}

export const cronRoutes = implement(CRON_ROUTES, {
  createCron: (c) => create(c, c.body),

  createThreadCron: (c) => create(c, c.body, c.params.thread_id),

  searchCrons: async (c) => {
    const { sort_by, sort_order, offset, limit, select } = c.body;
    const sorted = orderBy(await matching(c, c.body), [(cron) => cron[sort_by] ?? ""], [sort_order]);
    const page = sorted.slice(offset, offset + limit);
    return select?.length ? page.map((cron) => pick({ ...cron, now: now() } as JsonObject, select)) : page;
  },

  countCrons: async (c) => (await matching(c, c.body)).length,

  getCron: async (c) => (await scheduler(c).requireCron(c.actor, c.params.cron_id)).cron,

  updateCron: async (c) => {
    const { cron } = await scheduler(c).requireCron(c.actor, c.params.cron_id);
    const edits = payloadEdits(c.body);
    const after = {
      ...cron,
      payload: { ...cron.payload, ...edits },
      metadata: { ...cron.metadata, ...c.body.metadata },
    };
    // A schedule that no longer works can still be paused.
    if (Object.keys(edits).length > 0 || c.body.metadata || c.body.enabled) await requireValidCron(c, after);
    return scheduler(c).changeCron(c.actor, cron.cron_id, c.body);
  },

  deleteCron: (c) => scheduler(c).removeCron(c.actor, c.params.cron_id),

  runCron: async (c) => {
    const { cron } = await scheduler(c).requireCron(c.actor, c.params.cron_id);
    if (cron.user_id !== c.actor.userId)
      throw new ApiError("forbidden", "Only its maker can run a schedule.", { reason: "needs_role" });
    const run = await startCronRun(c, cron, idempotencyKeyOf(c));
    await scheduler(c).noteCronRun(cron.cron_id, run);
    return run;
  },
});
