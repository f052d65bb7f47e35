import { and, eq, or } from "drizzle-orm";
import { ApiError, notFound } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { IssuedKey, Key, NewKey } from "../../shared/members.ts";
import { hasRole } from "../../shared/tenants.ts";
import { type Actor, requireRole } from "../platform/actor.ts";
import { type Credential, issue } from "./credentials.ts";
import { capInMicros, requireManaged, spendingOf } from "./members.ts";
import { credentials } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import type { TenantStore } from "./store.ts";

const isKey = eq(credentials.kind, "key");

function keyView(
  tenant: TenantStore,
  { id, name, role, userId, createdAt, expiresAt, monthlyCap }: Credential,
): Key {
  return {
    id,
    name,
    role,
    user_id: userId,
    created_at: createdAt,
    expires_at: expiresAt,
    ...spendingOf(tenant, id, monthlyCap),
  };
}

/** An admin sees every key, and everyone else their own. */
export function listKeys(tenant: TenantStore, { userId, role }: Actor): Key[] {
  const visible = and(isKey, hasRole(role, "admin") ? undefined : eq(credentials.userId, userId));
  return tenant.db
    .select()
    .from(credentials)
    .where(visible)
    .orderBy(credentials.id)
    .all()
    .map((row) => keyView(tenant, row));
}

export function createKey(
  tenant: TenantStore,
  actor: Actor,
  { name, role = actor.role, expires_at }: NewKey,
): IssuedKey {
  const { userId } = actor;
  requireRole(actor, role);
  if (listKeys(tenant, { ...actor, role: "viewer" }).length >= LIMITS.keysPerMember) {
    throw new ApiError("conflict", `A member may have ${LIMITS.keysPerMember} keys at most. Revoke one.`, {
      reason: "limit_reached",
    });
  }
  const { token, credential } = issue(tenant, {
    kind: "key",
    userId,
    role,
    name,
    expiresAt: expires_at ?? null,
  });
  enqueue(tenant, auditRecord(actor, "key_created", { key_id: credential.id, name, role, expires_at }));
  return { ...keyView(tenant, credential), api_key: token };
}

export function issueOwnerKey(tenant: TenantStore, { userId }: Actor): string {
  const { token, credential } = issue(tenant, {
    kind: "key",
    userId,
    role: "owner",
    name: "Owner",
    expiresAt: null,
  });
  enqueue(
    tenant,
    auditRecord({}, "key_created", { key_id: credential.id, name: "Owner", role: "owner", member: userId }),
  );
  return token;
}

function requireKey(tenant: TenantStore, actor: Actor, id: string): Credential {
  const key = tenant.db
    .select()
    .from(credentials)
    .where(and(isKey, eq(credentials.id, id)))
    .get();
  const isOwn = key?.userId === actor.userId;
  if (!key || (!isOwn && !hasRole(actor.role, "admin"))) throw notFound(`Key ${id}`);
  if (!isOwn) requireManaged(tenant, actor, key.userId);
  return key;
}

export function capKey(tenant: TenantStore, actor: Actor, id: string, monthly_cap: number | null): Key {
  const key = requireKey(tenant, actor, id);
  if (id === actor.keyId)
    throw new ApiError("forbidden", "A key cannot change its own cap. Use another, or the web app.");
  const monthlyCap = capInMicros(monthly_cap);
  tenant.db.update(credentials).set({ monthlyCap }).where(eq(credentials.id, id)).run();
  enqueue(tenant, auditRecord(actor, "key_changed", { key_id: id, name: key.name, monthly_cap }));
  return keyView(tenant, { ...key, monthlyCap });
}

export function revokeKey(tenant: TenantStore, actor: Actor, id: string): void {
  const { name, userId } = requireKey(tenant, actor, id);
  tenant.db
    .delete(credentials)
    .where(or(eq(credentials.id, id), eq(credentials.madeBy, id)))
    .run();
  enqueue(tenant, auditRecord(actor, "key_revoked", { key_id: id, name, member: userId }));
}
