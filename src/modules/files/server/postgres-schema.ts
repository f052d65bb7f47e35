import { index, integer, pgTable, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";
import type { FileKind } from "../../../shared/files.ts";

export const storedFiles = pgTable(
  "files",
  {
    tenant_id: uuid().notNull(),
    id: uuid().notNull(),
    user_id: text().notNull(),
    /** The thread whose run made it. */
    thread_id: uuid(),
    kind: text().$type<FileKind>().notNull(),
    path: text().notNull(),
    size: integer().notNull(),
    created_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.id] }),
    index("files_by_user").on(table.tenant_id, table.user_id, table.id),
  ],
);
