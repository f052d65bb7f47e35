import { and, gt, lte, max } from "drizzle-orm";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import { change } from "./maintenance.ts";
import { checkpoints, messages } from "./object-schema.ts";
import { commit, findState, type ThreadRow, type ThreadStore, updateState } from "./store.ts";

// A copy has the checkpoint tree and its messages. Runs, the journal and any pending approval stay behind, so it
// cannot be used to answer an approval a second time.

const PAGE_BYTES = 4_000_000;

export interface Outline extends Pick<ThreadRow, "binding" | "title" | "head"> {
  checkpoints: (typeof checkpoints.$inferSelect)[];
  lastMessage: number;
}

export type MessageRow = typeof messages.$inferSelect;

export function outlineOf(thread: ThreadStore): Outline | undefined {
  const { db } = thread;
  const row = findState(thread);
  if (!row) return undefined;
  const lastMessage =
    db
      .select({ seq: max(messages.seq) })
      .from(messages)
      .get()?.seq ?? 0;
  const { binding, title, head } = row;
  return { binding, title, head, lastMessage, checkpoints: db.select().from(checkpoints).all() };
}

/** The next rows in a range, few enough to fit in one RPC reply. */
export function messagePage({ db, storage }: ThreadStore, after: number, upTo: number): MessageRow[] {
  const sizes =
    "SELECT seq, octet_length(body) + coalesce(octet_length(summary), 0) AS size FROM messages WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT 1000";
  let last = after;
  let bytes = 0;
  for (const { seq, size } of storage.sql.exec<{ seq: number; size: number }>(sizes, after, upTo).toArray()) {
    if (bytes > PAGE_BYTES) break;
    [last, bytes] = [seq, bytes + size];
  }
  return db
    .select()
    .from(messages)
    .where(and(gt(messages.seq, after), lte(messages.seq, last)))
    .orderBy(messages.seq)
    .all();
}

export function addMessages(thread: ThreadStore, rows: MessageRow[]): void {
  commit(thread, () => {
    for (const row of rows) thread.db.insert(messages).values(row).onConflictDoNothing().run();
  });
}

export function adoptOutline(thread: ThreadStore, address: ThreadAddress, outline: Outline): Promise<void> {
  const { binding, title, head } = outline;
  return change(thread, address, () => {
    for (const row of outline.checkpoints)
      thread.db.insert(checkpoints).values(row).onConflictDoNothing().run();
    updateState(thread, { binding, title, head });
  });
}
