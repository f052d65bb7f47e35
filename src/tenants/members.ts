import { eq } from "drizzle-orm";
import type { Actor } from "../platform/actor.ts";
import { newId, now } from "../platform/ids.ts";
import { type Caller, endOtherSessions, issue } from "./credentials.ts";
import { members, profile } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import type { TenantStore } from "./store.ts";

/** Creates the tenant and its owner unless they exist, and issues the owner a key either way. */
export function foundTenant(tenant: TenantStore, id: string, name: string): { owner: Actor; apiKey: string } {
  const { db } = tenant;
  let userId = db.select().from(members).where(eq(members.role, "owner")).get()?.userId;
  if (!userId) {
    userId = newId();
    db.insert(profile).values({ id, name, createdAt: now() }).run();
    db.insert(members).values({ userId, role: "owner", joinedAt: now() }).run();
    enqueue(tenant, auditRecord({ userId }, "tenant_created", { name }));
  }
  const { token } = issue(tenant, { kind: "key", userId, role: "owner", name: "Owner", expiresAt: null });
  return { owner: { tenantId: id, userId, role: "owner" }, apiKey: token };
}

export function setActiveAgent({ db }: TenantStore, { userId }: Actor, activeAgent: string): void {
  db.update(members).set({ activeAgent }).where(eq(members.userId, userId)).run();
}

/** Keeps a copy of a user's name and address, so that no request needs Postgres to show them. */
export function noteNewCredentials(
  tenant: TenantStore,
  userId: string,
  person: Caller["person"],
  keptId?: string,
): void {
  const updated = tenant.db.update(members).set(person).where(eq(members.userId, userId)).returning().get();
  if (!updated) return;
  endOtherSessions(tenant, userId, keptId);
  enqueue(tenant, auditRecord({ userId }, "credentials_changed", { email: person.email }));
}
