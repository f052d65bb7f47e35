import {
  boolean,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uuid,
} from "drizzle-orm/pg-core";
import type { WidgetFiles, WidgetProblem } from "../../contract/custom-widgets.ts";
import type { Manifest } from "./manifest.ts";

/** A widget as its owner is working on it. */
export const drafts = pgTable(
  "widget_drafts",
  {
    id: text().primaryKey(),
    tenant_id: uuid().notNull(),
    user_id: text().notNull(),
    name: text().notNull(),
    files: json().$type<WidgetFiles>().notNull(),
    problems: json().$type<WidgetProblem[]>().notNull(),
    is_checked: boolean().notNull(),
    updated_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [index("widget_drafts_by_owner").on(table.tenant_id, table.user_id)],
);

const built = {
  tenant_id: uuid().notNull(),
  version: integer().notNull(),
  manifest: json().$type<Manifest>().notNull(),
  code: text().notNull(),
  /** Its id, name and description in lower case, to search in. */
  words: text().notNull(),
};

/** Each version that passed its check. */
export const builds = pgTable(
  "widget_builds",
  {
    ...built,
    widget_id: text()
      .notNull()
      .references(() => drafts.id, { onDelete: "cascade" }),
    user_id: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.widget_id, table.version] }),
    index("widget_builds_by_owner").on(table.tenant_id, table.user_id),
  ],
);

/** A copy of each published version. It outlives its draft and its tenant, because other tenants' boards may use it. */
export const releases = pgTable(
  "widget_releases",
  {
    ...built,
    widget_id: text().notNull(),
    // These two are set on all of a widget's versions together.
    listed_at: timestamp({ withTimezone: true }),
    taken_down_at: timestamp({ withTimezone: true }),
  },
  (table) => [
    primaryKey({ columns: [table.widget_id, table.version] }),
    index("widget_releases_by_tenant").on(table.tenant_id),
  ],
);
