import type { Role } from "../../shared/tenants.ts";
import { withInstalled } from "../engine/agents.ts";
import { requireRole } from "../platform/actor.ts";
import type { Env } from "../platform/env.ts";
import type { Workspace } from "../platform/workspace.ts";
import type { Caller } from "./credentials.ts";
import type { TenantStub } from "./object.ts";
import type { Registry } from "./registry.ts";
import { requireOpen } from "./store.ts";
import { workspaceOf } from "./workspace.ts";

export interface AppContext extends Registry {
  env: Env;
}

/** A member who has been checked, with or without a request. The catalog includes their team's own agents. */
export interface Member extends AppContext, Caller {
  tenant: TenantStub;
  workspace: Workspace;
}

/** Refuses a caller whose team is suspended or whose role is too low. */
export function admitMember(
  { env, catalog, toolkit, modules }: AppContext,
  tenant: TenantStub,
  caller: Caller,
  needs: { role: Role; whileSuspended?: boolean },
): Member {
  if (!needs.whileSuspended) requireOpen(caller.profile);
  requireRole(caller.actor, needs.role);
  return {
    ...caller,
    env,
    toolkit,
    modules,
    catalog: withInstalled(catalog, caller.installed),
    tenant,
    workspace: workspaceOf(env, caller.actor),
  };
}
