import { and, eq, gt, lte } from "drizzle-orm";
import { ApiError, notFound } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Invitation, InvitationPreview, NewInvitation } from "../../shared/members.ts";
import { hasRole } from "../../shared/tenants.ts";
import { type Actor, requireRole } from "../platform/actor.ts";
import { inSeconds, newId, now } from "../platform/ids.ts";
import { digest } from "../platform/secrets.ts";
import type { Person } from "./credentials.ts";
import { findMember } from "./members.ts";
import { formerMembers, invitations, members } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import { readProfile, requireOpen, type TenantStore } from "./store.ts";
import { newToken } from "./tokens.ts";

const INVITATION_SECONDS = 7 * 24 * 3600;

type Row = typeof invitations.$inferSelect;

const viewOf = ({ id, role, email, invitedBy, expiresAt }: Row): Invitation => ({
  id,
  role,
  email,
  invited_by: invitedBy,
  expires_at: expiresAt,
});

export const deadInvitation = (): ApiError =>
  new ApiError("not_found", "This invitation has been used or withdrawn, or has expired. Ask for another.", {
    reason: "link_expired",
  });

export function listInvitations({ db }: TenantStore): Invitation[] {
  return db
    .select()
    .from(invitations)
    .where(gt(invitations.expiresAt, now()))
    .orderBy(invitations.id)
    .all()
    .map(viewOf);
}

export function invite(
  tenant: TenantStore,
  actor: Actor,
  { role, email }: NewInvitation,
): Invitation & { token: string } {
  const { db } = tenant;
  requireRole(actor, role);
  db.delete(invitations).where(lte(invitations.expiresAt, now())).run();
  if (listInvitations(tenant).length >= LIMITS.openInvitations) {
    throw new ApiError("conflict", `A team may have ${LIMITS.openInvitations} open invitations at most.`, {
      reason: "limit_reached",
    });
  }
  const token = newToken("invitation", actor.tenantId);
  const fields = { id: newId(), hash: digest(token), role, email, invitedBy: actor.userId };
  const row = db
    .insert(invitations)
    .values({ ...fields, expiresAt: inSeconds(INVITATION_SECONDS) })
    .returning()
    .get();
  enqueue(tenant, auditRecord(actor, "member_invited", { invitation_id: row.id, role, email }));
  return { ...viewOf(row), token };
}

export function revokeInvitation(tenant: TenantStore, actor: Actor, id: string): void {
  if (!tenant.db.delete(invitations).where(eq(invitations.id, id)).returning().get())
    throw notFound(`Invitation ${id}`);
  enqueue(tenant, auditRecord(actor, "invitation_revoked", { invitation_id: id }));
}

/** An invitation is valid only while its sender still has the right to send it. */
function requireLive(tenant: TenantStore, hash: string): Row {
  const isLive = and(eq(invitations.hash, hash), gt(invitations.expiresAt, now()));
  const row = tenant.db.select().from(invitations).where(isLive).get();
  const sender = row && findMember(tenant, row.invitedBy);
  if (!row || !sender || !hasRole(sender.role, "admin") || !hasRole(sender.role, row.role))
    throw deadInvitation();
  requireOpen(readProfile(tenant));
  return row;
}

export function previewInvitation(tenant: TenantStore, hash: string): InvitationPreview {
  const { role, email } = requireLive(tenant, hash);
  return { role, for_one_address: email !== null, tenant_name: readProfile(tenant).name };
}

export function isInvited(tenant: TenantStore, hash: string, address: string): boolean {
  return (requireLive(tenant, hash).email ?? address) === address;
}

export const notInvited = (): ApiError =>
  new ApiError(
    "forbidden",
    "This invitation is for another email address. Use the one that it was sent to.",
    { reason: "other_email" },
  );

/**
 * An existing member is promoted to the invitation's role. If they have that role already, the invitation stays
 * unused.
 */
export function acceptInvitation(tenant: TenantStore, hash: string, { id: userId, ...person }: Person): void {
  const { db } = tenant;
  const { email } = person;
  const { id, role, invitedBy: invited_by } = requireLive(tenant, hash);
  if (!isInvited(tenant, hash, email)) throw notInvited();
  const member = findMember(tenant, userId);
  if (member && hasRole(member.role, role)) return;
  db.delete(invitations).where(eq(invitations.id, id)).run();
  if (member) {
    db.update(members).set({ role }).where(eq(members.userId, userId)).run();
    enqueue(tenant, auditRecord({ userId }, "member_changed", { member: userId, email, role, invited_by }));
    return;
  }
  db.delete(formerMembers).where(eq(formerMembers.userId, userId)).run();
  db.insert(members)
    .values({ userId, ...person, role, joinedAt: now() })
    .run();
  enqueue(tenant, auditRecord({ userId }, "member_joined", { email, role, invited_by }));
}
