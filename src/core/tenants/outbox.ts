import { and, between, eq, isNull, lte, max, sql } from "drizzle-orm";
import type { NeonHttpDatabase } from "drizzle-orm/neon-http";
import type { AuditEvent } from "../../shared/audit.ts";
import { database, isRefusedData, unwrapDatabaseError } from "../platform/database.ts";
import { logError } from "../platform/log.ts";
import { rowsBy } from "../platform/prepared.ts";
import { hashAfter } from "./audit-chain.ts";
import { outbox } from "./object-schema.ts";
import { auditEvents, creditGrants, usageRecords } from "./postgres-schema.ts";
import type { AuditRecord, LedgerRecord, OutboxRecord } from "./records.ts";
import { readProfile, type TenantStore, updateProfile } from "./store.ts";

/** Long enough for a busy tenant's records to travel together. */
export const FLUSH_DELAY_MS = 250;
const BATCH_RECORDS = 100;

type Row = typeof outbox.$inferSelect;

const outboxRows = rowsBy(outbox, outbox.seq);

export function flushSoon(tenant: TenantStore, delayMs = FLUSH_DELAY_MS): void {
  if (tenant.flush.scheduled) return;
  tenant.flush.scheduled = true;
  void tenant.storage.setAlarm(Date.now() + delayMs);
}

function chained(tenant: TenantStore, { row, erases }: AuditRecord): OutboxRecord {
  const { chain } = readProfile(tenant);
  const event = { ...row, seq: chain.events + 1 };
  const hash = hashAfter(chain.hash, event);
  updateProfile(tenant, { chain: { events: event.seq, hash } });
  return { kind: "audit", row: { ...event, hash }, erases };
}

/** Queues a record for Postgres. Call it in the transaction of the change that it describes. */
export function enqueue(tenant: TenantStore, record: AuditRecord | LedgerRecord): void {
  outboxRows.insert(tenant, { record: record.kind === "audit" ? chained(tenant, record) : record });
  flushSoon(tenant);
}

const TABLES = { audit: auditEvents, usage: usageRecords, grant: creditGrants };

const overwrite = (pg: NeonHttpDatabase, tenantId: string, erased: AuditEvent[]) =>
  pg.execute(sql`
    UPDATE ${auditEvents} AS stored SET id = erased.id, payload = erased.payload, hash = erased.hash
    FROM jsonb_populate_recordset(NULL::${auditEvents}, ${JSON.stringify(erased)}) AS erased
    WHERE stored.tenant_id = ${tenantId} AND stored.seq = erased.seq`);

async function insertRows(tenant: TenantStore, rows: Row[]): Promise<void> {
  const pg = database(tenant.env);
  const tenant_id = readProfile(tenant).id;
  const [first, ...rest] = Object.entries(TABLES).flatMap(([kind, table]) => {
    // An audit event has its own number, from the chain.
    const values = rows
      .filter(({ record }) => record.kind === kind)
      .map(({ seq, record: { row } }) => ({ seq, ...row, tenant_id, timestamp: new Date(row.timestamp) }));
    return values.length > 0 ? [pg.insert(table).values(values).onConflictDoNothing()] : [];
  });
  const erased = rows.flatMap(({ record }) => (record.kind === "audit" && record.erases) || []);
  if (first)
    await pg.batch([first, ...rest, ...(erased.length > 0 ? [overwrite(pg, tenant_id, erased)] : [])]);
}

/** Sends rows, halving a batch that Postgres refuses until the record at fault is alone. */
async function send(tenant: TenantStore, rows: Row[]): Promise<void> {
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return;
  try {
    await insertRows(tenant, rows);
    tenant.db
      .delete(outbox)
      .where(and(between(outbox.seq, first.seq, last.seq), isNull(outbox.refusal)))
      .run();
  } catch (error) {
    if (!isRefusedData(error)) throw error;
    if (rows.length > 1) {
      const half = Math.floor(rows.length / 2);
      await send(tenant, rows.slice(0, half));
      return send(tenant, rows.slice(half));
    }
    const refusal = String(unwrapDatabaseError(error));
    tenant.db.update(outbox).set({ refusal }).where(eq(outbox.seq, first.seq)).run();
    logError("record_set_aside", error, {
      tenant_id: readProfile(tenant).id,
      record_id: first.record.row.id,
    });
  }
}

/** Sends every record that is queued now. */
export async function sendQueued(tenant: TenantStore): Promise<void> {
  const newest = tenant.db
    .select({ seq: max(outbox.seq) })
    .from(outbox)
    .get();
  const waiting = and(isNull(outbox.refusal), lte(outbox.seq, newest?.seq ?? 0));
  for (;;) {
    const rows = tenant.db
      .select()
      .from(outbox)
      .where(waiting)
      .orderBy(outbox.seq)
      .limit(BATCH_RECORDS)
      .all();
    if (rows.length === 0) return;
    await send(tenant, rows);
  }
}
