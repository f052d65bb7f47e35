import { and, eq, lte } from "drizzle-orm";
import { Webhook as Signer } from "standardwebhooks";
import { inSeconds, now } from "../../../core/platform/ids.ts";
import { outbound } from "../../../core/platform/outbound.ts";
import { tenantStub } from "../../../core/tenants/object.ts";
import { requireOpen } from "../../../core/tenants/store.ts";
import { isApiError } from "../../../shared/errors.ts";
import { deliveries } from "./object-schema.ts";
import type { SchedulerStore } from "./store.ts";
import { type WebhookRow, webhookRows } from "./webhooks.ts";

/** The waits between attempts, which end after nearly nine hours. */
const RETRY_SECONDS = [1, 10, 60, 600, 1800, 7200, 21_600];
const TIMEOUT_MS = 10_000;

/** A Worker may have six requests open at once. The alarm fires again immediately for the rest. */
const SENT_AT_ONCE = 6;

type DeliveryRow = typeof deliveries.$inferSelect;

async function post(
  { env }: SchedulerStore,
  { tenantId, secret, webhook }: WebhookRow,
  { id, body }: DeliveryRow,
): Promise<Response> {
  const profile = await tenantStub(env, tenantId).readProfile();
  requireOpen(profile);
  const { privateNetwork } = profile;
  const at = new Date();
  const headers = (key: string) => ({
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
    "webhook-signature": new Signer(key).sign(id, at, body),
  });
  const send = outbound(env, {
    privateNetwork,
    credential: { secret: { tenantId, sealed: secret }, headers },
  });
  const response = await send(webhook.url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await response.body?.cancel();
  return response;
}

function reasonOf(error: unknown): string {
  if (isApiError(error)) return error.message;
  return (error as Error).name === "TimeoutError"
    ? `No reply in ${TIMEOUT_MS / 1000} s`
    : "Could not connect";
}

async function attempt(store: SchedulerStore, target: WebhookRow, delivery: DeliveryRow): Promise<void> {
  const { ok, outcome } = await post(store, target, delivery).then(
    ({ ok, status }) => ({ ok, outcome: `HTTP ${status}` }),
    (error: unknown) => ({ ok: false, outcome: reasonOf(error) }),
  );
  const wait = ok ? undefined : RETRY_SECONDS[delivery.attempts];
  const ended = { state: ok ? "delivered" : "failed", dueAt: null, body: "" } as const;
  store.db
    .update(deliveries)
    .set({ attempts: delivery.attempts + 1, outcome, ...(wait ? { dueAt: inSeconds(wait) } : ended) })
    .where(and(eq(deliveries.webhookId, target.id), eq(deliveries.id, delivery.id)))
    .run();
}

export async function sendDueDeliveries(store: SchedulerStore): Promise<void> {
  const due = store.db
    .select()
    .from(deliveries)
    .where(lte(deliveries.dueAt, now()))
    .orderBy(deliveries.attempts, deliveries.dueAt)
    .limit(SENT_AT_ONCE)
    .all();
  const attempts = webhookRows(store).flatMap((target) =>
    due
      .filter(({ webhookId }) => webhookId === target.id)
      .map((delivery) => attempt(store, target, delivery)),
  );
  await Promise.all(attempts);
}
