import {
  boolean,
  customType,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { EntrySummary } from "../contract/knowledge.ts";

export const entries = pgTable(
  "knowledge_entries",
  {
    tenant_id: uuid().notNull(),
    id: uuid().notNull(),
    kind: text().$type<EntrySummary["kind"]>().notNull(),
    title: text().notNull(),
    source: text(),
    tags: jsonb().$type<string[]>().notNull(),
    chars: integer().notNull(),
    revision: integer().notNull(),
    user_id: text().notNull(),
    by_assistant: boolean().notNull().default(false),
    updated_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.id] }),
    unique("knowledge_sources").on(table.tenant_id, table.source),
  ],
);

const tsvector = customType<{ data: string }>({ dataType: () => "tsvector" });

/** An entry's text is its passages, end to end. */
export const passages = pgTable(
  "knowledge_passages",
  {
    tenant_id: uuid().notNull(),
    entry_id: uuid().notNull(),
    /** The entry's revision. It is part of the primary key, so only the first of two concurrent edits can be stored. */
    revision: integer().notNull(),
    start: integer().notNull(),
    page: integer(),
    text: text().notNull(),
    terms: tsvector().notNull(),
  },
  (table) => [
    primaryKey({
      name: "knowledge_passages_key",
      columns: [table.tenant_id, table.entry_id, table.revision, table.start],
    }),
    foreignKey({
      name: "knowledge_passages_entry",
      columns: [table.tenant_id, table.entry_id],
      foreignColumns: [entries.tenant_id, entries.id],
    }).onDelete("cascade"),
    index("knowledge_passages_by_term").using("gin", table.terms),
  ],
);
