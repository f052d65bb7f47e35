import { eq } from "drizzle-orm";
import { DEFAULT_AGENT } from "../api/agents.ts";
import { hasRole, type Role } from "../api/tenants.ts";
import type { Actor } from "../platform/actor.ts";
import { newId, now } from "../platform/ids.ts";
import { digest } from "../platform/secrets.ts";
import { newApiKey } from "./api-key.ts";
import { apiKeys, members, profile } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import { readProfile, type TenantStore } from "./store.ts";

/** What a request learns of its caller in its one hop to the tenant object. */
export interface Caller {
  actor: Actor;
  tenantName: string;
  activeAgent: string;
}

export function callerOfKey(tenant: TenantStore, keyHash: string): Caller | undefined {
  const found = tenant.db
    .select({ key: apiKeys, member: members })
    .from(apiKeys)
    .innerJoin(members, eq(members.userId, apiKeys.userId))
    .where(eq(apiKeys.hash, keyHash))
    .get();
  if (!found) return undefined;
  const { key, member } = found;
  const { id, name } = readProfile(tenant);
  const role = hasRole(member.role, key.role) ? key.role : member.role;
  return {
    actor: { tenantId: id, userId: member.userId, role, keyId: key.id },
    tenantName: name,
    activeAgent: member.activeAgent ?? DEFAULT_AGENT,
  };
}

function issueKey(tenant: TenantStore, userId: string, role: Role, name: string): string {
  const key = newApiKey(readProfile(tenant).id);
  tenant.db
    .insert(apiKeys)
    .values({ id: newId(), hash: digest(key), userId, role, name, createdAt: now() })
    .run();
  return key;
}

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
  return {
    owner: { tenantId: id, userId, role: "owner" },
    apiKey: issueKey(tenant, userId, "owner", "Owner"),
  };
}

export function setActiveAgent({ db }: TenantStore, { userId }: Actor, activeAgent: string): void {
  db.update(members).set({ activeAgent }).where(eq(members.userId, userId)).run();
}
