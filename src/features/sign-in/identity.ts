import type { BetterAuthPlugin } from "better-auth";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import { ApiError } from "../../api/errors.ts";
import type { NewAccount } from "../../api/sign-in.ts";
import { type OpenContext, publicUrl } from "../../http/route.ts";
import { database, isRefusedData } from "../../platform/database.ts";
import { newId } from "../../platform/ids.ts";
import { masterSecret } from "../../platform/sealing.ts";
import { digest } from "../../platform/secrets.ts";
import type { Person } from "../../tenants/credentials.ts";
import { account, session, user, verification } from "../../tenants/identity-postgres-schema.ts";
import { askTenantsOf } from "../../tenants/memberships.ts";
import { limitingGuesses } from "./attempts.ts";

// better-auth proves who someone is. The session is one that a tenant's object keeps, so that a signed-in
// browser needs no Postgres and is locked out as soon as its member is removed.

export function betterAuthFor(c: OpenContext, plugins: BetterAuthPlugin[] = []) {
  return betterAuth({
    baseURL: new URL(publicUrl(c, "/")).origin,
    basePath: "/auth",
    secret: digest(`sign-in/${masterSecret(c.env)}`),
    database: drizzleAdapter(database(c.env), {
      provider: "pg",
      schema: { user, account, session, verification },
    }),
    emailAndPassword: { enabled: true },
    // Nobody has checked that a password account's address is its holder's, so sharing one proves nothing.
    account: { accountLinking: { enabled: false }, encryptOAuthTokens: true },
    plugins,
    advanced: { database: { generateId: newId } },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
}

export interface Account {
  person: Person;
  passwordHash: string | undefined;
  /** False when making the account was cut short, since its steps are not atomic. */
  canSignIn: boolean;
}

export async function findAccount(
  c: OpenContext,
  by: { id: string } | { email: string },
): Promise<Account | undefined> {
  const store = (await betterAuthFor(c).$context).internalAdapter;
  const found = "id" in by ? await store.findUserById(by.id) : (await store.findUserByEmail(by.email))?.user;
  if (!found) return undefined;
  const logins = await store.findAccounts(found.id);
  return {
    person: { id: found.id, name: found.name, email: found.email },
    passwordHash: logins.find(({ providerId }) => providerId === "credential")?.password ?? undefined,
    canSignIn: logins.length > 0,
  };
}

export async function isPasswordOf(
  c: OpenContext,
  email: string,
  known: Account | undefined,
  given: string,
): Promise<boolean> {
  const { password } = await betterAuthFor(c).$context;
  const hash = known?.passwordHash;
  // Hashing for an unknown address too keeps the time taken from telling which addresses have accounts.
  const isRight = await limitingGuesses(c, email, () =>
    hash ? password.verify({ hash, password: given }) : password.hash(given).then(() => false),
  );
  if (known && !isRight)
    await askTenantsOf(c.env, known.person.id, (tenant) => tenant.noteWrongPassword(known.person.id));
  return isRight;
}

export const addressTaken = (): ApiError =>
  new ApiError("conflict", "That email address already has an account.");

/** Creates or updates an account. Each step looks at what is there, so a second try finishes a first. */
export async function saveAccount(
  c: OpenContext,
  id: string,
  known: Account | undefined,
  given: NewAccount,
): Promise<Person> {
  const { internalAdapter: store, password } = await betterAuthFor(c).$context;
  const { email } = given;
  const person = { id, email, name: given.name ?? known?.person.name ?? email.split("@")[0] ?? "" };
  if (email !== known?.person.email && (await store.findUserByEmail(email))) throw addressTaken();
  const hash = await password.hash(given.password);
  try {
    if (known) await store.updateUser(id, { name: person.name, email });
    else await store.createUser(person, { method: "email-password" });
  } catch (error) {
    throw isRefusedData(error) ? addressTaken() : error;
  }
  if (known?.passwordHash) await store.updatePassword(id, hash);
  else await store.linkAccount({ userId: id, accountId: id, providerId: "credential", password: hash });
  return person;
}

/** Makes an account for a new address. For one that has an account, the password must be that account's. */
export async function claimAccount(c: OpenContext, given: NewAccount): Promise<Person> {
  const known = await findAccount(c, { email: given.email });
  if (known?.canSignIn) {
    if (await isPasswordOf(c, given.email, known, given.password)) return known.person;
    throw new ApiError("conflict", "That email address already has an account, with another password.");
  }
  // A half-made account gives way under a new id, since the old id may be a member's that is not this person.
  if (known) await (await betterAuthFor(c).$context).internalAdapter.deleteUser(known.person.id);
  return saveAccount(c, newId(), undefined, given);
}
