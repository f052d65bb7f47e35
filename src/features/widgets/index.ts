import { inSequence } from "../../core/engine/tool.ts";
import type { Feature } from "../../core/module.ts";
import { builds, drafts, releases } from "./postgres-schema.ts";
import { widgetRoutes } from "./routes.ts";
import { widgetTools } from "./tools.ts";

export { customWidgets } from "./library.ts";

export const widgets: Feature = {
  name: "Custom widgets",
  routes: widgetRoutes,
  tools: inSequence(widgetTools),
  tables: [
    { table: builds, key: [builds.widget_id, builds.version], pageRows: 20 },
    { table: drafts, key: [drafts.id], pageRows: 20 },
    // Other tenants' boards pin these. With no owner left to unlist them, they are unlisted.
    {
      table: releases,
      key: [releases.widget_id, releases.version],
      pageRows: 20,
      keptAs: { listed_at: null },
    },
  ],
};
