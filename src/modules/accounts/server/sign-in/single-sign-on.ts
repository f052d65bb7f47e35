import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { redirect, sessionCookie } from "../../../../core/http/cookies.ts";
import { implement, type OpenContext, publicUrl } from "../../../../core/http/route.ts";
import { database } from "../../../../core/platform/database.ts";
import { newId } from "../../../../core/platform/ids.ts";
import { logError } from "../../../../core/platform/log.ts";
import { masterSecret } from "../../../../core/platform/sealing.ts";
import { digest } from "../../../../core/platform/secrets.ts";
import type { Person, Session } from "../../../../core/tenants/credentials.ts";
import { account, session, user, verification } from "../../../../core/tenants/identity-postgres-schema.ts";
import { askTenantsOf, forgetStranger, membershipsOf } from "../../../../core/tenants/memberships.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import type { Settings } from "../../../../shared/settings.ts";
import { SINGLE_SIGN_ON_ROUTES } from "../../contract/sign-in-routes.ts";
import { createTeam, join, requireOpenSignUp, startSession } from "./sessions.ts";

// better-auth only authenticates. The session is stored in the tenant's object, so that a signed-in browser needs no
// Postgres, and loses access as soon as its member is removed.

const PROVIDER_ID = "oidc";

export const ssoName = (settings: Settings): string | null =>
  settings.SIGNALBOX_OIDC_ISSUER && settings.SIGNALBOX_OIDC_CLIENT_ID
    ? (settings.SIGNALBOX_OIDC_NAME ?? "SSO")
    : null;

/** Created only for these routes, because the plugin fetches the provider's discovery document when it starts. */
function oidcAuth(c: OpenContext) {
  const {
    SIGNALBOX_OIDC_ISSUER: issuer,
    SIGNALBOX_OIDC_CLIENT_ID: clientId,
    SIGNALBOX_OIDC_CLIENT_SECRET: clientSecret,
  } = c.env;
  if (!issuer || !clientId) throw new ApiError("not_found", "Single sign-on is not set up on this server.");
  const provider = {
    providerId: PROVIDER_ID,
    discoveryUrl: `${issuer.replace(/\/+$/, "")}/.well-known/openid-configuration`,
    clientId,
    clientSecret,
    authentication: clientSecret ? ("basic" as const) : undefined,
    scopes: ["openid", "email", "profile"],
    requireIdTokenVerification: true,
  };
  return betterAuth({
    baseURL: new URL(publicUrl(c, "/")).origin,
    basePath: "/auth",
    secret: digest(`sign-in/${masterSecret(c.env)}`),
    database: drizzleAdapter(database(c.env), {
      provider: "pg",
      schema: { user, account, session, verification },
    }),
    account: { accountLinking: { enabled: false }, encryptOAuthTokens: true },
    plugins: [genericOAuth({ config: [provider] })],
    advanced: { database: { generateId: newId } },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
}

type Failure = "sso" | "sso_no_team" | "sso_invitation";

const failed = (why: Failure): Response => redirect(`/app/sign-in?error=${why}`);

async function sessionFor(c: OpenContext, person: Person, invitation: string | null): Promise<Session> {
  if (invitation) return join(c, person, invitation, "sso");
  const [team] = await membershipsOf(c.env, person.id);
  const tenantId =
    team?.id ??
    (await createTeam(c, person, { name: person.name, credits: await requireOpenSignUp(c), seeded: [] }));
  return startSession(c, person.id, tenantId, "sso");
}

export const singleSignOnRoutes = implement(SINGLE_SIGN_ON_ROUTES, {
  startSingleSignOn: async (c) => {
    const auth = oidcAuth(c);
    try {
      // better-auth keeps this address with the state, and gives it back once the provider has answered.
      const callbackURL = `/app/?invitation=${c.query.invitation ?? ""}`;
      const { headers, response } = await auth.api.signInSocial({
        body: { provider: PROVIDER_ID, callbackURL },
        returnHeaders: true,
      });
      return redirect(String(response.url), headers);
    } catch (error) {
      logError("sso_unreachable", error);
      return failed("sso");
    }
  },

  finishSingleSignOn: async (c) => {
    const auth = oidcAuth(c);
    const { internalAdapter: store } = await auth.$context;
    // Accounts are matched by the provider's subject only. An account with the same email address is ignored.
    store.findUserByEmail = async () => null;
    const answer = await auth.handler(c.request);
    const { searchParams } = new URL(answer.headers.get("location") ?? "", c.request.url);
    const cookie = answer.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
    const proven = await auth.api.getSession({ headers: new Headers({ cookie }) });
    if (!proven) return failed("sso");

    await store.deleteSession(proven.session.token);
    const { id, name, email, emailVerified } = proven.user;
    const person = { id, email, emailVerified, name: name || email };
    const invitation = searchParams.get("invitation");
    try {
      await askTenantsOf(c.env, id, (tenant) => tenant.notePerson(person));
      const { token } = await sessionFor(c, person, invitation);
      return redirect(invitation ? "/app/?joined" : "/app/", sessionCookie(c, token));
    } catch (error) {
      if (!isApiError(error) || error.status >= 500) throw error;
      await forgetStranger(c.env, id);
      return failed(invitation ? "sso_invitation" : "sso_no_team");
    }
  },
});
