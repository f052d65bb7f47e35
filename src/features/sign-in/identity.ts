import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { isAPIError } from "better-auth/api";
import { betterAuth } from "better-auth/minimal";
import { desc, eq } from "drizzle-orm";
import { ApiError } from "../../api/errors.ts";
import type { Credentials } from "../../api/tenants.ts";
import type { OpenContext } from "../../http/route.ts";
import { database } from "../../platform/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import { digest } from "../../platform/secrets.ts";
import { account, session, user, userTenants, verification } from "./postgres-schema.ts";

// better-auth proves who someone is. Its session is traded at once for one that a tenant's object keeps,
// so that a signed-in browser needs no Postgres and is locked out as soon as its member is removed.

export interface Person {
  id: string;
  name: string;
  email: string;
}

export function betterAuthFor({ env, request }: OpenContext) {
  if (!env.SIGNALBOX_MASTER_SECRET) throw new Error("SIGNALBOX_MASTER_SECRET is not set");
  return betterAuth({
    baseURL: new URL(request.url).origin,
    basePath: "/auth",
    secret: digest(`sign-in/${env.SIGNALBOX_MASTER_SECRET}`),
    database: drizzleAdapter(database(env), {
      provider: "pg",
      schema: { user, account, session, verification },
    }),
    emailAndPassword: { enabled: true },
    advanced: { database: { generateId: newId } },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
}

export async function checkPassword(c: OpenContext, email: string, password: string): Promise<Person> {
  const auth = betterAuthFor(c);
  try {
    const signedIn = await auth.api.signInEmail({ body: { email, password } });
    await (await auth.$context).internalAdapter.deleteSession(signedIn.token);
    return signedIn.user;
  } catch (error) {
    if (isAPIError(error) && error.statusCode < 500)
      throw new ApiError("unauthorized", "The email or password is wrong.");
    throw error;
  }
}

/**
 * Sets a user's email and password, creating the user if need be. The steps are not atomic, so each one
 * looks at what is there, and a second try finishes what a first left half done.
 */
export async function saveCredentials(c: OpenContext, id: string, given: Credentials): Promise<Person> {
  const { internalAdapter: store, password } = await betterAuthFor(c).$context;
  const [known, login] = await Promise.all([store.findUserById(id), store.findCredentialAccount(id)]);
  if (
    login?.password &&
    !(await password.verify({ hash: login.password, password: given.current_password ?? "" }))
  ) {
    throw new ApiError("forbidden", "The current password is wrong.");
  }
  const holder = await store.findUserByEmail(given.email);
  if (holder && holder.user.id !== id)
    throw new ApiError("conflict", "That email address already has an account.");

  const person = {
    id,
    email: given.email,
    name: given.name ?? known?.name ?? given.email.split("@")[0] ?? "",
  };
  const hash = await password.hash(given.password);
  if (known) await store.updateUser(id, { name: person.name, email: person.email });
  else await store.createUser(person, { method: "email-password" });
  if (login) await store.updatePassword(id, hash);
  else await store.linkAccount({ userId: id, accountId: id, providerId: "credential", password: hash });
  return person;
}

/** The tenants that a user may belong to, the last used first. */
export async function tenantIdsOf(env: Env, userId: string): Promise<string[]> {
  const rows = await database(env)
    .select()
    .from(userTenants)
    .where(eq(userTenants.user_id, userId))
    .orderBy(desc(userTenants.last_used_at));
  return rows.map(({ tenant_id }) => tenant_id);
}

export async function rememberTenant(env: Env, user_id: string, tenant_id: string): Promise<void> {
  await database(env)
    .insert(userTenants)
    .values({ user_id, tenant_id })
    .onConflictDoUpdate({
      target: [userTenants.user_id, userTenants.tenant_id],
      set: { last_used_at: new Date() },
    });
}
