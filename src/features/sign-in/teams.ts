import { requireSameOrigin } from "../../core/http/cookies.ts";
import { type MemberContext, type Route, route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import type { Session } from "../../core/tenants/credentials.ts";
import { membershipsOf } from "../../core/tenants/memberships.ts";
import { onePage, pageOf } from "../../shared/common.ts";
import { ApiError } from "../../shared/errors.ts";
import { InvitationPreview } from "../../shared/members.ts";
import { Join, Membership, SignUp, TenantChoice, Token } from "../../shared/sign-in.ts";
import { Me } from "../../shared/tenants.ts";
import { claimAccount, signInAs } from "./accounts.ts";
import { countSignUp } from "./attempts.ts";
import {
  enter,
  foundTeam,
  join,
  openInvitation,
  requireInvited,
  requireOpenSignUp,
  requireProvenIdentity,
  signedIn,
} from "./sessions.ts";

const open = { method: "post", access: "public" } as const;

const signUp = (features: Feature[]): Route =>
  route(
    {
      ...open,
      path: "/auth/sign-up",
      summary: "Create an account and its tenant, and sign in",
      body: SignUp,
      reply: Me,
    },
    async (c) => {
      requireSameOrigin(c.request);
      const credits = await requireOpenSignUp(c);
      await countSignUp(c);
      const person = await claimAccount(c, c.body);
      if ((await membershipsOf(c.env, person.id)).length > 0) {
        throw new ApiError("conflict", "You already have an account. Sign in instead.");
      }
      const tenantId = await foundTeam(c, person, {
        name: c.body.tenant_name,
        credits,
        seeded: c.body.sample_data ? features : [],
      });
      return signedIn(c, await enter(c, person.id, tenantId, "password"));
    },
  );

const preview = route(
  {
    ...open,
    path: "/auth/invitation",
    summary: "See what an invitation is to",
    body: Token,
    reply: InvitationPreview,
  },
  async (c) => (await openInvitation(c, c.body.token)).preview,
);

const joinByPassword = route(
  { ...open, path: "/auth/join", summary: "Accept an invitation, and sign in", body: Join, reply: Me },
  async (c) => {
    requireSameOrigin(c.request);
    const { token, email, password, has_account } = c.body;
    // Before an account is made, since a closed server makes none for a stranger.
    await requireInvited(c, token, email);
    const person = await (has_account ? signInAs(c, email, password) : claimAccount(c, c.body));
    return signedIn(c, await join(c, person, token, "password"));
  },
);

const own = { access: "viewer", whileSuspended: true } as const;

const list = route(
  {
    ...own,
    method: "get",
    path: "/me/tenants",
    summary: "List the tenants that this session can switch to",
    reply: pageOf(Membership),
  },
  async ({ env, actor, credential, profile }) => {
    const isProven = credential.method === "password" || credential.method === "sso";
    return onePage(
      isProven
        ? await membershipsOf(env, actor.userId)
        : [{ id: profile.id, name: profile.name, role: actor.role }],
    );
  },
);

async function moveTo(c: MemberContext, session: Session): Promise<Response> {
  await c.tenant.endSession(c.actor, c.credential.id);
  return signedIn(c, session);
}

const joinSignedIn = route(
  {
    ...own,
    method: "post",
    path: "/me/tenants",
    summary: "Accept an invitation as yourself, and switch to its tenant",
    body: Token,
    reply: Me,
  },
  async (c) => {
    const method = requireProvenIdentity(c);
    const { name, email, email_verified: emailVerified } = c.person;
    const person = { id: c.actor.userId, name: String(name), email: String(email), emailVerified };
    return moveTo(c, await join(c, person, c.body.token, method));
  },
);

const switchTenant = route(
  {
    ...own,
    method: "put",
    path: "/me/tenant",
    summary: "Switch this browser to another of your tenants",
    body: TenantChoice,
    reply: Me,
  },
  async (c) => moveTo(c, await enter(c, c.actor.userId, c.body.tenant_id, requireProvenIdentity(c))),
);

const leave = route({ ...own, method: "delete", path: "/me/tenant", summary: "Leave this tenant" }, (c) => {
  if (c.credential.method === "key") throw new ApiError("forbidden", "Leave a team from the web app.");
  return c.tenant.removeMember(c.actor, c.actor.userId);
});

export const teamRoutes = (features: Feature[]): Route[] => [
  signUp(features),
  preview,
  joinByPassword,
  list,
  joinSignedIn,
  switchTenant,
  leave,
];
