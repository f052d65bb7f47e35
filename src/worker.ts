import catalog from "virtual:catalog";
import { assemble, tenantParts } from "./core/assemble.ts";
import type { Env } from "./core/platform/env.ts";
import { TenantObject } from "./core/tenants/object.ts";
import { defineThread } from "./core/threads/object.ts";
import { accounts } from "./modules/accounts/server/index.ts";
import { admin } from "./modules/admin/server/index.ts";
import { agents } from "./modules/agents/server/index.ts";
import { automation, defineScheduler } from "./modules/automation/server/index.ts";
import { billing } from "./modules/billing/server/index.ts";
import { boards } from "./modules/boards/server/index.ts";
import { code } from "./modules/code/server/index.ts";
import { data } from "./modules/data/server/index.ts";
import { files } from "./modules/files/server/index.ts";
import { knowledge } from "./modules/knowledge/server/index.ts";
import { mcp } from "./modules/mcp/server/index.ts";
import { network } from "./modules/network/server/index.ts";
import { services } from "./modules/services/server/index.ts";

const { registry, fetch } = assemble(catalog, [
  agents,
  data,
  network,
  services,
  code,
  files,
  knowledge,
  boards,
  automation,
  mcp,
  accounts,
  billing,
  admin,
]);

// Cloudflare finds stored objects by these class names, so they never change.
export class Tenant extends TenantObject {
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env, tenantParts(registry, env));
  }
}
export class Thread extends defineThread(registry) {}
export class Scheduler extends defineScheduler(registry) {}
export { BoardFetcher } from "./modules/boards/server/index.ts";
export { Connector } from "./modules/services/server/index.ts";

// Only `fetch`: the local host's socket would offer any other member over RPC.
export default { fetch } satisfies ExportedHandler<Env>;
