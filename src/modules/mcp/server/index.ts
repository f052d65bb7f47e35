import type { Module } from "../../../core/module.ts";
import { mcpServers, SEALED_COLUMNS } from "./postgres-schema.ts";
import { remoteTools } from "./remote-tools.ts";
import { mcpRoutes, sessionRoutes } from "./routes.ts";
import { resealTokens } from "./store.ts";

export const mcp: Module = {
  routes: [...mcpRoutes, ...sessionRoutes],
  remoteTools,
  tables: [{ table: mcpServers, key: [mcpServers.name], hidden: [...SEALED_COLUMNS, "pending_digest"] }],
  reseal: resealTokens,
};
