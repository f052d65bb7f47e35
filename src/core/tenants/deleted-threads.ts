// A thread's deletion is one transaction here. What it left in the audit log, the bucket and elsewhere goes
// afterwards, in steps that the alarm repeats until they have all succeeded.
import { and, eq } from "drizzle-orm";
import type { Actor } from "../platform/actor.ts";
import { deletedThreads, deliveries, threads, unindexedThreads } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord, type DeletedThread } from "./records.ts";
import { readProfile, type TenantStore } from "./store.ts";
import type { ThreadAddress } from "./thread-index.ts";
import { dropItems } from "./thread-items.ts";
import { dropTexts } from "./thread-texts.ts";

/** How far the clocks of two objects may differ. A temporary thread's id is not free again so soon. */
const CLOCK_SLACK_MS = 60_000;

export interface Deletion {
  by: Actor;
  changingRuns: string[];
}

/** `deletion` is absent when a temporary thread removes itself, which erases nothing else. */
export function removeThread(tenant: TenantStore, address: ThreadAddress, deletion?: Deletion): void {
  const { db } = tenant;
  const { threadId: id, incarnation } = address;
  db.delete(deliveries).where(eq(deliveries.incarnation, incarnation)).run();
  const entry = db
    .delete(threads)
    .where(and(eq(threads.id, id), eq(threads.incarnation, incarnation)))
    .returning()
    .get();
  if (!entry) return;
  db.delete(unindexedThreads).where(eq(unindexedThreads.id, id)).run();
  dropTexts(tenant, id);
  const itemIds = dropItems(tenant, entry);
  if (!deletion) return;

  const { by: owner, changingRuns } = deletion;
  enqueue(tenant, auditRecord({ userId: owner.userId, threadId: id }, "thread_deleted", {}));
  const since = new Date(Date.parse(entry.createdAt) - CLOCK_SLACK_MS).toISOString();
  const thread = { id, owner, since, through: readProfile(tenant).chain.events, changingRuns, itemIds };
  db.insert(deletedThreads).values({ incarnation, thread }).run();
}

/** Deletes what the modules keep of each erased thread, one at a time. */
export async function cleanUpThreads(
  tenant: TenantStore,
  cleanUp: (thread: DeletedThread) => Promise<void>,
): Promise<void> {
  const { db } = tenant;
  for (const { incarnation, thread } of db
    .select()
    .from(deletedThreads)
    .where(eq(deletedThreads.isErased, true))
    .all()) {
    await cleanUp(thread);
    db.delete(deletedThreads).where(eq(deletedThreads.incarnation, incarnation)).run();
  }
}
