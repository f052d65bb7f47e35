import { withInstalled } from "../../core/engine/agents.ts";
import type { MemberContext, OpenContext } from "../../core/http/route.ts";
import { type Actor, requireRole } from "../../core/platform/actor.ts";
import { tenantStub } from "../../core/tenants/object.ts";
import { requireOpen } from "../../core/tenants/store.ts";
import { workspaceOf } from "../../core/tenants/workspace.ts";
import { ApiError } from "../../shared/errors.ts";

/** Acts for someone who is not there, with no more rights than they had then and still have. */
export async function actingFor(context: OpenContext, actor: Actor): Promise<MemberContext> {
  const { env } = context;
  const tenant = tenantStub(env, actor.tenantId);
  const caller = await tenant.absentCaller(actor);
  if (!caller)
    throw new ApiError(
      "forbidden",
      "Its maker has left the team, or their API key was revoked or has expired.",
    );
  requireOpen(caller.profile);
  requireRole(caller.actor, "member");
  const catalog = withInstalled(context.catalog, caller.installed);
  return { ...context, ...caller, catalog, tenant, workspace: workspaceOf(env, caller.actor) };
}
