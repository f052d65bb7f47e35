import {
  bigint,
  boolean,
  index,
  integer,
  jsonb,
  numeric,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { UsageRecord } from "../../shared/audit.ts";
import type { JsonObject } from "../../shared/common.ts";

/** A row outlives its tenant, as do the grants and the usage, so that a statement still can name it. */
export const tenants = pgTable("tenants", {
  id: uuid().primaryKey(),
  name: text().notNull(),
  created_at: timestamp({ withTimezone: true }).notNull().defaultNow(),
  deleted_at: timestamp({ withTimezone: true }),
});

export const serviceSettings = pgTable("service_settings", {
  name: text().primaryKey(),
  setting: jsonb().$type<{ value: unknown }>().notNull(),
});

const credits = () => numeric({ precision: 24, scale: 6, mode: "number" }).notNull();

const record = {
  id: uuid().primaryKey(),
  tenant_id: uuid().notNull(),
  /** The order in which the tenant object took the records in. */
  seq: bigint({ mode: "number" }).notNull(),
  /** Milliseconds, which is the precision that an event's hash covers. */
  timestamp: timestamp({ withTimezone: true, precision: 3 }).notNull(),
};

const origin = {
  ...record,
  user_id: text(),
  agent_id: text(),
  thread_id: uuid(),
  run_id: uuid(),
};

export const auditEvents = pgTable(
  "audit_events",
  {
    ...origin,
    event_type: text().notNull(),
    payload: jsonb().$type<JsonObject>().notNull(),
    hash: text().notNull(),
  },
  (table) => [
    uniqueIndex("audit_events_in_order").on(table.tenant_id, table.seq),
    index("audit_events_by_run").on(table.tenant_id, table.run_id),
    index("audit_events_by_thread").on(table.tenant_id, table.thread_id),
  ],
);

export const usageRecords = pgTable(
  "usage_record",
  {
    ...origin,
    key_id: text(),
    provider: text().notNull(),
    model: text().notNull(),
    input_tokens: integer().notNull(),
    output_tokens: integer().notNull(),
    cached_tokens: integer().notNull(),
    reasoning_tokens: integer().notNull(),
    estimated: boolean().notNull(),
    outcome: text().$type<UsageRecord["outcome"]>().notNull(),
    byok: boolean().notNull(),
    cost_usd: numeric({ precision: 24, scale: 12, mode: "number" }).notNull(),
    credits: credits(),
    loss_credits: credits(),
  },
  (table) => [
    index("usage_record_in_order").on(table.tenant_id, table.seq),
    index("usage_record_by_run").on(table.tenant_id, table.run_id),
    index("usage_record_by_thread").on(table.tenant_id, table.thread_id),
  ],
);

export const creditGrants = pgTable(
  "credit_grants",
  { ...record, amount: credits(), reason: text() },
  (table) => [index("credit_grants_in_order").on(table.tenant_id, table.seq)],
);

/** Says that the change behind a staged event was committed. The event itself never leaves the tenant's object. */
export const auditOutbox = pgTable(
  "audit_outbox",
  { tenant_id: uuid().notNull(), event_id: uuid().notNull() },
  (table) => [primaryKey({ columns: [table.tenant_id, table.event_id] })],
);
