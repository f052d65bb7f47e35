import catalog from "virtual:catalog";
import { danglingNames } from "./core/engine/agents.ts";
import { builtinTools } from "./core/engine/builtin-tools.ts";
import type { Tools } from "./core/engine/tool.ts";
import { createApp } from "./core/http/app.ts";
import { statusRoutes } from "./core/http/status.ts";
import { serveWebApp } from "./core/http/web-app.ts";
import type { Feature } from "./core/module.ts";
import type { Env } from "./core/platform/env.ts";
import { store } from "./core/store/index.ts";
import { TenantObject } from "./core/tenants/object.ts";
import { workspaceOf } from "./core/tenants/workspace.ts";
import { defineThread } from "./core/threads/object.ts";
import { approvalRoutes } from "./core/threads/routes/approvals.ts";
import { assistantRoutes } from "./core/threads/routes/assistants.ts";
import { commandRoutes } from "./core/threads/routes/commands.ts";
import { runRoutes } from "./core/threads/routes/runs.ts";
import { stateRoutes } from "./core/threads/routes/state.ts";
import { threadRoutes } from "./core/threads/routes/threads.ts";
import { unsupportedRoutes } from "./core/threads/routes/unsupported.ts";
import { threadStub } from "./core/threads/stub.ts";
import { account } from "./features/account/index.ts";
import { agents } from "./features/agents/index.ts";
import { audit } from "./features/audit/index.ts";
import { automation, defineScheduler } from "./features/automation/index.ts";
import { billing } from "./features/billing/index.ts";
import { boards } from "./features/boards/index.ts";
import { code } from "./features/code/index.ts";
import { compare } from "./features/compare/index.ts";
import { connectors } from "./features/connectors/index.ts";
import { data, rebuildTables } from "./features/data/index.ts";
import { cleanUpThread } from "./features/deleted-threads/index.ts";
import { doctor } from "./features/doctor/index.ts";
import { files } from "./features/files/index.ts";
import { healthProfiles } from "./features/health-profiles/index.ts";
import { knowledge } from "./features/knowledge/index.ts";
import { learner } from "./features/learner/index.ts";
import { mcp, remoteTools } from "./features/mcp/index.ts";
import { network, reparse } from "./features/network/index.ts";
import { operator } from "./features/operator/index.ts";
import { parsers } from "./features/parsers/index.ts";
import { provider } from "./features/provider/index.ts";
import { readers } from "./features/readers/index.ts";
import { sampleLab } from "./features/sample-lab/index.ts";
import { services } from "./features/services/index.ts";
import { signIn } from "./features/sign-in/index.ts";
import { team } from "./features/team/index.ts";
import { tenantLife } from "./features/tenant-life/index.ts";
import { topology } from "./features/topology/index.ts";
import { customWidgets, widgets } from "./features/widgets/index.ts";

const tenantFeatures: Feature[] = [
  agents(() => tools),
  data,
  network,
  services,
  connectors,
  compare,
  topology,
  healthProfiles,
  code,
  files,
  readers,
  knowledge,
  parsers(reparse),
  learner,
  boards(customWidgets),
  widgets,
  store,
  automation(() => tools),
  mcp(() => tools),
  account,
  team,
  provider,
  billing,
  audit,
  doctor(() => tools),
];
const features = [
  ...tenantFeatures,
  ...[sampleLab, signIn, tenantLife, operator].map((across) => across(tenantFeatures)),
];

const tools: Tools = new Map(
  [...builtinTools, ...features.flatMap((feature) => feature.tools ?? [])].map((tool) => [tool.name, tool]),
);

const dangling = danglingNames(catalog, tools);
if (dangling.length > 0) throw new Error(dangling.join("; "));

const app = createApp(catalog, {
  // First, so that a path such as /threads/prune is not read as an id.
  Unsupported: unsupportedRoutes,
  Status: statusRoutes,
  Threads: [...threadRoutes, ...stateRoutes],
  Runs: [...runRoutes, ...commandRoutes],
  Approvals: approvalRoutes,
  Assistants: assistantRoutes,
  ...Object.fromEntries(features.map(({ name, routes }) => [name, routes])),
});
serveWebApp(app);

export { Connector } from "./features/connectors/object.ts";
export class Tenant extends TenantObject {
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env, {
      nameSources: features.flatMap(({ names }) => names ?? []),
      tools,
      readItems: (address) => threadStub(env, address).items(),
      cleanUpThread: (thread) => cleanUpThread(env, features, thread),
      rebuildTables: (actor) => rebuildTables(workspaceOf(env, actor), features),
    });
  }
}
export class Scheduler extends defineScheduler(catalog) {}
export class Thread extends defineThread(catalog, tools, remoteTools) {}

// Only `fetch`: the local host's socket would offer any other member over RPC.
export default { fetch: app.fetch } satisfies ExportedHandler<Env>;
