// The tenant object's side of `commit.ts`.
import { inArray, lt, max } from "drizzle-orm";
import { tenantDatabase } from "../platform/database.ts";
import { rowsBy } from "../platform/prepared.ts";
import { noteNewPassword, notePerson } from "./credentials.ts";
import { stagedEvents } from "./object-schema.ts";
import { enqueue, flushSoon } from "./outbox.ts";
import { auditOutbox } from "./postgres-schema.ts";
import type { StagedRecord } from "./records.ts";
import { readProfile, type TenantStore } from "./store.ts";

/** A change that has not been committed this long after its event was staged never will be. */
const ABANDONED_MS = 3_600_000;

const stagedRows = rowsBy(stagedEvents, stagedEvents.id);

export function stageEvent(tenant: TenantStore, id: string, record: StagedRecord): void {
  stagedRows.put(tenant, { id, stagedAt: Date.now(), record });
  flushSoon(tenant);
}

function takeIn(tenant: TenantStore, record: StagedRecord): void {
  if (record.kind === "audit") enqueue(tenant, record);
  else if (record.password) noteNewPassword(tenant, record.person, record.password.keptId);
  else notePerson(tenant, record.person);
}

/** Adds a staged event to the audit chain, or drops it. A second call does nothing. */
export function resolveEvent(tenant: TenantStore, id: string, isCommitted: boolean): void {
  const record = stagedRows.find(tenant, id)?.record;
  if (!record) return;
  if (isCommitted) {
    takeIn(tenant, record);
    stagedRows.update(tenant, id, { record: null });
  } else stagedRows.remove(tenant, id);
}

/** When the newest event that is still staged was staged. */
export const lastStagedAt = ({ db }: TenantStore): number | undefined =>
  db
    .select({ at: max(stagedEvents.stagedAt) })
    .from(stagedEvents)
    .get()?.at ?? undefined;

/** Chains every staged event whose change has been committed, and empties Postgres's outbox. */
export async function collectCommitted(tenant: TenantStore): Promise<void> {
  if (lastStagedAt(tenant) === undefined) return;
  const db = tenantDatabase(tenant.env, readProfile(tenant).id);
  const abandoned = lt(stagedEvents.stagedAt, Date.now() - ABANDONED_MS);
  const rows = await db.pg.select().from(auditOutbox).where(db.own(auditOutbox));
  const ids = rows.map(({ event_id }) => event_id);
  if (ids.length > 0) {
    tenant.storage.transactionSync(() => {
      for (const id of ids) resolveEvent(tenant, id, true);
    });
    await db.pg.delete(auditOutbox).where(db.own(auditOutbox, inArray(auditOutbox.event_id, ids)));
    for (const id of ids) stagedRows.remove(tenant, id);
  }
  tenant.db.delete(stagedEvents).where(abandoned).run();
}
