import { jsonb, pgTable, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";
import type { JsonObject } from "../../shared/common.ts";

export const storeItems = pgTable(
  "store_items",
  {
    tenant_id: uuid().notNull(),
    /** The labels joined with ".", which no label may contain. */
    namespace: text().notNull(),
    key: text().notNull(),
    value: jsonb().$type<JsonObject>().notNull(),
    created_at: timestamp({ withTimezone: true }).notNull().defaultNow(),
    updated_at: timestamp({ withTimezone: true }).notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.namespace, table.key] })],
);
