import { and, eq, ne } from "drizzle-orm";
import { toCredits, toMicros } from "../../shared/credits.ts";
import { ApiError, notFound } from "../../shared/errors.ts";
import type { Member, MemberChanges } from "../../shared/members.ts";
import { type Actor, requireRole } from "../platform/actor.ts";
import { now } from "../platform/ids.ts";
import { rowsBy } from "../platform/prepared.ts";
import { readCounter, spendOf } from "./counters.ts";
import { credentials, formerMembers, invitations, members } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import type { TenantStore } from "./store.ts";

export type MemberRow = typeof members.$inferSelect;

export const findMember = rowsBy(members, members.userId).find;

/** How a member's or a key's cap is shown. */
export const spendingOf = (tenant: TenantStore, id: string, cap: number | null) => ({
  monthly_cap: cap === null ? null : toCredits(cap),
  spent_this_month: toCredits(readCounter(tenant, spendOf(id))),
});

export const capInMicros = (credits: number | null): number | null =>
  credits === null ? null : toMicros(credits);

function memberView(
  tenant: TenantStore,
  { userId, name, email, emailVerified, role, joinedAt, monthlyCap }: MemberRow,
): Member {
  return {
    user_id: userId,
    name,
    email,
    email_verified: emailVerified,
    role,
    joined_at: joinedAt,
    ...spendingOf(tenant, userId, monthlyCap),
  };
}

export function listMembers(tenant: TenantStore): Member[] {
  return tenant.db
    .select()
    .from(members)
    .orderBy(members.joinedAt)
    .all()
    .map((row) => memberView(tenant, row));
}

/** An admin manages everyone but the owners. */
export function requireManaged(tenant: TenantStore, actor: Actor, userId: string): MemberRow {
  const member = findMember(tenant, userId);
  if (!member) throw notFound(`Member ${userId}`);
  requireRole(actor, member.role === "owner" ? "owner" : "admin");
  return member;
}

function requireAnotherOwner({ db }: TenantStore, { userId, role }: MemberRow): void {
  const another = and(eq(members.role, "owner"), ne(members.userId, userId));
  if (role !== "owner" || db.select().from(members).where(another).get()) return;
  throw new ApiError("conflict", "A team needs an owner. Make someone else an owner first.", {
    reason: "needs_owner",
  });
}

export function changeMember(
  tenant: TenantStore,
  actor: Actor,
  userId: string,
  changes: MemberChanges,
): Member {
  const member = requireManaged(tenant, actor, userId);
  const { role = member.role, monthly_cap } = changes;
  if (role === "owner") requireRole(actor, "owner");
  else requireAnotherOwner(tenant, member);

  const monthlyCap = monthly_cap === undefined ? member.monthlyCap : capInMicros(monthly_cap);
  tenant.db.update(members).set({ role, monthlyCap }).where(eq(members.userId, userId)).run();
  enqueue(tenant, auditRecord(actor, "member_changed", { member: userId, email: member.email, ...changes }));
  return memberView(tenant, { ...member, role, monthlyCap });
}

/** Their keys, sessions and invitations go with them. Their name stays, and so do their threads, as private as they were. */
export function removeMember(tenant: TenantStore, actor: Actor, userId: string): void {
  const { db } = tenant;
  const member =
    (userId === actor.userId && findMember(tenant, userId)) || requireManaged(tenant, actor, userId);
  requireAnotherOwner(tenant, member);
  db.delete(members).where(eq(members.userId, userId)).run();
  const { name, email, emailVerified } = member;
  db.insert(formerMembers).values({ userId, name, email, emailVerified, removedAt: now() }).run();
  db.delete(credentials).where(eq(credentials.userId, userId)).run();
  db.delete(invitations).where(eq(invitations.invitedBy, userId)).run();
  enqueue(tenant, auditRecord(actor, "member_removed", { member: userId, email: member.email }));
}

export function setPreferences(
  { db }: TenantStore,
  { userId }: Actor,
  changes: Partial<Pick<MemberRow, "activeAgent" | "timezone">>,
): void {
  db.update(members)
    .set({ userId, ...changes })
    .where(eq(members.userId, userId))
    .run();
}
