import { and, eq, lt, ne } from "drizzle-orm";
import { DEFAULT_AGENT } from "../api/agents.ts";
import { hasRole, type Role } from "../api/tenants.ts";
import type { Actor } from "../platform/actor.ts";
import { newId, now } from "../platform/ids.ts";
import { digest } from "../platform/secrets.ts";
import { credentials, members } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import { readProfile, type TenantStore } from "./store.ts";
import { newToken } from "./tokens.ts";

// API keys, browser sessions and sign-in links are one thing: a token, stored hashed, that stands for a member.

export const SESSION_SECONDS = 30 * 24 * 3600;
const LINK_SECONDS = 24 * 3600;

export type SignInMethod = "password" | "link";

type Credential = typeof credentials.$inferSelect;

/** What a request learns of its caller in its one hop to the tenant object. */
export interface Caller {
  actor: Actor;
  credential: Pick<Credential, "id" | "kind" | "name">;
  /** The member's own role, which a key may fall short of. */
  memberRole: Role;
  person: { name: string | null; email: string | null };
  tenantName: string;
  activeAgent: string;
}

export interface Issued {
  id: string;
  token: string;
  expiresAt: string | null;
}

const inSeconds = (seconds: number): string => new Date(Date.now() + seconds * 1000).toISOString();

export function issue(tenant: TenantStore, fields: Omit<Credential, "id" | "hash" | "createdAt">): Issued {
  const { db } = tenant;
  const [id, token] = [newId(), newToken(fields.kind, readProfile(tenant).id)];
  db.delete(credentials)
    .where(and(ne(credentials.kind, "key"), lt(credentials.expiresAt, now())))
    .run();
  db.insert(credentials)
    .values({ ...fields, id, hash: digest(token), createdAt: now() })
    .run();
  return { id, token, expiresAt: fields.expiresAt };
}

export function callerOf(tenant: TenantStore, hash: string): Caller | undefined {
  const found = tenant.db
    .select({ credential: credentials, member: members })
    .from(credentials)
    .innerJoin(members, eq(members.userId, credentials.userId))
    .where(eq(credentials.hash, hash))
    .get();
  if (!found) return undefined;
  const { credential, member } = found;
  const { id, kind, name, expiresAt } = credential;
  if (expiresAt && expiresAt <= now()) return undefined;

  const profile = readProfile(tenant);
  const role = hasRole(member.role, credential.role) ? credential.role : member.role;
  return {
    actor: { tenantId: profile.id, userId: member.userId, role, keyId: kind === "key" ? id : undefined },
    credential: { id, kind, name },
    memberRole: member.role,
    person: { name: member.name, email: member.email },
    tenantName: profile.name,
    activeAgent: member.activeAgent ?? DEFAULT_AGENT,
  };
}

export function issueLink(tenant: TenantStore, { userId, role }: Actor): Issued {
  return issue(tenant, { kind: "link", userId, role, name: "", expiresAt: inSeconds(LINK_SECONDS) });
}

export interface Session {
  token: string;
  caller: Caller;
}

/** Gives `undefined` for a user who is not a member. */
export function startSession(tenant: TenantStore, userId: string, method: SignInMethod): Session | undefined {
  if (!tenant.db.select().from(members).where(eq(members.userId, userId)).get()) return undefined;
  // A session has no role of its own: the member's applies, whatever it becomes.
  const fields = { userId, role: "owner", name: method, expiresAt: inSeconds(SESSION_SECONDS) } as const;
  const { token } = issue(tenant, { ...fields, kind: "session" });
  enqueue(tenant, auditRecord({ userId }, "signed_in", { method }));
  const caller = callerOf(tenant, digest(token));
  return caller && { token, caller };
}

export function redeemLink(tenant: TenantStore, hash: string): Session | undefined {
  const caller = callerOf(tenant, hash);
  if (caller?.credential.kind !== "link") return undefined;
  tenant.db.delete(credentials).where(eq(credentials.id, caller.credential.id)).run();
  return startSession(tenant, caller.actor.userId, "link");
}

export function endSession(tenant: TenantStore, actor: Actor, id: string): void {
  const isSession = and(eq(credentials.id, id), eq(credentials.kind, "session"));
  const ended = tenant.db.delete(credentials).where(isSession).returning().get();
  if (ended) enqueue(tenant, auditRecord(actor, "signed_out", {}));
}

/** Ends a user's sessions and unused links, as a change of password must. */
export function endOtherSessions({ db }: TenantStore, userId: string, keptId = ""): void {
  db.delete(credentials)
    .where(and(eq(credentials.userId, userId), ne(credentials.kind, "key"), ne(credentials.id, keptId)))
    .run();
}
