import { and, desc, eq, isNotNull, lte, sql } from "drizzle-orm";
import type { Actor } from "../../../core/platform/actor.ts";
import { newId, now } from "../../../core/platform/ids.ts";
import type { Sealed } from "../../../core/platform/sealing.ts";
import { ApiError, notFound } from "../../../shared/errors.ts";
import type { RunNotice } from "../../../shared/run-notice.ts";
import { hideInData } from "../../../shared/secrets/index.ts";
import { AUTOMATION_LIMITS } from "../contract/limits.ts";
import type { Delivery, Webhook } from "../contract/webhooks.ts";
import { deliveries, webhooks } from "./object-schema.ts";
import { audit } from "./outbox.ts";
import { requireRoom, type SchedulerStore } from "./store.ts";

export type WebhookRow = typeof webhooks.$inferSelect;

export const webhookRows = ({ db }: SchedulerStore): WebhookRow[] => db.select().from(webhooks).all();

export const listWebhooks = (store: SchedulerStore): Webhook[] =>
  webhookRows(store).map(({ webhook }) => webhook);

export const hasWebhook = (store: SchedulerStore, url: string): boolean =>
  listWebhooks(store).some((webhook) => webhook.url === url);

function requireWebhook(store: SchedulerStore, id: string): Webhook {
  const webhook = listWebhooks(store).find((each) => each.id === id);
  if (!webhook) throw notFound(`Webhook ${id}`);
  return webhook;
}

/** Only the host is logged, because the rest of a webhook's URL is often a secret. */
const auditWebhook = (store: SchedulerStore, actor: Actor, action: string, { id, url }: Webhook): void =>
  audit(store, actor, "webhook_changed", { action, id, host: new URL(url).host });

export function addWebhook(store: SchedulerStore, actor: Actor, row: WebhookRow): void {
  requireRoom(listWebhooks(store).length, AUTOMATION_LIMITS.webhooks, "webhooks");
  if (hasWebhook(store, row.webhook.url))
    throw new ApiError("conflict", "That address already has a webhook.", { reason: "already_exists" });
  store.db.insert(webhooks).values(row).run();
  auditWebhook(store, actor, "created", row.webhook);
}

export function removeWebhook(store: SchedulerStore, actor: Actor, id: string): void {
  const webhook = requireWebhook(store, id);
  store.db.delete(webhooks).where(eq(webhooks.id, id)).run();
  store.db.delete(deliveries).where(eq(deliveries.webhookId, id)).run();
  auditWebhook(store, actor, "deleted", webhook);
}

export function replaceSecret({ db }: SchedulerStore, old: Sealed, secret: Sealed): void {
  db.update(webhooks).set({ secret }).where(eq(webhooks.secret, old)).run();
}

/** Only the newest deliveries are kept, so a receiver that is gone cannot fill the object. */
function queue(
  { db }: SchedulerStore,
  webhookId: string,
  id: string,
  event: { type: string; timestamp: string; data: object },
): void {
  const { type, timestamp } = event;
  const body = JSON.stringify(hideInData(event));
  db.insert(deliveries)
    .values({ webhookId, id, type, body, state: "pending", attempts: 0, createdAt: timestamp, dueAt: now() })
    .onConflictDoNothing()
    .run();
  const own = eq(deliveries.webhookId, webhookId);
  const [tooOld] = db
    .select({ id: deliveries.id })
    .from(deliveries)
    .where(own)
    .orderBy(desc(deliveries.id))
    .limit(1)
    .offset(AUTOMATION_LIMITS.webhookDeliveries)
    .all();
  if (tooOld)
    db.delete(deliveries)
      .where(and(own, lte(deliveries.id, tooOld.id)))
      .run();
}

const isUnattended = ({ data }: RunNotice): boolean => Boolean(data.cron_id ?? data.trigger_id);

function wants({ url, events, runs }: Webhook, notice: RunNotice): boolean {
  return (
    events.includes(notice.type) &&
    (runs === "all" || url === notice.webhook || (runs === "unattended" && isUnattended(notice)))
  );
}

/** A notice includes a run's text only if the run was unattended, or its request named this webhook. */
function dataFor({ url }: Webhook, notice: RunNotice): RunNotice["data"] {
  if (isUnattended(notice) || url === notice.webhook) return notice.data;
  const { answer, requests, error, ...facts } = notice.data;
  return { ...facts, error: error && { ...error, message: "" } };
}

export function notify(store: SchedulerStore, notices: RunNotice[]): void {
  for (const webhook of listWebhooks(store)) {
    for (const notice of notices.filter((each) => wants(webhook, each))) {
      const { id, type, timestamp } = notice;
      queue(store, webhook.id, id, { type, timestamp, data: dataFor(webhook, notice) });
    }
  }
}

/** Removes a deleted thread's text from pending deliveries. Finished deliveries have no body. */
export function eraseNotices({ db }: SchedulerStore, threadId: string): void {
  const { body, dueAt } = deliveries;
  db.update(deliveries)
    .set({
      body: sql`json_replace(json_remove(${body}, '$.data.answer', '$.data.requests'), '$.data.error.message', '')`,
    })
    .where(and(isNotNull(dueAt), sql`nullif(${body}, '') ->> '$.data.thread_id' = ${threadId}`))
    .run();
}

export function ping(store: SchedulerStore, webhookId: string): string {
  const id = newId();
  queue(store, requireWebhook(store, webhookId).id, id, { type: "ping", timestamp: now(), data: {} });
  return id;
}

export function listDeliveries(store: SchedulerStore, webhookId: string, limit: number): Delivery[] {
  const { id, type, state, attempts, outcome, createdAt, dueAt } = deliveries;
  return store.db
    .select({ id, type, state, attempts, outcome, created_at: createdAt, next_attempt_at: dueAt })
    .from(deliveries)
    .where(eq(deliveries.webhookId, requireWebhook(store, webhookId).id))
    .orderBy(desc(id))
    .limit(limit)
    .all();
}
