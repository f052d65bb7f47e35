import { requireSameOrigin } from "../../../../core/http/cookies.ts";
import { implement, type MemberContext } from "../../../../core/http/route.ts";
import type { Session } from "../../../../core/tenants/credentials.ts";
import { membershipsOf } from "../../../../core/tenants/memberships.ts";
import { onePage } from "../../../../shared/common.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { MEMBERSHIP_ROUTES } from "../../contract/sign-in-routes.ts";
import { claimAccount, signInAs } from "./accounts.ts";
import { countSignUp } from "./attempts.ts";
import {
  createTeam,
  join,
  openInvitation,
  requireInvited,
  requireOpenSignUp,
  requireProvenIdentity,
  signedIn,
  startSession,
} from "./sessions.ts";

async function moveTo(c: MemberContext, session: Session): Promise<Response> {
  await c.tenant.endSession(c.actor, c.credential.id);
  return signedIn(c, session);
}

export const membershipRoutes = implement(MEMBERSHIP_ROUTES, {
  signUp: async (c) => {
    requireSameOrigin(c.request);
    const credits = await requireOpenSignUp(c);
    await countSignUp(c);
    const person = await claimAccount(c, c.body);
    if ((await membershipsOf(c.env, person.id)).length > 0) {
      throw new ApiError("conflict", "You already have an account. Sign in instead.", {
        reason: "email_taken",
      });
    }
    const tenantId = await createTeam(c, person, {
      name: c.body.tenant_name,
      credits,
      seeded: c.body.sample_data ? c.modules : [],
    });
    return signedIn(c, await startSession(c, person.id, tenantId, "password"));
  },

  previewInvitation: async (c) => (await openInvitation(c, c.body.token)).preview,

  acceptInvitation: async (c) => {
    requireSameOrigin(c.request);
    const { token, email, password, has_account } = c.body;
    // Check the invitation before creating an account, because sign-up may be closed.
    await requireInvited(c, token, email);
    const person = await (has_account ? signInAs(c, email, password) : claimAccount(c, c.body));
    return signedIn(c, await join(c, person, token, "password"));
  },

  listMyTenants: async ({ env, actor, credential, profile }) => {
    const isProven = credential.method === "password" || credential.method === "sso";
    return onePage(
      isProven
        ? await membershipsOf(env, actor.userId)
        : [{ id: profile.id, name: profile.name, role: actor.role }],
    );
  },

  createMyTenant: async (c) => {
    const method = requireProvenIdentity(c);
    const { name, email, email_verified: emailVerified } = c.person;
    const person = { id: c.actor.userId, name: String(name), email: String(email), emailVerified };
    return moveTo(c, await join(c, person, c.body.token, method));
  },

  switchTenant: async (c) =>
    moveTo(c, await startSession(c, c.actor.userId, c.body.tenant_id, requireProvenIdentity(c))),

  leaveTenant: (c) => {
    if (c.credential.method === "key") throw new ApiError("forbidden", "Leave a team from the web app.");
    return c.tenant.removeMember(c.actor, c.actor.userId);
  },
});
