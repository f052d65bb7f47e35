import { rowsBy } from "../platform/prepared.ts";
import { releaseLost, settleCall } from "./credits.ts";
import { deliveries } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import type { AuditRecord, ThreadRecord, ThreadSummary } from "./records.ts";
import { type Profile, readProfile, type TenantStore } from "./store.ts";
import { applyItems, applySummary, type ThreadAddress } from "./thread-index.ts";

export interface Delivery {
  seq: number;
  record: ThreadRecord;
}

const deliveryRows = rowsBy(deliveries, deliveries.incarnation);

/** Takes in part of a thread's outbox, passing over whatever an earlier delivery already brought. */
export function acceptDelivery(
  tenant: TenantStore,
  from: ThreadAddress,
  batch: Delivery[],
): Pick<Profile, "notifies"> {
  const reply = { notifies: readProfile(tenant).notifies };
  const { incarnation } = from;
  const seen = deliveryRows.find(tenant, incarnation)?.through ?? 0;
  const fresh = batch.filter(({ seq }) => seq > seen);
  const through = fresh.at(-1)?.seq;
  if (through === undefined) return reply;

  let summary: ThreadSummary | undefined;
  for (const { record } of fresh) {
    if (record.kind === "summary") summary = record.summary;
    else if (record.kind === "settlement") settleCall(tenant, record);
    else if (record.kind === "attempts_over") releaseLost(tenant, record.runId, record.before);
    else if (record.kind === "items") applyItems(tenant, from, record.items);
    else if (record.kind !== "notice") enqueue(tenant, record);
  }
  if (summary) applySummary(tenant, from, summary);
  deliveryRows.put(tenant, { incarnation, through });
  return reply;
}

const SCHEDULER = "scheduler";

/** Takes in the scheduler object's outbox, in the same way. */
export function acceptSchedulerEvents(
  tenant: TenantStore,
  batch: { seq: number; record: AuditRecord }[],
): void {
  const seen = deliveryRows.find(tenant, SCHEDULER)?.through ?? 0;
  for (const { seq, record } of batch.filter(({ seq }) => seq > seen)) {
    enqueue(tenant, record);
    deliveryRows.put(tenant, { incarnation: SCHEDULER, through: seq });
  }
}
