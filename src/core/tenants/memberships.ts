import { and, desc, eq, inArray, ne, notExists, sql } from "drizzle-orm";
import type { FormerMember, Membership } from "../../shared/members.ts";
import { database } from "../platform/database.ts";
import type { Env } from "../platform/env.ts";
import { user, userTenants } from "./identity-postgres-schema.ts";
import { ignoreMissingTenant, type TenantStub, tenantStub } from "./object.ts";
import { auditEvents } from "./postgres-schema.ts";

// Postgres says where to look for a user's memberships. Only the tenant's object knows whether one is still valid.

/** Asks each tenant that a user may belong to, and gives the answers with the last used tenant's first. */
export async function askTenantsOf<T>(
  env: Env,
  userId: string,
  ask: (tenant: TenantStub) => Promise<T | undefined>,
): Promise<T[]> {
  const rows = await database(env)
    .select()
    .from(userTenants)
    .where(eq(userTenants.user_id, userId))
    .orderBy(desc(userTenants.last_used_at));
  const answers = await Promise.all(
    rows.map(({ tenant_id }) => ask(tenantStub(env, tenant_id)).catch(ignoreMissingTenant)),
  );
  return answers.filter((answer) => answer !== undefined);
}

export const membershipsOf = (env: Env, userId: string): Promise<Membership[]> =>
  askTenantsOf(env, userId, (tenant) => tenant.membershipOf(userId));

export async function rememberTenant(env: Env, user_id: string, tenant_id: string): Promise<void> {
  await database(env)
    .insert(userTenants)
    .values({ user_id, tenant_id })
    .onConflictDoUpdate({
      target: [userTenants.user_id, userTenants.tenant_id],
      set: { last_used_at: sql`now()` },
    });
}

/** Also deletes the accounts that had no other tenant. */
export async function forgetTenant(env: Env, tenantId: string): Promise<void> {
  const pg = database(env);
  const here = eq(userTenants.tenant_id, tenantId);
  const elsewhere = and(eq(userTenants.user_id, user.id), ne(userTenants.tenant_id, tenantId));
  await pg.batch([
    pg
      .delete(user)
      .where(
        and(
          inArray(user.id, pg.select({ id: userTenants.user_id }).from(userTenants).where(here)),
          notExists(pg.select().from(userTenants).where(elsewhere)),
        ),
      ),
    pg.delete(userTenants).where(here),
  ]);
}

/** Deletes an account that has never been in a tenant. */
export async function forgetStranger(env: Env, userId: string): Promise<void> {
  const pg = database(env);
  const hasNoTenant = notExists(pg.select().from(userTenants).where(eq(userTenants.user_id, userId)));
  await pg.delete(user).where(and(eq(user.id, userId), hasNoTenant));
}

/** Members who were removed before the list of former members existed are read from the audit log, once. */
export async function formerMembersOf(env: Env, tenantId: string): Promise<FormerMember[]> {
  const tenant = tenantStub(env, tenantId);
  const known = await tenant.listFormerMembers();
  if (known) return known;
  await tenant.flush();
  const events = await database(env)
    .select({ payload: auditEvents.payload, timestamp: auditEvents.timestamp })
    .from(auditEvents)
    .where(and(eq(auditEvents.tenant_id, tenantId), eq(auditEvents.event_type, "member_removed")))
    .orderBy(desc(auditEvents.seq));
  return tenant.recallFormerMembers(
    events.map(({ payload, timestamp }) => ({
      userId: String(payload.member),
      email: payload.email as string | null,
      removedAt: timestamp.toISOString(),
    })),
  );
}
