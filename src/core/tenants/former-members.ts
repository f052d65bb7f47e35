import type { FormerMember } from "../../shared/members.ts";
import { findMember } from "./members.ts";
import { formerMembers } from "./object-schema.ts";
import { readProfile, type TenantStore, updateProfile } from "./store.ts";

type Removal = Pick<typeof formerMembers.$inferSelect, "userId" | "email" | "removedAt">;

/** Gives `undefined` in a tenant whose earlier removals are still to be read from its audit log. */
export function listFormerMembers(tenant: TenantStore): FormerMember[] | undefined {
  return readProfile(tenant).knowsFormerMembers ? viewAll(tenant) : undefined;
}

export function recallFormerMembers(tenant: TenantStore, latestFirst: Removal[]): FormerMember[] {
  for (const removal of latestFirst.filter(({ userId }) => !findMember(tenant, userId)))
    tenant.db.insert(formerMembers).values(removal).onConflictDoNothing().run();
  updateProfile(tenant, { knowsFormerMembers: true });
  return viewAll(tenant);
}

function viewAll({ db }: TenantStore): FormerMember[] {
  const rows = db.select().from(formerMembers).orderBy(formerMembers.removedAt).all();
  return rows.map(({ userId, name, email, emailVerified, removedAt }) => ({
    user_id: userId,
    name,
    email,
    email_verified: emailVerified,
    removed_at: removedAt,
  }));
}
