import { z } from "zod";
import { requireUnrestricted } from "../../core/http/authenticate.ts";
import { redirect, sessionCookie } from "../../core/http/cookies.ts";
import { type OpenContext, publicUrl, route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import type { Actor } from "../../core/platform/actor.ts";
import { digest } from "../../core/platform/secrets.ts";
import { ignoreMissingTenant, tenantStub } from "../../core/tenants/object.ts";
import { readServiceSettings } from "../../core/tenants/service-settings.ts";
import { tenantIdOf } from "../../core/tenants/tokens.ts";
import { SignInLink, SignInOptions } from "../../shared/sign-in.ts";
import { passwordRoutes } from "./passwords.ts";
import { singleSignOnRoutes, ssoName } from "./single-sign-on.ts";
import { teamRoutes } from "./teams.ts";

const options = route(
  {
    method: "get",
    path: "/auth/options",
    summary: "The ways in that this server offers",
    access: "public",
    reply: SignInOptions,
  },
  async ({ env }) => ({ sign_up: (await readServiceSettings(env)).sign_up, sso: ssoName(env) }),
);

const signOut = route(
  {
    method: "post",
    path: "/auth/sign-out",
    summary: "End this browser's session",
    access: "viewer",
    whileSuspended: true,
  },
  async (c) => {
    await c.tenant.endSession(c.actor, c.credential.id);
    return new Response(null, { status: 204, headers: sessionCookie(c, undefined) });
  },
);

export async function signInLinkFor(c: OpenContext, actor: Actor, makerId?: string): Promise<SignInLink> {
  const { token, expiresAt } = await tenantStub(c.env, actor.tenantId).issueLink(actor, makerId);
  return { url: publicUrl(c, `/auth/link?token=${token}`), expires_at: expiresAt };
}

const createLink = route(
  {
    method: "post",
    path: "/auth/links",
    summary: "Make a single-use link that signs you in",
    access: "viewer",
    reply: SignInLink,
  },
  (c) => {
    requireUnrestricted(c);
    return signInLinkFor(c, c.actor, c.credential.id);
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
  async (c) => {
    // Link checkers and previews ask with HEAD, and must not use the link up.
    if (c.request.method === "HEAD") return new Response(null);
    const { token } = c.query;
    const tenantId = tenantIdOf("link", token);
    const session =
      tenantId && (await tenantStub(c.env, tenantId).redeemLink(digest(token)).catch(ignoreMissingTenant));
    return session ? redirect("/app/", sessionCookie(c, session.token)) : redirect("/app/sign-in?error=link");
  },
);

export function signIn(features: Feature[]): Feature {
  return {
    name: "Sign-in",
    routes: [
      options,
      signOut,
      createLink,
      followLink,
      ...passwordRoutes,
      ...teamRoutes(features),
      ...singleSignOnRoutes,
    ],
  };
}
