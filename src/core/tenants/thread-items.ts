// Which threads use which files and handles. That decides who else may read one, and whether it goes with a thread.
import { and, eq, inArray, ne, notExists, or, sql } from "drizzle-orm";
import type { Item } from "../platform/files.ts";
import { param, prepared } from "../platform/prepared.ts";
import { releasedItems, threadItems, threads } from "./object-schema.ts";
import type { ItemUse } from "./records.ts";
import type { TenantStore } from "./store.ts";

export type ReleasedItem = typeof releasedItems.$inferSelect;

const insertItem = prepared((db) =>
  db
    .insert(threadItems)
    .values({
      threadId: param("threadId"),
      itemId: param("itemId"),
      grantorId: param("grantorId"),
      isHeld: param("isHeld"),
    })
    .onConflictDoUpdate({
      target: [threadItems.threadId, threadItems.itemId, threadItems.grantorId],
      set: { isHeld: sql`${threadItems.isHeld} OR excluded.isHeld` },
    }),
);

/** The other users whose items this user's threads contain, as happens when a thread is copied. */
const selectGrantors = prepared((db) =>
  db
    .selectDistinct({ grantorId: threadItems.grantorId })
    .from(threadItems)
    .crossJoin(threads)
    .where(
      and(
        eq(threadItems.itemId, param("itemId")),
        eq(threadItems.isHeld, true),
        ne(threadItems.grantorId, param("userId")),
        eq(threads.id, threadItems.threadId),
        eq(threads.userId, param("userId")),
      ),
    ),
);

/** An item that the thread's owner got through a copied thread keeps that access here, even after the copy is deleted. */
export function noteItems(
  tenant: TenantStore,
  thread: { id: string; userId: string },
  items: ItemUse[],
): void {
  const { id: threadId, userId } = thread;
  for (const { itemId, isHeld } of items) {
    const inherited = isHeld ? selectGrantors(tenant).all({ itemId, userId }) : [];
    for (const { grantorId } of [{ grantorId: userId }, ...inherited])
      insertItem(tenant).run({ threadId, itemId, grantorId, isHeld });
  }
}

export function copyItems({ db }: TenantStore, sourceId: string, copyId: string): void {
  const { itemId, grantorId, isHeld } = threadItems;
  const rows = db
    .select({ threadId: sql<string>`${copyId}`.as("threadId"), itemId, grantorId, isHeld })
    .from(threadItems)
    .where(eq(threadItems.threadId, sourceId));
  db.insert(threadItems).select(rows).onConflictDoNothing().run();
}

/** Forgets what a thread uses, and gives the items that its owner put in it. */
export function dropItems({ db }: TenantStore, thread: { id: string; userId: string }): string[] {
  const rows = db.delete(threadItems).where(eq(threadItems.threadId, thread.id)).returning().all();
  return rows
    .filter(({ grantorId, isHeld }) => isHeld && grantorId === thread.userId)
    .map(({ itemId }) => itemId);
}

/** Whether its owner has put an item in a thread that the reader can open, or in one that such a thread copies. */
export function isSharedWith(
  { db }: TenantStore,
  readerId: string,
  { id, ownerId, threadId }: Item,
): boolean {
  const uses = db
    .select({ id: threadItems.threadId })
    .from(threadItems)
    .where(and(eq(threadItems.itemId, id), eq(threadItems.grantorId, ownerId), eq(threadItems.isHeld, true)));
  // The maker is checked too, since a deleted thread's id can be taken.
  const isMadeIn = threadId ? and(eq(threads.id, threadId), eq(threads.userId, ownerId)) : undefined;
  const isReadable = or(eq(threads.userId, readerId), eq(threads.shared, true));
  const found = db
    .select({ id: threads.id })
    .from(threads)
    .where(and(or(inArray(threads.id, uses), isMadeIn), isReadable));
  return found.get() !== undefined;
}

export function releaseItems({ db }: TenantStore, items: ReleasedItem[]): void {
  for (const item of items) db.insert(releasedItems).values(item).onConflictDoNothing().run();
}

/** The released items that are no longer in any thread that their owner put them in, or in a copy of one. */
export function unusedItems({ db }: TenantStore): ReleasedItem[] {
  const uses = and(
    eq(threadItems.itemId, releasedItems.id),
    eq(threadItems.grantorId, releasedItems.ownerId),
  );
  return db
    .select()
    .from(releasedItems)
    .where(notExists(db.select().from(threadItems).where(uses)))
    .all();
}

export function forgetItems({ db }: TenantStore, ids: string[]): void {
  for (const id of ids) db.delete(releasedItems).where(eq(releasedItems.id, id)).run();
}
