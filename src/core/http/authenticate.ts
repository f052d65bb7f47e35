import { ApiError } from "../../shared/errors.ts";
import { SCOPE_HEADER, SCOPE_PARAMETER, scopeOf } from "../../shared/page-scope.ts";
import type { Actor } from "../platform/actor.ts";
import { digest, sameSecret } from "../platform/secrets.ts";
import { admitMember } from "../tenants/member.ts";
import { ignoreMissingTenant, tenantStub } from "../tenants/object.ts";
import { tenantIdOf } from "../tenants/tokens.ts";
import { readSessionCookie, requireSameOrigin } from "./cookies.ts";
import type { MemberContext, OpenContext, Route } from "./route.ts";

export const presentedKey = ({ headers }: Request): string | undefined =>
  headers.get("x-api-key") || /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];

function requireAllowedOrigin({ headers, url }: Request, allowed: string[]): void {
  const origin = headers.get("origin");
  if (
    !origin ||
    allowed.length === 0 ||
    allowed.includes(origin) ||
    URL.parse(origin)?.host === new URL(url).host
  )
    return;
  throw new ApiError("forbidden", "This site is not among the team's cors_origins.");
}

function requirePageScope({ headers, url }: Request, { tenantId, userId }: Actor): void {
  const named = headers.get(SCOPE_HEADER) ?? new URL(url).searchParams.get(SCOPE_PARAMETER);
  if (!named || named === scopeOf(tenantId, userId)) return;
  throw new ApiError(
    "session_changed",
    "Another window has switched this browser to another team or account, so nothing was done. Switch back there, or reload this page.",
  );
}

/** Whatever a caller makes has all of its member's rights, so a key with fewer must not make anything. */
export function requireUnrestricted({ credential }: MemberContext): void {
  if (credential.isRestricted) {
    throw new ApiError(
      "forbidden",
      "A key with a lesser role, an expiry or a cap cannot do this. Use the web app.",
    );
  }
}

/** Checks the caller against a route's access rule, before anything else of the request is read. */
export async function authenticate(
  context: OpenContext,
  { access, whileSuspended }: Pick<Route, "access" | "whileSuspended">,
): Promise<OpenContext | MemberContext> {
  if (access === "public") return context;
  const { env, request } = context;
  const key = presentedKey(request);

  if (access === "operator") {
    if (key && env.SIGNALBOX_OPERATOR_TOKEN && sameSecret(key, env.SIGNALBOX_OPERATOR_TOKEN)) return context;
    throw new ApiError("unauthorized", "This needs the operator's key.");
  }

  const token = key ?? readSessionCookie(request);
  if (!token)
    throw new ApiError("unauthorized", "Send an API key in the x-api-key header or as a Bearer token.");
  if (!key) requireSameOrigin(request);

  const tenantId = tenantIdOf(key ? "key" : "session", token);
  const tenant = tenantId === undefined ? undefined : tenantStub(env, tenantId);
  const caller = await tenant?.callerOf(digest(token)).catch(ignoreMissingTenant);
  if (!tenant || !caller) {
    throw new ApiError("unauthorized", key ? "The API key is wrong, expired or revoked." : "Sign in again.");
  }
  if (key) requireAllowedOrigin(request, caller.profile.settings.cors_origins);
  else requirePageScope(request, caller.actor);
  return { ...admitMember(context, tenant, caller, { role: access, whileSuspended }), request };
}
