import { z } from "zod";
import { ApiError } from "../../api/errors.ts";
import { Credentials, Me, SignIn, SignInLink } from "../../api/tenants.ts";
import { requireSameOrigin, sessionCookie } from "../../http/cookies.ts";
import { type MemberContext, route } from "../../http/route.ts";
import { digest } from "../../platform/secrets.ts";
import { ignoreMissingTenant, tenantStub } from "../../tenants/object.ts";
import { tenantIdOf } from "../../tenants/tokens.ts";
import { describeCaller } from "../account/index.ts";
import type { Feature } from "../feature.ts";
import { checkPassword, rememberTenant, saveCredentials, tenantIdsOf } from "./identity.ts";

/** A browser session has all of its member's rights, so a lesser key must not be able to open one. */
function requireFullRole({ actor, memberRole }: MemberContext): void {
  if (actor.role !== memberRole)
    throw new ApiError("forbidden", `This needs a key with your own role, ${memberRole}.`);
}

const signIn = route(
  {
    method: "post",
    path: "/auth/sign-in",
    summary: "Sign a browser in",
    access: "public",
    body: SignIn,
    reply: Me,
  },
  async (c) => {
    requireSameOrigin(c.request);
    const person = await checkPassword(c, c.body.email, c.body.password);
    for (const tenantId of await tenantIdsOf(c.env, person.id)) {
      const session = await tenantStub(c.env, tenantId)
        .startSession(person.id, "password")
        .catch(ignoreMissingTenant);
      if (!session) continue;
      return Response.json(describeCaller(c.env, session.caller), {
        headers: sessionCookie(c.request, session.token),
      });
    }
    throw new ApiError("forbidden", "This account belongs to no team. Ask for an invitation.");
  },
);

const signOut = route(
  { method: "post", path: "/auth/sign-out", summary: "End this browser's session", access: "viewer" },
  async (c) => {
    await c.tenant.endSession(c.actor, c.credential.id);
    return new Response(null, { status: 204, headers: sessionCookie(c.request, undefined) });
  },
);

const createLink = route(
  {
    method: "post",
    path: "/auth/links",
    summary: "Make a single-use link that signs you in",
    access: "viewer",
    reply: SignInLink,
  },
  async (c) => {
    requireFullRole(c);
    const { token, expiresAt } = await c.tenant.issueLink(c.actor);
    return { url: new URL(`/auth/link?token=${token}`, c.request.url).href, expires_at: String(expiresAt) };
  },
);

const followLink = route(
  {
    method: "get",
    path: "/auth/link",
    summary: "Sign in by a link, and go to the web app",
    access: "public",
    query: z.object({ token: z.string().default("") }),
    redirects: true,
  },
  async ({ env, request, query: { token } }) => {
    // Link checkers and previews ask with HEAD, and must not use the link up.
    if (request.method === "HEAD") return new Response(null);
    const tenantId = tenantIdOf("link", token);
    const session =
      tenantId && (await tenantStub(env, tenantId).redeemLink(digest(token)).catch(ignoreMissingTenant));
    const headers = session
      ? { location: "/app/", ...sessionCookie(request, session.token) }
      : { location: "/app/sign-in?error=link" };
    return new Response(null, { status: 302, headers: { ...headers, "cache-control": "no-store" } });
  },
);

const setCredentials = route(
  {
    method: "put",
    path: "/me/credentials",
    summary: "Set your email and password",
    access: "viewer",
    body: Credentials,
    reply: Me,
  },
  async (c) => {
    const { env, actor } = c;
    requireFullRole(c);
    const { name, email } = await saveCredentials(c, actor.userId, c.body);
    await rememberTenant(env, actor.userId, actor.tenantId);
    for (const tenantId of await tenantIdsOf(env, actor.userId)) {
      await tenantStub(env, tenantId)
        .noteNewCredentials(actor.userId, { name, email }, c.credential.id)
        .catch(ignoreMissingTenant);
    }
    return describeCaller(env, { ...c, person: { name, email } });
  },
);

export const signInFeature: Feature = {
  name: "Sign-in",
  routes: [signIn, signOut, createLink, followLink, setCredentials],
};
