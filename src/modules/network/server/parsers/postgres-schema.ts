import { integer, jsonb, pgTable, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";
import type { Parser, ParserOrigin } from "../../contract/parsers.ts";

export const ownParsers = pgTable(
  "parsers",
  {
    tenant_id: uuid().notNull(),
    id: text().notNull(),
    origin: text().$type<ParserOrigin>().notNull(),
    name: text().notNull(),
    platform: text().notNull(),
    command: text().notNull(),
    hostname: text().notNull(),
    templates: jsonb().$type<Parser["templates"]>().notNull(),
    bytes: integer().notNull(),
    /** Its place in the index that it came from, where the first match wins. */
    position: integer().notNull(),
    updated_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.id] })],
);
