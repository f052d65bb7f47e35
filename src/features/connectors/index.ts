import type { Feature } from "../../core/module.ts";
import { connectors as table } from "./postgres-schema.ts";
import { routes } from "./routes.ts";
import { runShowCommand } from "./show-command.ts";
import { listConnectors, revokeAll } from "./store.ts";

export { requireConnector } from "./store.ts";

export const connectors: Feature = {
  name: "Connectors",
  routes,
  tools: [runShowCommand],
  tables: [{ table, key: [table.name], hidden: ["token_digest"] }],
  held: { name: "connectors", export: listConnectors, erase: revokeAll },
};
