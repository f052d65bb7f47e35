import { boolean, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Table } from "../../../shared/tables.ts";

/** A data schema is one SQLite image in the bucket. Its row says which version is current. */
export const dataSchemas = pgTable(
  "data_schemas",
  {
    tenant_id: uuid().notNull(),
    name: text().notNull(),
    version: uuid().notNull(),
    bytes: integer().notNull(),
    tables: jsonb().$type<Table[]>().notNull(),
    /** Set by a migration when a module has changed how it derives this schema's rows. */
    outdated: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.name] })],
);
