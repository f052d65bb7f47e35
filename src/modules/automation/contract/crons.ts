import { z } from "zod";
import { Id, JsonObject, limit, Metadata, offset, Timestamp, withDefault } from "../../../shared/common.ts";
import { MultitaskStrategy, RunRequest } from "../../../shared/runs.ts";

const { assistant_id, input, config, context, webhook, interrupt_before, interrupt_after } = RunRequest.shape;

const fields = {
  schedule: z.string().trim().min(1).max(200).describe("A cron expression, such as 0 8 * * 1-5"),
  timezone: z.string().trim().min(1).max(100).nullish().describe("Such as Asia/Shanghai. UTC by default"),
  end_time: z.iso
    .datetime({ offset: true })
    .transform((at) => new Date(at).toISOString())
    .nullish(),
  enabled: z.boolean().nullish(),
  on_run_completed: z
    .enum(["delete", "keep"])
    .nullish()
    .describe("What becomes of the thread that each run makes. `delete` by default"),
  metadata: Metadata.nullish(),
  input,
  context,
  webhook,
  interrupt_before,
  interrupt_after,
};

export const NewCron = z.object({
  ...fields,
  assistant_id,
  config,
  multitask_strategy: withDefault(MultitaskStrategy, "reject"),
});
export type NewCron = z.infer<typeof NewCron>;

export const CronChanges = z.object({ ...fields, config: JsonObject.nullish() }).partial();
export type CronChanges = z.infer<typeof CronChanges>;

export const LastRun = z.object({
  at: Timestamp,
  run_id: z.string().nullable(),
  thread_id: z.string().nullable(),
  error: z.string().nullable().describe("Why no run was started"),
});
export type LastRun = z.infer<typeof LastRun>;

export const Cron = z
  .object({
    cron_id: z.string(),
    assistant_id: z.string(),
    thread_id: z.string().nullable(),
    user_id: z.string(),
    schedule: z.string(),
    timezone: z.string().nullable(),
    enabled: z.boolean(),
    end_time: Timestamp.nullable(),
    next_run_date: Timestamp.nullable(),
    on_run_completed: z.enum(["delete", "keep"]),
    payload: JsonObject.describe("The request that starts each run"),
    metadata: JsonObject,
    last_run: LastRun.nullable(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: "Cron" });
export type Cron = z.infer<typeof Cron>;

export const CronFilter = z.object({
  assistant_id: z.string().max(200).nullish(),
  thread_id: Id.nullish(),
  enabled: z.boolean().nullish(),
  metadata: Metadata.nullish(),
});
export type CronFilter = z.infer<typeof CronFilter>;

export const CronSearch = CronFilter.extend({
  limit: limit(10),
  offset,
  sort_by: withDefault(
    z.enum(["cron_id", "assistant_id", "thread_id", "created_at", "updated_at", "next_run_date"]),
    "created_at",
  ),
  sort_order: withDefault(z.enum(["asc", "desc"]), "desc"),
  select: z.array(z.string()).nullish(),
});
