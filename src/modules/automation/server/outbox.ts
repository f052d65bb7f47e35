import { lte } from "drizzle-orm";
import type { Actor } from "../../../core/platform/actor.ts";
import { ignoreMissingTenant, tenantStub } from "../../../core/tenants/object.ts";
import { auditRecord } from "../../../core/tenants/records.ts";
import type { AuditEventType } from "../../../shared/audit.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { outbox } from "./object-schema.ts";
import type { SchedulerStore } from "./store.ts";

/** Call it in the transaction of the change that it describes. */
export function audit({ db }: SchedulerStore, actor: Actor, type: AuditEventType, payload: JsonObject): void {
  db.insert(outbox)
    .values({ tenantId: actor.tenantId, record: auditRecord(actor, type, payload) })
    .run();
}

export const hasEventsWaiting = ({ db }: SchedulerStore): boolean =>
  db.select({ seq: outbox.seq }).from(outbox).limit(1).get() !== undefined;

export async function flushOutbox({ db, env }: SchedulerStore): Promise<void> {
  const batch = db.select().from(outbox).orderBy(outbox.seq).all();
  const last = batch.at(-1);
  if (!last) return;
  await tenantStub(env, last.tenantId).acceptSchedulerEvents(batch).catch(ignoreMissingTenant);
  db.delete(outbox).where(lte(outbox.seq, last.seq)).run();
}
