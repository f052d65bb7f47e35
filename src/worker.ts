import catalog from "virtual:catalog";
import { danglingNames } from "./engine/agents.ts";
import { builtinTools } from "./engine/builtin-tools.ts";
import type { Tools } from "./engine/tool.ts";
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
import type { Feature } from "./features/feature.ts";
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
import { store } from "./features/store/index.ts";
import { team } from "./features/team/index.ts";
import { tenantLife } from "./features/tenant-life/index.ts";
import { topology } from "./features/topology/index.ts";
import { customWidgets, widgets } from "./features/widgets/index.ts";
import { createApp } from "./http/app.ts";
import { statusRoutes } from "./http/status.ts";
import { serveWebApp } from "./http/web-app.ts";
import type { Env } from "./platform/env.ts";
import { TenantObject } from "./tenants/object.ts";
import { workspaceOf } from "./tenants/workspace.ts";
import { defineThread } from "./threads/object.ts";
import { approvalRoutes } from "./threads/routes/approvals.ts";
import { assistantRoutes } from "./threads/routes/assistants.ts";
import { commandRoutes } from "./threads/routes/commands.ts";
import { runRoutes } from "./threads/routes/runs.ts";
import { stateRoutes } from "./threads/routes/state.ts";
import { threadRoutes } from "./threads/routes/threads.ts";
import { unsupportedRoutes } from "./threads/routes/unsupported.ts";
import { threadStub } from "./threads/stub.ts";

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
