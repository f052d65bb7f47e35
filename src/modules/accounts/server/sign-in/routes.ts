import { requireUnrestricted } from "../../../../core/http/authenticate.ts";
import { redirect, sessionCookie } from "../../../../core/http/cookies.ts";
import { implement } from "../../../../core/http/route.ts";
import { digest } from "../../../../core/platform/secrets.ts";
import { ignoreMissingTenant, tenantStub } from "../../../../core/tenants/object.ts";
import { readServiceSettings } from "../../../../core/tenants/service-settings.ts";
import { tenantIdOf } from "../../../../core/tenants/tokens.ts";
import { SESSION_ROUTES } from "../../contract/sign-in-routes.ts";
import { signInLinkFor } from "./link.ts";
import { ssoName } from "./single-sign-on.ts";

export const sessionRoutes = implement(SESSION_ROUTES, {
  getSignInOptions: async ({ env }) => ({
    sign_up: (await readServiceSettings(env)).sign_up,
    sso: ssoName(env),
  }),

  signOut: async (c) => {
    await c.tenant.endSession(c.actor, c.credential.id);
    return new Response(null, { status: 204, headers: sessionCookie(c, undefined) });
  },

  createSignInLink: (c) => {
    requireUnrestricted(c);
    return signInLinkFor(c, c.actor, c.credential.id);
  },

  followSignInLink: async (c) => {
    // Link checkers and previews ask with HEAD, and must not use the link up.
    if (c.request.method === "HEAD") return new Response(null);
    const { token } = c.query;
    const tenantId = tenantIdOf("link", token);
    const session =
      tenantId && (await tenantStub(c.env, tenantId).redeemLink(digest(token)).catch(ignoreMissingTenant));
    return session ? redirect("/app/", sessionCookie(c, session.token)) : redirect("/app/sign-in?error=link");
  },
});
