import { requireUnique } from "../shared/unique.ts";
import type { Catalog } from "./engine/agents.ts";
import { danglingNames } from "./engine/agents.ts";
import { toolkitOf } from "./engine/toolkit.ts";
import { createApp } from "./http/app.ts";
import { statusRoutes } from "./http/status.ts";
import { serveWebApp } from "./http/web-app.ts";
import type { Module } from "./module.ts";
import type { Env } from "./platform/env.ts";
import { storeItems } from "./store/postgres-schema.ts";
import { storeRoutes } from "./store/routes.ts";
import type { TenantParts } from "./tenants/object.ts";
import type { Registry } from "./tenants/registry.ts";
import { workspaceOf } from "./tenants/workspace.ts";
import { cleanUpThread } from "./threads/clean-up.ts";
import { approvalRoutes } from "./threads/routes/approvals.ts";
import { assistantRoutes } from "./threads/routes/assistants.ts";
import { commandRoutes } from "./threads/routes/commands.ts";
import { runRoutes } from "./threads/routes/runs.ts";
import { stateRoutes } from "./threads/routes/state.ts";
import { threadRoutes } from "./threads/routes/threads.ts";
import { unsupportedRoutes } from "./threads/routes/unsupported.ts";
import { threadStub } from "./threads/stub.ts";

const core: Module = {
  routes: [
    ...statusRoutes,
    ...threadRoutes,
    ...stateRoutes,
    ...runRoutes,
    ...commandRoutes,
    ...approvalRoutes,
    ...assistantRoutes,
    ...storeRoutes,
    ...unsupportedRoutes,
  ],
  tables: [{ table: storeItems, key: [storeItems.namespace, storeItems.key] }],
};

/** Joins the modules to the core. It throws if two claim one name, or a manifest names what none provides. */
export function assemble(
  catalog: Catalog,
  given: Module[],
): { registry: Registry; fetch: ExportedHandlerFetchHandler<Env> } {
  const modules = [core, ...given];
  const toolkit = toolkitOf(modules);
  const dangling = danglingNames(catalog, toolkit);
  if (dangling.length > 0) throw new Error(dangling.join("; "));

  const routes = modules.flatMap(({ routes = [] }) => routes);
  requireUnique(
    "route",
    routes.map(({ method, path }) => `${method} ${path}`),
  );
  requireUnique(
    "operationId",
    routes.flatMap(({ operationId }) => operationId || []),
  );
  const optionalSkills = modules.flatMap(({ optionalSkills = [] }) => optionalSkills);
  const registry = { catalog: { ...catalog, optionalSkills }, toolkit, modules };
  const app = createApp(registry, routes);
  serveWebApp(app);
  return { registry, fetch: app.fetch };
}

export const tenantParts = (registry: Registry, env: Env): TenantParts => ({
  ...registry,
  readItems: (address) => threadStub(env, address).items(),
  readText: (address, after) => threadStub(env, address).textAfter(after),
  cleanUpThread: (thread) => cleanUpThread(env, registry.modules, thread),
  workspaceOf: (actor) => workspaceOf(env, actor),
});
