import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Assistant } from "../api/agents.ts";
import type { JsonObject } from "../api/common.ts";
import type { Role } from "../api/tenants.ts";
import type { ThreadStatus } from "../api/threads.ts";
import type { PostgresRecord } from "./records.ts";
import type { TokenKind } from "./tokens.ts";

/** One row. */
export const profile = sqliteTable("profile", {
  id: text().primaryKey(),
  name: text().notNull(),
  createdAt: text().notNull(),
});

export const members = sqliteTable("members", {
  userId: text().primaryKey(),
  role: text().$type<Role>().notNull(),
  name: text(),
  email: text(),
  activeAgent: text(),
  joinedAt: text().notNull(),
});

export const credentials = sqliteTable("credentials", {
  id: text().primaryKey(),
  kind: text().$type<TokenKind>().notNull(),
  hash: text().notNull().unique(),
  userId: text().notNull(),
  /** The most that the token allows. The member's own role caps it. */
  role: text().$type<Role>().notNull(),
  /** A key's label, or how a session was signed in. */
  name: text().notNull(),
  createdAt: text().notNull(),
  expiresAt: text(),
});

export const threads = sqliteTable(
  "threads",
  {
    id: text().primaryKey(),
    /** Part of the thread object's name, so that an id used again after a delete starts empty. */
    incarnation: text().notNull(),
    userId: text().notNull(),
    /** Made for a stateless run: never listed, and removed soon after the run. */
    temporary: integer({ mode: "boolean" }).notNull(),
    status: text().$type<ThreadStatus>().notNull(),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
    stateUpdatedAt: text().notNull(),
    /** The title that the thread object last gave. The one in the metadata follows it until it is changed. */
    autoTitle: text(),
    metadata: text({ mode: "json" }).$type<JsonObject>().notNull(),
  },
  (table) => [
    index("threads_by_creation").on(table.userId, table.createdAt, table.id),
    index("threads_by_update").on(table.userId, table.updatedAt, table.id),
  ],
);

export const assistants = sqliteTable("assistants", {
  id: text().primaryKey(),
  userId: text().notNull(),
  version: integer().notNull(),
  createdAt: text().notNull(),
});

export const assistantVersions = sqliteTable(
  "assistant_versions",
  {
    id: text().notNull(),
    version: integer().notNull(),
    assistant: text({ mode: "json" }).$type<Assistant>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.version] })],
);

/** How far each thread object's outbox has been taken in, which makes a second delivery harmless. */
export const deliveries = sqliteTable("deliveries", {
  incarnation: text().primaryKey(),
  through: integer().notNull(),
});

export const outbox = sqliteTable("outbox", {
  seq: integer().primaryKey({ autoIncrement: true }),
  /** Why Postgres refused the record. Such a record is kept, and not sent again. */
  refusal: text(),
  record: text({ mode: "json" }).$type<PostgresRecord>().notNull(),
});
