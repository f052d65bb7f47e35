import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { z } from "zod";
import { ApiError, isApiError } from "../../api/errors.ts";
import type { Settings } from "../../api/settings.ts";
import { redirect, sessionCookie } from "../../http/cookies.ts";
import { type OpenContext, type Route, route } from "../../http/route.ts";
import { logError } from "../../platform/log.ts";
import type { Person, Session } from "../../tenants/credentials.ts";
import { membershipsOf } from "../../tenants/memberships.ts";
import { betterAuthFor } from "./identity.ts";
import { enter, foundTeam, join, requireOpenSignUp } from "./sessions.ts";

const PROVIDER_ID = "oidc";

export const ssoName = (settings: Settings): string | null =>
  settings.SIGNALBOX_OIDC_ISSUER && settings.SIGNALBOX_OIDC_CLIENT_ID
    ? (settings.SIGNALBOX_OIDC_NAME ?? "SSO")
    : null;

/** Made only for these routes, because the plugin asks the provider for its endpoints as it starts. */
function oidcAuth(c: OpenContext): ReturnType<typeof betterAuthFor> {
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
  return betterAuthFor(c, [genericOAuth({ config: [provider] })]);
}

type Failure = "sso" | "sso_email_taken" | "sso_no_team" | "sso_invitation";

const failed = (why: Failure): Response => redirect(`/app/sign-in?error=${why}`);

const start = route(
  {
    method: "get",
    path: "/auth/sso",
    summary: "Begin single sign-on",
    access: "public",
    query: z.object({
      invitation: z
        .string()
        .regex(/^\w{1,200}$/)
        .optional()
        .describe("A token to accept on the way"),
    }),
    redirects: true,
  },
  async (c) => {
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
);

async function land(c: OpenContext, person: Person, invitation: string | null): Promise<Session> {
  if (invitation) return join(c, person, invitation, "sso");
  const [team] = await membershipsOf(c.env, person.id);
  const tenantId =
    team?.id ??
    (await foundTeam(c, person, { name: person.name, credits: await requireOpenSignUp(c), seeded: [] }));
  return enter(c, person.id, tenantId, "sso");
}

const finish = route(
  {
    method: "get",
    path: `/auth/callback/${PROVIDER_ID}`,
    summary: "Where the single sign-on provider sends people back",
    access: "public",
    redirects: true,
  },
  async (c) => {
    const auth = oidcAuth(c);
    const answer = await auth.handler(c.request);
    const { searchParams } = new URL(answer.headers.get("location") ?? "", c.request.url);
    const cookie = answer.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
    const proven = await auth.api.getSession({ headers: new Headers({ cookie }) });
    if (!proven)
      return failed(searchParams.get("error") === "account_not_linked" ? "sso_email_taken" : "sso");

    await (await auth.$context).internalAdapter.deleteSession(proven.session.token);
    const { id, name, email } = proven.user;
    const invitation = searchParams.get("invitation");
    try {
      const { token } = await land(c, { id, email, name: name || email }, invitation);
      return redirect("/app/", sessionCookie(c, token));
    } catch (error) {
      if (!isApiError(error) || error.status >= 500) throw error;
      return failed(invitation ? "sso_invitation" : "sso_no_team");
    }
  },
);

export const singleSignOnRoutes: Route[] = [start, finish];
