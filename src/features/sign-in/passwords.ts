import { and, eq, like } from "drizzle-orm";
import { z } from "zod";
import { ApiError, notFound } from "../../api/errors.ts";
import { Credentials, PasswordReset, SignIn, SignInLink } from "../../api/sign-in.ts";
import { Email, Me } from "../../api/tenants.ts";
import { requireUnrestricted } from "../../http/authenticate.ts";
import { requireSameOrigin } from "../../http/cookies.ts";
import { type OpenContext, publicUrl, type Route, route } from "../../http/route.ts";
import { database } from "../../platform/database.ts";
import { inSeconds, newId } from "../../platform/ids.ts";
import { digest, randomSecret } from "../../platform/secrets.ts";
import type { Person } from "../../tenants/credentials.ts";
import { verification } from "../../tenants/identity-postgres-schema.ts";
import { askTenantsOf, membershipsOf, rememberTenant } from "../../tenants/memberships.ts";
import { auditRecord } from "../../tenants/records.ts";
import { describeCaller } from "../account/index.ts";
import { forgiveGuesses } from "./attempts.ts";
import { findAccount, isPasswordOf, saveAccount } from "./identity.ts";
import { enter, noTeam, requireProvenIdentity, signedIn } from "./sessions.ts";

const RESET_SECONDS = 24 * 3600;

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
    const { email, password } = c.body;
    const known = await findAccount(c, { email });
    if (!(await isPasswordOf(c, email, known, password)) || !known) {
      throw new ApiError("unauthorized", "The email or password is wrong.");
    }
    const [team] = await membershipsOf(c.env, known.person.id);
    if (!team) throw noTeam();
    return signedIn(c, await enter(c, known.person.id, team.id, "password"));
  },
);

async function tellTenants({ env }: OpenContext, person: Person, keptSessionId?: string): Promise<void> {
  await askTenantsOf(env, person.id, (tenant) => tenant.noteNewCredentials(person, keptSessionId));
}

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
    const { env, actor, body, credential } = c;
    requireUnrestricted(c);
    const known = await findAccount(c, { id: actor.userId });
    if (known?.passwordHash) {
      const isRight = await isPasswordOf(c, known.person.email, known, body.current_password ?? "");
      if (!isRight) throw new ApiError("forbidden", "The current password is wrong.");
    } else if (known?.canSignIn) requireProvenIdentity(c);

    const { id, ...person } = await saveAccount(c, actor.userId, known, body);
    await rememberTenant(env, id, actor.tenantId);
    await tellTenants(c, { id, ...person }, credential.id);
    const method = credential.method === "key" ? "key" : "password";
    return describeCaller(env, {
      ...c,
      person: { ...c.person, ...person },
      credential: { ...credential, method },
    });
  },
);

const RESET = "password-reset/";

const issueReset = route(
  {
    method: "post",
    path: "/operator/password-resets",
    summary: "Make a single-use link that sets an account's password",
    access: "operator",
    body: z.object({ email: Email }),
    reply: SignInLink,
  },
  async (c) => {
    const known = await findAccount(c, c.body);
    if (!known) throw notFound(`An account for ${c.body.email}`);
    const userId = known.person.id;
    const [token, expires_at, at] = [`sbr_${randomSecret()}`, inSeconds(RESET_SECONDS), new Date()];
    const pg = database(c.env);
    await pg.batch([
      pg
        .delete(verification)
        .where(and(eq(verification.value, userId), like(verification.identifier, `${RESET}%`))),
      pg.insert(verification).values({
        id: newId(),
        identifier: RESET + digest(token),
        value: userId,
        expiresAt: new Date(expires_at),
        createdAt: at,
        updatedAt: at,
      }),
    ]);
    await askTenantsOf(c.env, userId, async (tenant) => {
      if (await tenant.membershipOf(userId))
        await tenant.record(auditRecord({ userId }, "password_reset_issued", {}));
    });
    return { url: publicUrl(c, `/app/reset-password#${token}`), expires_at };
  },
);

const reset = route(
  {
    method: "post",
    path: "/auth/reset-password",
    summary: "Set a password by a reset link",
    access: "public",
    body: PasswordReset,
    reply: z.object({ email: z.string() }),
  },
  async (c) => {
    const { token, password } = c.body;
    const [used] = await database(c.env)
      .delete(verification)
      .where(eq(verification.identifier, RESET + digest(token)))
      .returning();
    const known = used && used.expiresAt > new Date() ? await findAccount(c, { id: used.value }) : undefined;
    if (!known)
      throw new ApiError(
        "not_found",
        "This link has been used or has expired. Ask the operator for another.",
      );
    const { id, email } = known.person;
    await tellTenants(c, await saveAccount(c, id, known, { email, password }));
    await forgiveGuesses(c, email);
    return { email };
  },
);

export const passwordRoutes: Route[] = [signIn, setCredentials, issueReset, reset];
