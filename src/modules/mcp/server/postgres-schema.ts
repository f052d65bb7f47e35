import { json, pgTable, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";
import type { Sealed } from "../../../core/platform/sealing.ts";
import type { ConnectorRef } from "../../../shared/connectors.ts";
import type { McpTool, SignInState } from "../contract/mcp.ts";

export const mcpServers = pgTable(
  "mcp_servers",
  {
    tenant_id: uuid().notNull(),
    name: text().notNull(),
    url: text().notNull(),
    description: text().notNull(),
    header: text(),
    connector: json().$type<ConnectorRef>(),
    /** The token that an admin gave, or OAuth's access token. */
    secret: text().$type<Sealed>(),
    oauth: json().$type<{ issuer: string; client_id?: string; scope?: string }>(),
    client_secret: text().$type<Sealed>(),
    sign_in: text().$type<SignInState>().notNull().default("needed"),
    /** Changes with each access token, and not when it is resealed. */
    token_id: uuid(),
    token_expires_at: timestamp({ withTimezone: true }),
    /** The refresh token, with the client and the endpoint that it is for. */
    refresh: text().$type<Sealed>(),
    refresh_at: timestamp({ withTimezone: true }),
    /** The lease of the run that is refreshing the token. */
    refreshing_until: timestamp({ withTimezone: true }),
    /** A sign-in that is under way, and the digest of its `state`. */
    pending: text().$type<Sealed>(),
    pending_digest: text(),
    agents: json().$type<string[]>().notNull(),
    tools: json().$type<McpTool[]>().notNull(),
    /** Changes with every edit, so that two admins' changes cannot overwrite each other. */
    revision: uuid().notNull(),
    updated_at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.name] })],
);

export const SEALED_COLUMNS = ["secret", "client_secret", "refresh", "pending"] as const;

export type ServerRow = typeof mcpServers.$inferSelect;
