import { pgTable, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";

export const connectors = pgTable(
  "connectors",
  {
    tenant_id: uuid().notNull(),
    name: text().notNull(),
    id: uuid().notNull(),
    token_digest: text().notNull(),
    created_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.name] })],
);

export type ConnectorRow = typeof connectors.$inferSelect;
