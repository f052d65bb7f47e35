import { and, eq, lt, ne } from "drizzle-orm";
import { DEFAULT_AGENT } from "../../shared/agents.ts";
import type { Membership } from "../../shared/members.ts";
import { lesserOf, type Me, type Role } from "../../shared/tenants.ts";
import type { Catalog } from "../engine/agents.ts";
import type { Actor } from "../platform/actor.ts";
import { inSeconds, newId, now } from "../platform/ids.ts";
import { param, prepared, rowsBy } from "../platform/prepared.ts";
import { digest } from "../platform/secrets.ts";
import { findMember } from "./members.ts";
import { readNames, type TeamNames } from "./names.ts";
import { credentials, members } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { installedCatalog } from "./packages.ts";
import { auditRecord } from "./records.ts";
import { type Profile, readProfile, type TenantStore } from "./store.ts";
import { newToken } from "./tokens.ts";

// API keys, browser sessions and sign-in links are one thing: a token, stored hashed, that stands for a member.

export const SESSION_SECONDS = 30 * 24 * 3600;
const LINK_SECONDS = 24 * 3600;

export type SignInMethod = Exclude<Me["signed_in_by"], "key">;

export type Credential = typeof credentials.$inferSelect;

const credentialRows = rowsBy(credentials, credentials.id);

/** Someone with an account. */
export interface Person {
  id: string;
  name: string;
  email: string;
  emailVerified: boolean;
}

/** What a request learns of its caller from its one call to the tenant object. */
export interface Caller {
  actor: Actor;
  credential: {
    id: string;
    method: Me["signed_in_by"];
    /** A key with less than its member's role, an expiry or a cap. */
    isRestricted: boolean;
  };
  person: Pick<Me, "name" | "email" | "email_verified" | "timezone">;
  profile: Profile;
  activeAgent: string;
  /** The tenant's own agents and skills. */
  installed: Catalog;
  names: TeamNames | undefined;
}

type Fields = Pick<Credential, "kind" | "userId" | "role" | "name" | "expiresAt"> & {
  madeBy?: string | null;
};

export function issue(tenant: TenantStore, fields: Fields): { token: string; credential: Credential } {
  const { db } = tenant;
  const token = newToken(fields.kind, readProfile(tenant).id);
  db.delete(credentials)
    .where(and(ne(credentials.kind, "key"), lt(credentials.expiresAt, now())))
    .run();
  const credential = db
    .insert(credentials)
    .values({ ...fields, id: newId(), hash: digest(token), createdAt: now() })
    .returning()
    .get();
  return { token, credential };
}

/** The role that an actor from an earlier request still has. It never grows. */
export function currentRole(tenant: TenantStore, { userId, keyId, role }: Actor): Role | undefined {
  const member = findMember(tenant, userId);
  const key = keyId ? credentialRows.find(tenant, keyId) : undefined;
  const hasLostKey = keyId && (!key || (key.expiresAt && key.expiresAt <= now()));
  return member && !hasLostKey ? lesserOf(member.role, role) : undefined;
}

const aboutMember = (
  tenant: TenantStore,
  member: typeof members.$inferSelect,
): Omit<Caller, "actor" | "credential"> => ({
  person: {
    name: member.name,
    email: member.email,
    email_verified: member.emailVerified,
    timezone: member.timezone,
  },
  profile: readProfile(tenant),
  activeAgent: member.activeAgent ?? DEFAULT_AGENT,
  installed: installedCatalog(tenant),
  names: readNames(tenant),
});

const selectCaller = prepared((db) =>
  db
    .select({ credential: credentials, member: members })
    .from(credentials)
    .innerJoin(members, eq(members.userId, credentials.userId))
    .where(eq(credentials.hash, param("hash"))),
);

export function callerOf(tenant: TenantStore, hash: string): Caller | undefined {
  const found = selectCaller(tenant).get({ hash });
  if (!found) return undefined;
  const { credential, member } = found;
  const { id, name, expiresAt, monthlyCap } = credential;
  if (expiresAt && expiresAt <= now()) return undefined;

  const about = aboutMember(tenant, member);
  const isKey = credential.kind === "key";
  const role = lesserOf(member.role, credential.role);
  const isRestricted = isKey && (role !== member.role || expiresAt !== null || monthlyCap !== null);
  return {
    actor: { tenantId: about.profile.id, userId: member.userId, role, keyId: isKey ? id : undefined },
    credential: { id, method: isKey ? "key" : (name as SignInMethod), isRestricted },
    ...about,
  };
}

/** For work that an actor set up earlier. It counts as a restricted key, since the actor is not present. */
export function absentCaller(tenant: TenantStore, actor: Actor): Caller | undefined {
  const [role, member] = [currentRole(tenant, actor), findMember(tenant, actor.userId)];
  if (!role || !member) return undefined;
  return {
    ...aboutMember(tenant, member),
    actor: { ...actor, role },
    credential: { id: actor.keyId ?? "", method: "key", isRestricted: true },
  };
}

export function issueLink(
  tenant: TenantStore,
  { userId, role }: Actor,
  makerId?: string,
): { token: string; expiresAt: string } {
  const expiresAt = inSeconds(LINK_SECONDS);
  const maker = makerId
    ? tenant.db.select().from(credentials).where(eq(credentials.id, makerId)).get()
    : undefined;
  const madeBy = maker?.kind === "key" ? maker.id : maker?.madeBy;
  return {
    token: issue(tenant, { kind: "link", userId, role, name: "link", expiresAt, madeBy }).token,
    expiresAt,
  };
}

export interface Session {
  token: string;
  caller: Caller;
}

/** Gives `undefined` for a user who is not a member. */
export function startSession(
  tenant: TenantStore,
  userId: string,
  method: SignInMethod,
  madeBy: string | null = null,
): Session | undefined {
  if (!findMember(tenant, userId)) return undefined;
  // A session has no role of its own: the member's applies, whatever it becomes.
  const fields = { userId, role: "owner", name: method, expiresAt: inSeconds(SESSION_SECONDS) } as const;
  const { token } = issue(tenant, { ...fields, kind: "session", madeBy });
  enqueue(tenant, auditRecord({ userId }, "signed_in", { method }));
  const caller = callerOf(tenant, digest(token));
  return caller && { token, caller };
}

export function redeemLink(tenant: TenantStore, hash: string): Session | undefined {
  const isLink = and(eq(credentials.hash, hash), eq(credentials.kind, "link"));
  const link = tenant.db.delete(credentials).where(isLink).returning().get();
  return link && String(link.expiresAt) > now()
    ? startSession(tenant, link.userId, "link", link.madeBy)
    : undefined;
}

export function endSession(tenant: TenantStore, actor: Actor, id: string): void {
  const isSession = and(eq(credentials.id, id), eq(credentials.kind, "session"));
  const ended = tenant.db.delete(credentials).where(isSession).returning().get();
  if (ended) enqueue(tenant, auditRecord(actor, "signed_out", {}));
}

export function membershipOf(tenant: TenantStore, userId: string): Membership | undefined {
  const member = findMember(tenant, userId);
  const { id, name } = readProfile(tenant);
  return member && { id, name, role: member.role };
}

export function noteWrongPassword(tenant: TenantStore, userId: string): void {
  if (findMember(tenant, userId)) enqueue(tenant, auditRecord({ userId }, "sign_in_failed", {}));
}

/** Keeps a copy of a user's name and address, so that no request needs Postgres to show them. */
function copyPerson({ db }: TenantStore, { id, ...fields }: Person): void {
  db.update(members).set(fields).where(eq(members.userId, id)).run();
}

export function notePerson(tenant: TenantStore, person: Person): void {
  const { id: userId, name, email } = person;
  const member = findMember(tenant, userId);
  if (!member) return;
  copyPerson(tenant, person);
  if (member.name !== name || member.email !== email)
    enqueue(tenant, auditRecord({ userId }, "credentials_changed", { name, email, new_password: false }));
}

/** Ends every session and unused link but the one that set the password, which now counts as signed in by it. */
export function noteNewPassword(tenant: TenantStore, person: Person, keptId = ""): void {
  const { db } = tenant;
  const { id: userId, name, email } = person;
  if (!findMember(tenant, userId)) return;
  copyPerson(tenant, person);
  const notKeys = and(eq(credentials.userId, userId), ne(credentials.kind, "key"));
  db.delete(credentials)
    .where(and(notKeys, ne(credentials.id, keptId)))
    .run();
  db.update(credentials).set({ name: "password", madeBy: null }).where(notKeys).run();
  enqueue(tenant, auditRecord({ userId }, "credentials_changed", { name, email, new_password: true }));
}
