import { z } from "zod";
import { Label, Timestamp } from "../../../shared/common.ts";
import { WebhookEvent } from "../../../shared/run-notice.ts";
import { WebhookUrl } from "../../../shared/runs.ts";
import { LastRun } from "./crons.ts";

export const WebhookScope = z
  .enum(["all", "unattended", "named"])
  .describe(
    "Which runs: all, those of schedules and triggers, or only those that give this address as `webhook`. Only the last two kinds come with their text",
  );

export const NewWebhook = z.strictObject({
  url: WebhookUrl,
  events: z.array(WebhookEvent).min(1).max(10).default(WebhookEvent.options),
  runs: WebhookScope.default("all"),
});

export const Webhook = z
  .object({
    id: z.string(),
    url: z.string(),
    events: z.array(WebhookEvent),
    runs: WebhookScope,
    created_at: Timestamp,
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof Webhook>;

export const CreatedWebhook = Webhook.extend({
  secret: z.string().describe("Signs each delivery. Shown once"),
});
export type CreatedWebhook = z.infer<typeof CreatedWebhook>;

export const Delivery = z
  .object({
    id: z.string().describe("Its `webhook-id` header, which is the same in every attempt"),
    type: z.string(),
    state: z.enum(["pending", "delivered", "failed"]),
    attempts: z.number(),
    outcome: z.string().nullable().describe("Of the last attempt"),
    created_at: Timestamp,
    next_attempt_at: Timestamp.nullable(),
  })
  .meta({ id: "Delivery" });
export type Delivery = z.infer<typeof Delivery>;

export const NewTrigger = z.strictObject({
  name: Label,
  assistant_id: z.string().max(200).default("core"),
  prompt: z.string().trim().min(1).max(8000).describe("What to do. The payload is attached to it as a file"),
  runs_per_hour: z.number().int().min(1).max(10_000).default(60),
});

export const Trigger = z
  .object({
    id: z.string(),
    name: z.string(),
    assistant_id: z.string(),
    prompt: z.string(),
    runs_per_hour: z.number(),
    user_id: z.string(),
    last_run: LastRun.nullable(),
    created_at: Timestamp,
  })
  .meta({ id: "Trigger" });
export type Trigger = z.infer<typeof Trigger>;

export const CreatedTrigger = Trigger.extend({ url: z.string(), token: z.string().describe("Shown once") });
export type CreatedTrigger = z.infer<typeof CreatedTrigger>;
