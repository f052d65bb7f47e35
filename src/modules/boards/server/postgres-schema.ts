import {
  boolean,
  foreignKey,
  index,
  integer,
  json,
  jsonb,
  type PgColumn,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uuid,
} from "drizzle-orm/pg-core";
import type {
  BoardDocument,
  BoardSummary,
  FilterChoices,
  LinkColumns,
  TimeRange,
} from "../contract/boards.ts";

export const boards = pgTable(
  "boards",
  {
    tenant_id: uuid().notNull(),
    id: uuid().notNull(),
    user_id: text().notNull(),
    sharing: text().$type<BoardSummary["sharing"]>().notNull(),
    /** Set for the sample lab's board. */
    sample: text(),
    // This and the next three columns are copied from the newest revision, for listing boards.
    revision: integer().notNull(),
    title: text().notNull(),
    widgets: integer().notNull(),
    updated_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.id] })],
);

const ofBoard = { tenant_id: uuid().notNull(), board_id: uuid().notNull() };

/** Set by a migration, for `upgrade.ts` to finish. */
const outdated = boolean().notNull().default(false);

const goesWithBoard = (name: string, table: Record<keyof typeof ofBoard, PgColumn>) =>
  foreignKey({
    name,
    columns: [table.tenant_id, table.board_id],
    foreignColumns: [boards.tenant_id, boards.id],
  }).onDelete("cascade");

export const revisions = pgTable(
  "board_revisions",
  {
    ...ofBoard,
    /** Part of the primary key, so only the first of two concurrent edits can be stored. */
    revision: integer().notNull(),
    yaml: text().notNull(),
    document: json().$type<BoardDocument>().notNull(),
    /** The parts that differ from the revision before, such as `nodes/sales/config`. */
    changed: jsonb().$type<string[]>().notNull(),
    /** The widgets that were moved only to make room. */
    pushed: jsonb().$type<string[]>().notNull().default([]),
    /** For an undo, the revision whose change it took back. */
    undoes: integer(),
    /** For a redo, the undo that it took back. */
    redoes: integer(),
    user_id: text().notNull(),
    run_id: uuid(),
    outdated,
    created_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.board_id, table.revision] }),
    goesWithBoard("board_revisions_board", table),
  ],
);

/** The board that a user's thread works on. */
export const threadBoards = pgTable(
  "thread_boards",
  { ...ofBoard, thread_id: uuid().notNull(), user_id: text().notNull() },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.thread_id, table.user_id] }),
    goesWithBoard("thread_boards_board", table),
  ],
);

export const links = pgTable(
  "board_links",
  {
    ...ofBoard,
    id: uuid().primaryKey(),
    hash: text().notNull().unique(),
    user_id: text().notNull(),
    revision: integer().notNull(),
    /** A copy, because old revisions are deleted. */
    document: json().$type<BoardDocument>().notNull(),
    /** The public columns of each widget whose config does not name them. */
    columns: json().$type<LinkColumns>().notNull().default({}),
    /** Null for the document's own. */
    time_range: json().$type<TimeRange>(),
    /** A visitor cannot change a value here. A null only takes the place of the filter's default. */
    filters: json().$type<FilterChoices>().notNull().default({}),
    /** The widgets deleted since the link was made. They stay hidden even if a new widget reuses the id. */
    removed: jsonb().$type<string[]>().notNull().default([]),
    outdated,
    created_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [
    index("board_links_by_board").on(table.tenant_id, table.board_id),
    goesWithBoard("board_links_board", table),
  ],
);
