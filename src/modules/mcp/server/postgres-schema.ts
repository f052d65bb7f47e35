import { json, pgTable, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";
import type { Sealed } from "../../../core/platform/sealing.ts";
import type { McpTool } from "../contract/mcp.ts";

export const mcpServers = pgTable(
  "mcp_servers",
  {
    tenant_id: uuid().notNull(),
    name: text().notNull(),
    url: text().notNull(),
    description: text().notNull(),
    header: text(),
    secret: text().$type<Sealed>(),
    agents: json().$type<string[]>().notNull(),
    tools: json().$type<McpTool[]>().notNull(),
    /** Changes with every write, so that two admins' changes cannot overwrite each other. */
    revision: uuid().notNull(),
    updated_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.name] })],
);

export type ServerRow = typeof mcpServers.$inferSelect;
