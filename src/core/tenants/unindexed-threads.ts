// Fills `thread_items` for the threads that were stored before it was kept, by reading each of them once.
import { eq, isNull, sql } from "drizzle-orm";
import pMap from "p-map";
import { threadItems, threads, unindexedThreads } from "./object-schema.ts";
import type { ItemUse } from "./records.ts";
import { readProfile, type TenantStore } from "./store.ts";
import type { ThreadAddress } from "./thread-index.ts";
import { noteItems } from "./thread-items.ts";

const THREADS_PER_STEP = 60;
const THREADS_AT_ONCE = 6;

/** Gives the items that a thread's messages refer to, and its first checkpoint's id. */
export type ReadItems = (address: ThreadAddress) => Promise<{ items: ItemUse[]; origin: string | undefined }>;

export const hasUnindexedThreads = ({ db }: TenantStore): boolean =>
  db.select().from(unindexedThreads).limit(1).get() !== undefined;

/** Nothing recorded which thread a copy was made from, but the two begin with the same checkpoint. */
function inheritFromOriginals({ db }: TenantStore): void {
  db.run(sql`
    INSERT OR IGNORE INTO ${threadItems} (threadId, itemId, grantorId, isHeld)
    SELECT copy.id, theirs.itemId, theirs.grantorId, max(theirs.isHeld AND own.isHeld)
    FROM ${unindexedThreads} AS copy
    JOIN ${unindexedThreads} AS original ON original.origin = copy.origin AND original.id <> copy.id
    JOIN ${threadItems} AS own ON own.threadId = copy.id
    JOIN ${threadItems} AS theirs ON theirs.threadId = original.id AND theirs.itemId = own.itemId
    GROUP BY copy.id, theirs.itemId, theirs.grantorId`);
}

/** Reads the next few threads. Two calls at once may read the same ones, which does no harm. */
export async function indexSomeThreads(tenant: TenantStore, readItems: ReadItems): Promise<void> {
  const { db } = tenant;
  const unread = db
    .select({ id: threads.id, incarnation: threads.incarnation, userId: threads.userId })
    .from(unindexedThreads)
    .innerJoin(threads, eq(threads.id, unindexedThreads.id))
    .where(isNull(unindexedThreads.origin))
    .limit(THREADS_PER_STEP)
    .all();
  if (unread.length === 0) {
    inheritFromOriginals(tenant);
    db.delete(unindexedThreads).run();
    return;
  }
  const tenantId = readProfile(tenant).id;
  async function index(thread: (typeof unread)[number]): Promise<void> {
    const { id, incarnation } = thread;
    const { items, origin = id } = await readItems({ tenantId, threadId: id, incarnation });
    // A temporary thread may have removed itself meanwhile.
    if (db.update(unindexedThreads).set({ origin }).where(eq(unindexedThreads.id, id)).returning().get())
      noteItems(tenant, thread, items);
  }
  await pMap(unread, index, { concurrency: THREADS_AT_ONCE });
}
