import { sessionCookie } from "../../../../core/http/cookies.ts";
import type { MemberContext, OpenContext } from "../../../../core/http/route.ts";
import { newId } from "../../../../core/platform/ids.ts";
import { digest } from "../../../../core/platform/secrets.ts";
import type { Person, Session, SignInMethod } from "../../../../core/tenants/credentials.ts";
import { deadInvitation, notInvited } from "../../../../core/tenants/invitations.ts";
import { rememberTenant } from "../../../../core/tenants/memberships.ts";
import { ignoreMissingTenant, tenantStub } from "../../../../core/tenants/object.ts";
import { readServiceSettings } from "../../../../core/tenants/service-settings.ts";
import type { TenantData } from "../../../../core/tenants/tenant-data.ts";
import { tenantIdOf } from "../../../../core/tenants/tokens.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { setUpTenant } from "../lifecycle/create.ts";
import { describeCaller } from "../me/describe.ts";
import { withAttemptLimit } from "./attempts.ts";

// Starts sessions, accepts invitations and creates tenants for a user who has been authenticated.

export const noTeam = (): ApiError =>
  new ApiError("forbidden", "This account belongs to no team. Ask a team's admin for an invitation.", {
    reason: "no_team",
  });

export async function startSession(
  { env }: OpenContext,
  userId: string,
  tenantId: string,
  method: SignInMethod,
): Promise<Session> {
  const session = await tenantStub(env, tenantId).startSession(userId, method).catch(ignoreMissingTenant);
  if (!session) throw new ApiError("not_found", "You are not a member of that team.");
  await rememberTenant(env, userId, tenantId);
  return session;
}

export const signedIn = (c: OpenContext, { caller, token }: Session): Response =>
  Response.json(describeCaller(c.env, caller), { headers: sessionCookie(c, token) });

/**
 * Requires a session from a password or single sign-on. An API key or sign-in link must never give access to another
 * tenant.
 */
export function requireProvenIdentity({ credential: { method } }: MemberContext): SignInMethod {
  if (method === "password" || method === "sso") return method;
  throw new ApiError("forbidden", "Sign in with your password or single sign-on to do this.", {
    reason: "needs_password",
  });
}

export async function openInvitation({ env }: OpenContext, token: string) {
  const tenantId = tenantIdOf("invitation", token);
  const preview =
    tenantId && (await tenantStub(env, tenantId).previewInvitation(digest(token)).catch(ignoreMissingTenant));
  if (!tenantId || !preview) throw deadInvitation();
  return { tenantId, preview };
}

/**
 * Checks an invitation and returns its tenant's id. If it is for one email address, guesses at that address are
 * rate-limited.
 */
export async function requireInvited(c: OpenContext, token: string, email: string): Promise<string> {
  const { tenantId, preview } = await openInvitation(c, token);
  if (!preview.for_one_address) return tenantId;
  const hash = digest(token);
  const isInvited = await withAttemptLimit(c, `invitation/${hash}`, () =>
    tenantStub(c.env, tenantId).isInvited(hash, email),
  );
  if (!isInvited) throw notInvited();
  return tenantId;
}

export async function join(
  c: OpenContext,
  person: Person,
  token: string,
  method: SignInMethod,
): Promise<Session> {
  const tenantId = await requireInvited(c, token, person.email);
  // Record the membership first. An extra row is harmless, but a member with no row could not sign in again.
  await rememberTenant(c.env, person.id, tenantId);
  await tenantStub(c.env, tenantId).acceptInvitation(digest(token), person);
  return startSession(c, person.id, tenantId, method);
}

/** Throws if sign-up is closed. Returns the credits that a new tenant starts with. */
export async function requireOpenSignUp({ env }: OpenContext): Promise<number> {
  const { sign_up, starting_credits } = await readServiceSettings(env);
  if (!sign_up)
    throw new ApiError("forbidden", "Sign-up is closed. Ask for an invitation.", {
      reason: "sign_up_closed",
    });
  return starting_credits;
}

export async function createTeam(
  c: OpenContext,
  owner: Person,
  team: { name: string; credits: number; seeded: TenantData[] },
): Promise<string> {
  const id = newId();
  await setUpTenant(
    c.env,
    { id, name: team.name, credits: team.credits, privateNetwork: false, owner },
    team.seeded,
  );
  return id;
}
