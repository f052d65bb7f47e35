import { isNotNil, orderBy, pick, pickBy } from "es-toolkit";
import { isMatch } from "es-toolkit/compat";
import { z } from "zod";
import type { Tools } from "../../core/engine/tool.ts";
import { type MemberContext, type Route, route } from "../../core/http/route.ts";
import { newId, now } from "../../core/platform/ids.ts";
import { requireRunnable } from "../../core/threads/routes/new-run.ts";
import { ThreadParams } from "../../core/threads/routes/open.ts";
import { AUTO_AGENT } from "../../shared/agents.ts";
import { Id, JsonObject } from "../../shared/common.ts";
import { Cron, CronChanges, CronFilter, CronSearch, LastRun, NewCron } from "../../shared/crons.ts";
import { ApiError } from "../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import { jsonBytes } from "../../shared/text.ts";
import { requireSoundMessage } from "./commands.ts";
import { requestOf, startCronRun } from "./due-runs.ts";
import { type SchedulerStub, schedulerOf } from "./object.ts";

const scheduler = ({ env, actor }: MemberContext): SchedulerStub => schedulerOf(env, actor.tenantId);

/** Refuses now what would otherwise fail when nobody is looking. */
async function requireWorkable(c: MemberContext, tools: Tools, cron: Cron): Promise<void> {
  if (jsonBytes([cron.payload, cron.metadata]) > LIMITS.metadataBytes)
    throw new ApiError(
      "too_large",
      `A schedule's input, config and metadata may be ${formatBytes(LIMITS.metadataBytes)} in all.`,
    );
  const request = requestOf(cron);
  requireSoundMessage(request, c.catalog, tools);
  await requireRunnable(c, request);
}

async function create(c: MemberContext, tools: Tools, given: NewCron, threadId?: string): Promise<Cron> {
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
  await requireWorkable(c, tools, cron);
  return scheduler(c).addCron(c.actor, cron);
}

async function matching(c: MemberContext, { metadata, ...fields }: CronFilter): Promise<Cron[]> {
  const wanted = pickBy({ ...pick(fields, ["assistant_id", "thread_id", "enabled"]), metadata }, isNotNil);
  return (await scheduler(c).listCrons(c.actor)).filter((cron) => isMatch(cron, wanted));
}

const creates = { method: "post", access: "member", body: NewCron, reply: Cron } as const;
const one = { path: "/runs/crons/{cron_id}", params: z.object({ cron_id: Id }) };

export const cronRoutes = (allTools: () => Tools): Route[] => [
  route({ ...creates, path: "/runs/crons", summary: "Schedule runs, each in a new thread" }, (c) =>
    create(c, allTools(), c.body),
  ),
  route(
    {
      ...creates,
      path: "/threads/{thread_id}/runs/crons",
      summary: "Schedule runs in a thread",
      params: ThreadParams,
    },
    (c) => create(c, allTools(), c.body, c.params.thread_id),
  ),
  route(
    {
      method: "post",
      path: "/runs/crons/search",
      summary: "List your schedules or, as an admin, everyone's",
      access: "viewer",
      body: CronSearch,
      reply: z.array(JsonObject),
    },
    async (c) => {
      const { sort_by, sort_order, offset, limit, select } = c.body;
      const sorted = orderBy(await matching(c, c.body), [(cron) => cron[sort_by] ?? ""], [sort_order]);
      const page = sorted.slice(offset, offset + limit);
      return select?.length ? page.map((cron) => pick({ ...cron, now: now() } as JsonObject, select)) : page;
    },
  ),
  route(
    {
      method: "post",
      path: "/runs/crons/count",
      summary: "Count schedules",
      access: "viewer",
      body: CronFilter,
      reply: z.number(),
    },
    async (c) => (await matching(c, c.body)).length,
  ),
  route(
    { ...one, method: "get", summary: "Get a schedule", access: "viewer", reply: Cron },
    async (c) => (await scheduler(c).requireCron(c.actor, c.params.cron_id)).cron,
  ),
  route(
    {
      ...one,
      method: "patch",
      summary: "Change, pause or resume a schedule",
      access: "member",
      body: CronChanges,
      reply: Cron,
    },
    async (c) => {
      const { cron } = await scheduler(c).requireCron(c.actor, c.params.cron_id);
      const edits = pickBy(
        pick(c.body, ["input", "config", "context", "webhook"]),
        (value) => value !== undefined,
      );
      const after = {
        ...cron,
        payload: { ...cron.payload, ...edits },
        metadata: { ...cron.metadata, ...c.body.metadata },
      };
      // A schedule that no longer works can still be paused.
      if (Object.keys(edits).length > 0 || c.body.metadata || c.body.enabled)
        await requireWorkable(c, allTools(), after);
      return scheduler(c).changeCron(c.actor, cron.cron_id, c.body);
    },
  ),
  route({ ...one, method: "delete", summary: "Delete a schedule", access: "member" }, (c) =>
    scheduler(c).removeCron(c.actor, c.params.cron_id),
  ),
  route(
    {
      ...one,
      method: "post",
      path: `${one.path}/run`,
      summary: "Run one of your schedules now",
      access: "member",
      reply: LastRun,
    },
    async (c) => {
      const { cron } = await scheduler(c).requireCron(c.actor, c.params.cron_id);
      if (cron.user_id !== c.actor.userId)
        throw new ApiError("forbidden", "Only its maker can run a schedule.");
      const run = await startCronRun(c, cron);
      await scheduler(c).noteCronRun(cron.cron_id, run);
      return run;
    },
  ),
];
