import { z } from "zod";
import { Id, limit, pageOf, Timestamp } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { ThreadParams } from "../../../shared/threads.ts";
import { Cron, CronChanges, CronFilter, CronSearch, LastRun, NewCron } from "./crons.ts";
import {
  CreatedTrigger,
  CreatedWebhook,
  Delivery,
  NewTrigger,
  NewWebhook,
  Trigger,
  Webhook,
} from "./webhooks.ts";

export const CRON_ROUTES = defineRoutes("Schedules and webhooks", {
  createCron: {
    method: "POST",
    path: "/runs/crons",
    summary: "Schedule runs, each in a new thread",
    access: "member",
    body: NewCron,
    reply: Cron,
  },
  createThreadCron: {
    method: "POST",
    path: "/threads/{thread_id}/runs/crons",
    summary: "Schedule runs in a thread",
    access: "member",
    params: ThreadParams,
    body: NewCron,
    reply: Cron,
  },
  searchCrons: {
    method: "POST",
    path: "/runs/crons/search",
    summary: "List your schedules or, as an admin, everyone's",
    access: "viewer",
    body: CronSearch,
    reply: z.array(
      Cron.extend({ now: Timestamp }).partial().describe("All but `now`, unless `select` names the fields"),
    ),
  },
  countCrons: {
    method: "POST",
    path: "/runs/crons/count",
    summary: "Count schedules",
    access: "viewer",
    body: CronFilter,
    reply: z.number(),
  },
  getCron: {
    method: "GET",
    path: "/runs/crons/{cron_id}",
    summary: "Get a schedule",
    access: "viewer",
    params: z.object({ cron_id: Id }),
    reply: Cron,
  },
  updateCron: {
    method: "PATCH",
    path: "/runs/crons/{cron_id}",
    summary: "Change, pause or resume a schedule",
    access: "member",
    params: z.object({ cron_id: Id }),
    body: CronChanges,
    reply: Cron,
  },
  deleteCron: {
    method: "DELETE",
    path: "/runs/crons/{cron_id}",
    summary: "Delete a schedule",
    access: "member",
    params: z.object({ cron_id: Id }),
  },
  runCron: {
    method: "POST",
    path: "/runs/crons/{cron_id}/run",
    summary: "Run one of your schedules now",
    access: "member",
    params: z.object({ cron_id: Id }),
    reply: LastRun,
  },
});

export const TRIGGER_ROUTES = defineRoutes("Schedules and webhooks", {
  fireTrigger: {
    method: "POST",
    path: "/triggers/fire",
    summary: "Start a trigger's run from a payload. Its token goes in Authorization, or in the query",
    access: "public",
    query: z.object({ token: z.string().optional() }),
    takesFile: true,
    reply: LastRun,
  },
  listTriggers: {
    method: "GET",
    path: "/triggers",
    summary: "List your triggers or, as an admin, everyone's",
    access: "viewer",
    reply: pageOf(Trigger),
  },
  createTrigger: {
    method: "POST",
    path: "/triggers",
    summary: "Make an inbound webhook, which starts a run as you",
    access: "member",
    body: NewTrigger,
    reply: CreatedTrigger,
  },
  deleteTrigger: {
    method: "DELETE",
    path: "/triggers/{trigger_id}",
    summary: "Delete a trigger, and so its token",
    access: "member",
    params: z.object({ trigger_id: Id }),
  },
});

export const WEBHOOK_ROUTES = defineRoutes("Schedules and webhooks", {
  listWebhooks: {
    method: "GET",
    path: "/webhooks",
    summary: "List the webhooks",
    access: "admin",
    reply: pageOf(Webhook),
  },
  createWebhook: {
    method: "POST",
    path: "/webhooks",
    summary: "Tell an address when a run ends or needs approval",
    access: "admin",
    body: NewWebhook,
    reply: CreatedWebhook,
  },
  deleteWebhook: {
    method: "DELETE",
    path: "/webhooks/{webhook_id}",
    summary: "Delete a webhook",
    access: "admin",
    params: z.object({ webhook_id: Id }),
  },
  pingWebhook: {
    method: "POST",
    path: "/webhooks/{webhook_id}/ping",
    summary: "Queue a test delivery",
    access: "admin",
    params: z.object({ webhook_id: Id }),
    reply: z.object({ id: z.string() }),
  },
  listDeliveries: {
    method: "GET",
    path: "/webhooks/{webhook_id}/deliveries",
    summary: "List a webhook's newest deliveries",
    access: "admin",
    params: z.object({ webhook_id: Id }),
    query: z.object({ limit: limit(50) }),
    reply: pageOf(Delivery),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    cron: typeof CRON_ROUTES;
    trigger: typeof TRIGGER_ROUTES;
    webhook: typeof WEBHOOK_ROUTES;
  }
}
