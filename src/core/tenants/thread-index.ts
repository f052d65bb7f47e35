import { and, eq, gt } from "drizzle-orm";
import { pickBy } from "es-toolkit";
import { type JsonObject, Metadata } from "../../shared/common.ts";
import { ApiError, notFound, parseOrRefuse } from "../../shared/errors.ts";
import { hasRole } from "../../shared/tenants.ts";
import type { Actor } from "../platform/actor.ts";
import { newId, now } from "../platform/ids.ts";
import { rowsBy } from "../platform/prepared.ts";
import { threads } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord, type ItemUse, type ThreadSummary } from "./records.ts";
import type { TenantStore } from "./store.ts";
import { copyItems, noteItems } from "./thread-items.ts";

export type ThreadEntry = typeof threads.$inferSelect;

/** Everything needed to name a thread object. */
export interface ThreadAddress {
  tenantId: string;
  threadId: string;
  incarnation: string;
}

export interface NewThreadEntry {
  id: string;
  /** New with each request, so that a retry knows the thread that it made. */
  incarnation: string;
  metadata: JsonObject;
  temporary: boolean;
  mayExist: boolean;
}

const { find, insert, update } = rowsBy(threads, threads.id);

/** For the server's own use. It does not ask whose thread it is. */
export const findThread = (tenant: TenantStore, id: string): ThreadEntry | undefined => find(tenant, id);

/** Another user's private thread looks like no thread at all. */
export function readableThread(tenant: TenantStore, actor: Actor, id: string): ThreadEntry {
  const entry = find(tenant, id);
  if (!entry || (entry.userId !== actor.userId && !entry.shared)) throw notFound(`Thread ${id}`);
  return entry;
}

/** A thread that the actor may change. */
export function getThread(tenant: TenantStore, actor: Actor, id: string): ThreadEntry {
  const entry = readableThread(tenant, actor, id);
  if (entry.userId === actor.userId) return entry;
  throw new ApiError("forbidden", "This thread is shared for reading only. Copy it to go on from here.", {
    reason: "read_only",
  });
}

/** An admin may end any sharing, since the thread's user may have left the team. */
export function shareThread(tenant: TenantStore, actor: Actor, id: string, shared: boolean): ThreadEntry {
  const entry = (!shared && hasRole(actor.role, "admin") ? readableThread : getThread)(tenant, actor, id);
  update(tenant, id, { shared });
  enqueue(tenant, auditRecord({ ...actor, threadId: id }, "thread_shared", { shared }));
  return { ...entry, shared };
}

/**
 * Who has shared a thread, if anyone. Only that user's records are shared with it, since someone else may reuse a
 * deleted thread's id.
 */
export function sharerOf(tenant: TenantStore, threadId: string): string | undefined {
  const entry = find(tenant, threadId);
  return entry?.shared ? entry.userId : undefined;
}

export function createThread(
  tenant: TenantStore,
  { userId }: Actor,
  { mayExist, ...fields }: NewThreadEntry,
): { entry: ThreadEntry; created: boolean } {
  const existing = find(tenant, fields.id);
  if (existing?.incarnation === fields.incarnation) return { entry: existing, created: true };
  if (existing?.userId === userId && mayExist) return { entry: existing, created: false };
  if (existing) throw new ApiError("conflict", `Thread ${fields.id} already exists.`);

  const at = now();
  const times = { createdAt: at, updatedAt: at, stateUpdatedAt: at };
  const entry: ThreadEntry = {
    ...fields,
    ...times,
    userId,
    shared: false,
    status: "idle",
    autoTitle: null,
    approvalId: null,
    approvalExpiresAt: null,
    textChanges: Number("title" in fields.metadata),
    textThrough: 0,
  };
  insert(tenant, entry);
  return { entry, created: true };
}

/** Makes the entry for a copy of a thread, whose owner may go on reading the original's files and handles. */
export function createCopy(tenant: TenantStore, actor: Actor, sourceId: string): ThreadEntry {
  const { metadata } = readableThread(tenant, actor, sourceId);
  const fields = { id: newId(), incarnation: newId(), metadata, temporary: false, mayExist: false };
  copyItems(tenant, sourceId, fields.id);
  return createThread(tenant, actor, fields).entry;
}

/** Finds a thread, or makes it if no one has used its id. */
export function ensureThread(tenant: TenantStore, actor: Actor, id: string, temporary: boolean): ThreadEntry {
  if (find(tenant, id)) return getThread(tenant, actor, id);
  return createThread(tenant, actor, { id, incarnation: newId(), metadata: {}, temporary, mayExist: false })
    .entry;
}

/** A subscriber may come before the command that makes its thread. */
export function threadToWatch(tenant: TenantStore, actor: Actor, id: string): ThreadEntry {
  const mayCreate = hasRole(actor.role, "member") && !find(tenant, id);
  return mayCreate ? ensureThread(tenant, actor, id, false) : readableThread(tenant, actor, id);
}

export function updateThread(tenant: TenantStore, actor: Actor, id: string, patch: JsonObject): ThreadEntry {
  const entry = getThread(tenant, actor, id);
  const changes = {
    metadata: parseOrRefuse(Metadata, { ...entry.metadata, ...patch }),
    updatedAt: now(),
    textChanges: entry.textChanges + 1,
  };
  update(tenant, id, changes);
  return { ...entry, ...changes };
}

/** The entry as it will be once the thread object's summary has arrived. A title that a person set stays. */
export function withSummary(
  entry: ThreadEntry,
  { status, binding, title, review, updatedAt }: ThreadSummary,
): ThreadEntry {
  const isRenamed = (entry.metadata.title ?? entry.autoTitle) !== entry.autoTitle;
  return {
    ...entry,
    status,
    autoTitle: title,
    approvalId: review?.id ?? null,
    approvalExpiresAt: review?.expiresAt ?? null,
    metadata: { ...entry.metadata, ...(!isRenamed && { title: title ?? undefined }), ...binding },
    updatedAt: updatedAt > entry.updatedAt ? updatedAt : entry.updatedAt,
    stateUpdatedAt: updatedAt,
  };
}

export function applySummary(tenant: TenantStore, from: ThreadAddress, summary: ThreadSummary): void {
  tenant.starting.delete(from.threadId);
  const entry = find(tenant, from.threadId);
  if (entry?.incarnation !== from.incarnation) return;
  // SQLite rewrites the index of every column that is set, changed or not.
  const changes = pickBy(withSummary(entry, summary), (value, field) => value !== entry[field]);
  update(tenant, entry.id, { ...changes, textChanges: entry.textChanges + 1 });
}

export function applyItems(tenant: TenantStore, from: ThreadAddress, items: ItemUse[]): void {
  const entry = find(tenant, from.threadId);
  if (entry?.incarnation === from.incarnation) noteItems(tenant, entry, items);
}

/** Every user's threads in order of id, for exporting or deleting the tenant. */
export function threadsAfter({ db }: TenantStore, id: string, limit: number): ThreadEntry[] {
  return db.select().from(threads).where(gt(threads.id, id)).orderBy(threads.id).limit(limit).all();
}

/** Threads with external writes that wait for a decision, in order of id. Only an admin gets other users'. */
export function threadsAwaitingApproval(
  { db }: TenantStore,
  { userId, role }: Actor,
  query: { id?: string; after?: string; limit: number },
): ThreadEntry[] {
  const waiting = and(
    gt(threads.approvalExpiresAt, now()),
    hasRole(role, "admin") ? undefined : eq(threads.userId, userId),
    query.id ? eq(threads.approvalId, query.id) : undefined,
    query.after ? gt(threads.approvalId, query.after) : undefined,
  );
  return db.select().from(threads).where(waiting).orderBy(threads.approvalId).limit(query.limit).all();
}
