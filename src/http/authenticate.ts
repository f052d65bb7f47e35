import { ApiError } from "../api/errors.ts";
import { requireRole } from "../platform/actor.ts";
import { digest, sameSecret } from "../platform/secrets.ts";
import { workspaceOf } from "../platform/workspace.ts";
import { tenantIdOfKey } from "../tenants/api-key.ts";
import { tenantStub } from "../tenants/object.ts";
import type { Access, MemberContext, OpenContext } from "./route.ts";

function presentedKey({ headers }: Request): string {
  const key = headers.get("x-api-key") || /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (key) return key;
  throw new ApiError("unauthorized", "Send an API key in the x-api-key header or as a Bearer token.");
}

/** Checks the caller against a route's access rule, before anything else of the request is read. */
export async function authenticate(
  context: OpenContext,
  access: Access,
): Promise<OpenContext | MemberContext> {
  if (access === "public") return context;
  const { env, request } = context;
  const key = presentedKey(request);

  if (access === "operator") {
    if (env.SIGNALBOX_OPERATOR_TOKEN && sameSecret(key, env.SIGNALBOX_OPERATOR_TOKEN)) return context;
    throw new ApiError("unauthorized", "This needs the operator's key.");
  }

  const tenantId = tenantIdOfKey(key);
  const tenant = tenantId === undefined ? undefined : tenantStub(env, tenantId);
  const caller = await tenant?.callerOfKey(digest(key));
  if (!tenant || !caller) throw new ApiError("unauthorized", "The API key is not valid.");
  requireRole(caller.actor, access);
  return { ...context, ...caller, tenant, workspace: workspaceOf(env, caller.actor) };
}
