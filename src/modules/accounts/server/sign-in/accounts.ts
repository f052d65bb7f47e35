import { and, eq, type SQL } from "drizzle-orm";
import { uniq } from "es-toolkit";
import type { OpenContext } from "../../../../core/http/route.ts";
import { database } from "../../../../core/platform/database.ts";
import { newId } from "../../../../core/platform/ids.ts";
import { sameSecret } from "../../../../core/platform/secrets.ts";
import { commitWithEvents } from "../../../../core/tenants/commit.ts";
import type { Person } from "../../../../core/tenants/credentials.ts";
import { account, user } from "../../../../core/tenants/identity-postgres-schema.ts";
import { askTenantsOf } from "../../../../core/tenants/memberships.ts";
import type { AccountRecord } from "../../../../core/tenants/records.ts";
import { ApiError } from "../../../../shared/errors.ts";
import type { NewAccount } from "../../contract/sign-in.ts";
import { withAttemptLimit } from "./attempts.ts";
import { hashLike } from "./password-hash.ts";

// Email addresses are not verified, so several accounts may share one. The password tells them apart.

const PASSWORD_LOGIN = "credential";

export interface Account {
  person: Person;
  /** Absent if it signs in only by single sign-on. */
  passwordHash: string | null;
}

function accountsWhere({ env }: OpenContext, condition: SQL): Promise<Account[]> {
  const { id, name, email, emailVerified } = user;
  return database(env)
    .select({ person: { id, name, email, emailVerified }, passwordHash: account.password })
    .from(user)
    .leftJoin(account, and(eq(account.userId, user.id), eq(account.providerId, PASSWORD_LOGIN)))
    .where(condition)
    .orderBy(user.createdAt);
}

export const findAccount = async (c: OpenContext, id: string): Promise<Account | undefined> =>
  (await accountsWhere(c, eq(user.id, id)))[0];

export const accountsAt = (c: OpenContext, email: string): Promise<Account[]> =>
  accountsWhere(c, eq(user.email, email));

/** The account that has this password, if any, and the password's hash with the salt that these accounts share. */
export async function matchPassword(
  accounts: Account[],
  password: string,
): Promise<{ match: Account | undefined; hash: string }> {
  const hashes = await hashLike(
    accounts.flatMap(({ passwordHash }) => passwordHash ?? []),
    password,
  );
  const match = accounts.find(({ passwordHash }) =>
    hashes.some((hash) => sameSecret(hash, passwordHash ?? "")),
  );
  return { match, hash: hashes[0] };
}

/** The account that has this password. Wrong passwords are rate-limited and audited. */
export async function openAccount(
  c: OpenContext,
  email: string,
  accounts: Account[],
  password: string,
): Promise<Account | undefined> {
  const match = await withAttemptLimit(c, email, async () => (await matchPassword(accounts, password)).match);
  if (match) return match;
  await Promise.all(
    accounts.map(({ person: { id } }) => askTenantsOf(c.env, id, (tenant) => tenant.noteWrongPassword(id))),
  );
  return undefined;
}

/**
 * Hashes a new password. If other accounts share the email address, a match would reveal their password, so it is
 * rate-limited like a sign-in.
 */
export async function choosePassword(
  c: OpenContext,
  email: string,
  others: Account[],
  password: string,
): ReturnType<typeof matchPassword> {
  if (!others.some(({ passwordHash }) => passwordHash)) return matchPassword([], password);
  let hash = "";
  const match = await withAttemptLimit(c, email, async () => {
    const found = await matchPassword(others, password);
    hash = found.hash;
    return found.match;
  });
  return { match, hash };
}

/** Throws if single sign-on has verified this email address for another account. */
export function requireUnclaimed(others: Account[]): void {
  if (others.some(({ person }) => person.emailVerified))
    throw new ApiError("conflict", "That email address belongs to an account that uses single sign-on.", {
      reason: "email_taken",
    });
}

export const passwordTaken = (): ApiError =>
  new ApiError("conflict", "Another account has that email address and password. Choose another password.", {
    reason: "email_taken",
  });

export const defaultName = (email: string): string => email.split("@")[0] ?? "";

/**
 * Creates or updates an account, and notifies these tenants in the same transaction. With no `hash`, the password is
 * unchanged.
 */
export async function saveAccount(
  { env }: OpenContext,
  change: Omit<AccountRecord, "kind">,
  hash: string | undefined,
  tenantIds: string[],
): Promise<void> {
  const { person } = change;
  const pg = database(env);
  const { id } = person;
  const [createdAt, updatedAt] = [new Date(), new Date()];
  const profile = pg
    .insert(user)
    .values({ ...person, createdAt, updatedAt })
    .onConflictDoUpdate({ target: user.id, set: { ...person, updatedAt } });
  const login = { userId: id, accountId: id, providerId: PASSWORD_LOGIN, password: hash };
  const password = [
    pg.delete(account).where(and(eq(account.userId, id), eq(account.providerId, PASSWORD_LOGIN))),
    pg.insert(account).values({ ...login, id: newId(), createdAt, updatedAt }),
  ];
  const events = uniq(tenantIds).map((tenantId) => ({
    tenantId,
    record: { kind: "account", ...change } as const,
  }));
  await commitWithEvents(env, events, [profile, ...(hash ? password : [])]);
}

/** The account with this address and password, which is made if there is none. */
export async function claimAccount(c: OpenContext, { email, password, name }: NewAccount): Promise<Person> {
  const others = await accountsAt(c, email);
  const { match, hash } = await choosePassword(c, email, others, password);
  if (match) return match.person;
  requireUnclaimed(others);
  const person = { id: newId(), email, emailVerified: false, name: name ?? defaultName(email) };
  await saveAccount(c, { person }, hash, []);
  return person;
}

export async function signInAs(c: OpenContext, email: string, password: string): Promise<Person> {
  const opened = await openAccount(c, email, await accountsAt(c, email), password);
  if (!opened)
    throw new ApiError("unauthorized", "The email or password is wrong.", { reason: "wrong_credentials" });
  return opened.person;
}
