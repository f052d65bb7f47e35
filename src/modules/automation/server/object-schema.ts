import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Actor } from "../../../core/platform/actor.ts";
import type { Sealed } from "../../../core/platform/sealing.ts";
import type { AuditRecord } from "../../../core/tenants/records.ts";
import type { Cron } from "../contract/crons.ts";
import type { Delivery, Trigger, Webhook } from "../contract/webhooks.ts";

const json = <T>() => text({ mode: "json" }).$type<T>().notNull();

export const crons = sqliteTable("crons", {
  id: text().primaryKey(),
  /** Its runs have this actor's permissions and spending caps. */
  actor: json<Actor>(),
  /** A copy of `cron.next_run_date`, for queries. */
  dueAt: text(),
  /** When the first try at starting the due run began. */
  startingSince: integer(),
  cron: json<Cron>(),
});

export const triggers = sqliteTable("triggers", {
  id: text().primaryKey(),
  hash: text().notNull().unique(),
  actor: json<Actor>(),
  hour: integer().notNull().default(0),
  runsThisHour: integer().notNull().default(0),
  trigger: json<Trigger>(),
});

export const webhooks = sqliteTable("webhooks", {
  id: text().primaryKey(),
  tenantId: text().notNull(),
  secret: text().$type<Sealed>().notNull(),
  webhook: json<Webhook>(),
});

export const deliveries = sqliteTable(
  "deliveries",
  {
    webhookId: text().notNull(),
    id: text().notNull(),
    type: text().notNull(),
    state: text().$type<Delivery["state"]>().notNull(),
    attempts: integer().notNull(),
    outcome: text(),
    createdAt: text().notNull(),
    dueAt: text(),
    body: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.webhookId, table.id] }),
    index("deliveries_by_due").on(table.dueAt),
  ],
);

/** Audit events on their way to the tenant's object. */
export const outbox = sqliteTable("outbox", {
  seq: integer().primaryKey({ autoIncrement: true }),
  tenantId: text().notNull(),
  record: json<AuditRecord>(),
});
