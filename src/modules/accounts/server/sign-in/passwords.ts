import { and, eq, like } from "drizzle-orm";
import { requireUnrestricted } from "../../../../core/http/authenticate.ts";
import { requireSameOrigin } from "../../../../core/http/cookies.ts";
import { implement, type MemberContext, type OpenContext, publicUrl } from "../../../../core/http/route.ts";
import { database } from "../../../../core/platform/database.ts";
import { inSeconds, newId } from "../../../../core/platform/ids.ts";
import { digest, randomSecret } from "../../../../core/platform/secrets.ts";
import { commitWithEvents } from "../../../../core/tenants/commit.ts";
import { verification } from "../../../../core/tenants/identity-postgres-schema.ts";
import { membershipsOf, rememberTenant } from "../../../../core/tenants/memberships.ts";
import { auditRecord } from "../../../../core/tenants/records.ts";
import { ApiError, notFound } from "../../../../shared/errors.ts";
import type { Credentials, ResetRequest } from "../../contract/sign-in.ts";
import { PASSWORD_ROUTES } from "../../contract/sign-in-routes.ts";
import { describeCaller } from "../me/describe.ts";
import {
  type Account,
  accountsAt,
  choosePassword,
  defaultName,
  findAccount,
  matchPassword,
  openAccount,
  passwordTaken,
  requireUnclaimed,
  saveAccount,
  signInAs,
} from "./accounts.ts";
import { resetAttempts } from "./attempts.ts";
import { noTeam, requireProvenIdentity, signedIn, startSession } from "./sessions.ts";

const RESET_SECONDS = 24 * 3600;

const tenantIdsOf = async ({ env }: OpenContext, userId: string): Promise<string[]> =>
  (await membershipsOf(env, userId)).map(({ id }) => id);

const othersAt = async (c: OpenContext, email: string, id: string): Promise<Account[]> =>
  (await accountsAt(c, email)).filter(({ person }) => person.id !== id);

/**
 * Requires the password or single sign-on. An API key or sign-in link is for one tenant, but an account opens all of
 * its tenants.
 */
async function requireAccountOwner(c: MemberContext, known: Account, changes: Credentials): Promise<void> {
  const { email = known.person.email, password, current_password } = changes;
  const isNameOnly = email === known.person.email && password === undefined;
  if (!known.passwordHash || (isNameOnly && current_password === undefined)) requireProvenIdentity(c);
  else if (!(await openAccount(c, known.person.email, [known], current_password ?? "")))
    throw new ApiError("forbidden", "The current password is wrong.", { reason: "wrong_password" });
}

/**
 * If several accounts share the address, the operator must choose one by id, so as not to hand over a stranger's
 * account.
 */
async function accountToReset(c: OpenContext, { email, user_id }: ResetRequest): Promise<string> {
  const people = (await accountsAt(c, email))
    .map(({ person }) => person)
    .filter(({ id }) => id === (user_id ?? id));
  const [only, ...others] = people;
  if (!only) throw notFound(`An account for ${email}`);
  if (others.length === 0) return only.id;
  const choices = people.map(async ({ id, name }) => {
    const teams = (await membershipsOf(c.env, id)).map((team) => `${team.name} [${team.id}]`);
    return `${id} (${name}, in ${teams.join(" and ") || "no team"})`;
  });
  const listed = (await Promise.all(choices)).join("; ");
  throw new ApiError("conflict", `Several accounts have that address. Give the user id of one: ${listed}.`);
}

const RESET = "password-reset/";

const expiredResetLink = (): ApiError =>
  new ApiError("not_found", "This link has been used or has expired. Ask the operator for another.", {
    reason: "link_expired",
  });

export const passwordRoutes = implement(PASSWORD_ROUTES, {
  signIn: async (c) => {
    requireSameOrigin(c.request);
    const { id } = await signInAs(c, c.body.email, c.body.password);
    const [team] = await membershipsOf(c.env, id);
    if (!team) throw noTeam();
    return signedIn(c, await startSession(c, id, team.id, "password"));
  },

  setCredentials: async (c) => {
    const { env, actor, body, credential } = c;
    const id = actor.userId;
    requireUnrestricted(c);
    const known = await findAccount(c, id);
    const email = body.email ?? known?.person.email;
    if (!email || !(known || body.password))
      throw new ApiError("invalid_request", "You have no account yet. Give an email address and a password.");
    if (known) await requireAccountOwner(c, known, body);

    const isNewAddress = email !== known?.person.email;
    const current = known?.passwordHash ? body.current_password : undefined;
    const isNewPassword = body.password !== undefined && body.password !== current;
    const others = await othersAt(c, email, id);
    if (isNewAddress) requireUnclaimed(others);
    const password = isNewPassword || isNewAddress ? (body.password ?? current) : undefined;
    const chosen = password ? await choosePassword(c, email, others, password) : undefined;
    if (chosen?.match) throw passwordTaken();

    const name = body.name ?? known?.person.name ?? defaultName(email);
    const person = { id, name, email, emailVerified: !isNewAddress && Boolean(known?.person.emailVerified) };
    const change = { person, password: isNewPassword ? { keptId: credential.id } : undefined };
    await saveAccount(c, change, chosen?.hash, [actor.tenantId, ...(await tenantIdsOf(c, id))]);
    await rememberTenant(env, id, actor.tenantId);
    const method = isNewPassword && credential.method !== "key" ? "password" : credential.method;
    return describeCaller(env, {
      ...c,
      person: { ...c.person, name, email, email_verified: person.emailVerified },
      credential: { ...credential, method },
    });
  },

  createPasswordReset: async (c) => {
    const userId = await accountToReset(c, c.body);
    const [token, expires_at, at] = [`sbr_${randomSecret()}`, inSeconds(RESET_SECONDS), new Date()];
    const pg = database(c.env);
    const events = (await tenantIdsOf(c, userId)).map((tenantId) => ({
      tenantId,
      record: auditRecord({ userId }, "password_reset_issued", {}),
    }));
    await commitWithEvents(c.env, events, [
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
    return { url: publicUrl(c, `/app/reset-password#${token}`), expires_at };
  },

  resetPassword: async (c) => {
    const { token, password } = c.body;
    const pg = database(c.env);
    const isLink = eq(verification.identifier, RESET + digest(token));
    const [link] = await pg.select().from(verification).where(isLink);
    const known = link && link.expiresAt > new Date() ? await findAccount(c, link.value) : undefined;
    if (!known) throw expiredResetLink();
    const { id, email } = known.person;
    // No limit is needed here, since a wrong guess at another account's password uses the link up.
    const { match, hash } = await matchPassword(await othersAt(c, email, id), password);
    if (match) throw passwordTaken();
    if ((await pg.delete(verification).where(isLink).returning()).length === 0) throw expiredResetLink();
    await saveAccount(c, { person: known.person, password: {} }, hash, await tenantIdsOf(c, id));
    await resetAttempts(c, email);
    return { email };
  },
});
