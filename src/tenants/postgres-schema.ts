import { bigint, boolean, index, integer, jsonb, pgTable, text, timestamp, uuid } from "drizzle-orm/pg-core";
import type { UsageRecord } from "../api/audit.ts";
import type { JsonObject } from "../api/common.ts";

export const tenants = pgTable("tenants", {
  id: uuid().primaryKey(),
  name: text().notNull(),
  created_at: timestamp({ withTimezone: true }).notNull().defaultNow(),
});

const origin = {
  id: uuid().primaryKey(),
  tenant_id: uuid().notNull(),
  /** The order in which the tenant object took the records in. */
  seq: bigint({ mode: "number" }).notNull(),
  timestamp: timestamp({ withTimezone: true }).notNull(),
  user_id: text(),
  agent_id: text(),
  thread_id: uuid(),
  run_id: uuid(),
};

export const auditEvents = pgTable(
  "audit_events",
  { ...origin, event_type: text().notNull(), payload: jsonb().$type<JsonObject>().notNull() },
  (table) => [
    index("audit_events_in_order").on(table.tenant_id, table.seq),
    index("audit_events_by_run").on(table.tenant_id, table.run_id),
    index("audit_events_by_thread").on(table.tenant_id, table.thread_id),
  ],
);

export const usageRecords = pgTable(
  "usage_record",
  {
    ...origin,
    provider: text().notNull(),
    model: text().notNull(),
    input_tokens: integer().notNull(),
    output_tokens: integer().notNull(),
    cached_tokens: integer().notNull(),
    reasoning_tokens: integer().notNull(),
    estimated: boolean().notNull(),
    outcome: text().$type<UsageRecord["outcome"]>().notNull(),
  },
  (table) => [
    index("usage_record_in_order").on(table.tenant_id, table.seq),
    index("usage_record_by_run").on(table.tenant_id, table.run_id),
  ],
);
