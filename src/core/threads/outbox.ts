import { lte } from "drizzle-orm";
import type { AuditEventType } from "../../shared/audit.ts";
import type { JsonObject } from "../../shared/common.ts";
import { logError } from "../platform/log.ts";
import { param, prepared, rowsBy } from "../platform/prepared.ts";
import { tenantStub } from "../tenants/object.ts";
import { auditRecord, type RecordOrigin, type ThreadRecord, type ThreadSummary } from "../tenants/records.ts";
import { notifierOf } from "../tenants/scheduler-stub.ts";
import { outbox } from "./object-schema.ts";
import {
  activeRuns,
  findState,
  type RunRow,
  readState,
  statusOf,
  type ThreadRow,
  type ThreadStore,
} from "./store.ts";

/** Delivery waits this long, so that the request to the model goes out first. */
const DELIVERY_DELAY_MS = 25;
const BATCH_RECORDS = 100;

/** An object with no caller is evicted after about a minute, unless alarms keep coming. */
const HEARTBEAT_MS = 10_000;

const outboxRows = rowsBy(outbox, outbox.seq);
const selectBatch = prepared((db) => db.select().from(outbox).orderBy(outbox.seq).limit(BATCH_RECORDS));
const deleteThrough = prepared((db) => db.delete(outbox).where(lte(outbox.seq, param("seq"))));

/** Queues a record for the tenant object. Call it in the transaction of the change that it describes. */
export function enqueue(thread: ThreadStore, record: ThreadRecord): void {
  outboxRows.insert(thread, { record });
  thread.delivery.timer ??= setTimeout(() => void flushOutbox(thread), DELIVERY_DELAY_MS);
}

export type RunIdentity = Pick<RunRow, "id" | "actor" | "agentId">;

export function originOf(thread: ThreadStore, { id, actor, agentId }: RunIdentity): RecordOrigin {
  return { userId: actor.userId, agentId, threadId: readState(thread).address.threadId, runId: id };
}

export function auditRun(
  thread: ThreadStore,
  run: RunIdentity,
  type: AuditEventType,
  payload: JsonObject,
): void {
  enqueue(thread, auditRecord(originOf(thread, run), type, payload));
}

export function summaryOf(thread: ThreadStore, row: ThreadRow): ThreadSummary {
  const { binding, title, pendingApproval, updatedAt } = row;
  const [expiresAt] =
    pendingApproval?.calls.flatMap(({ proposal }) => proposal?.expires_at ?? []).sort() ?? [];
  const review = pendingApproval && expiresAt ? { id: pendingApproval.interruptId, expiresAt } : null;
  return { status: statusOf(thread, row), binding, title, review, updatedAt };
}

/** Sends the thread's current status, title and agent to the thread index. */
export function updateThreadIndex(thread: ThreadStore): void {
  enqueue(thread, { kind: "summary", summary: summaryOf(thread, readState(thread)) });
}

async function sendAll(thread: ThreadStore): Promise<void> {
  while (!thread.destroyed) {
    const batch = selectBatch(thread).all();
    const last = batch.at(-1);
    if (!last) return;
    const { address } = readState(thread);
    const { notifies } = await tenantStub(thread.env, address.tenantId).acceptDelivery(address, batch);
    const notices = batch.flatMap(({ record }) => (record.kind === "notice" ? record.notice : []));
    if (notifies && notices.length > 0) await notifierOf(thread.env, address.tenantId).notify(notices);
    if (!thread.destroyed) deleteThrough(thread).run({ seq: last.seq });
  }
}

/** Resolves once the tenant object has every record queued so far. */
export async function deliver(thread: ThreadStore): Promise<void> {
  const { delivery } = thread;
  clearTimeout(delivery.timer);
  delivery.timer = undefined;
  while (delivery.running) await delivery.running;
  delivery.running = sendAll(thread).finally(() => {
    delivery.running = undefined;
  });
  await delivery.running;
}

/** Delivers what it can, and leaves an alarm for whatever remains. It never throws. */
export async function flushOutbox(thread: ThreadStore): Promise<void> {
  try {
    await deliver(thread);
    if (thread.destroyed || activeRuns(thread).length > 0) return;
    if (selectBatch(thread).get()) return;
    const expiresAt = findState(thread)?.expiresAt;
    await (expiresAt ? thread.storage.setAlarm(expiresAt) : thread.storage.deleteAlarm());
  } catch (error) {
    logError("delivery_failed", error);
    keepAwake(thread);
  }
}

/** The alarm both keeps a working object alive and wakes one that has crashed. */
export function keepAwake(thread: ThreadStore): void {
  if (!thread.destroyed) void thread.storage.setAlarm(Date.now() + HEARTBEAT_MS);
}
