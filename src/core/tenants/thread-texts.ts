// The index of threads' text. A change to a thread only marks its entry. The text is fetched from the thread's object
// before a search, or by the alarm once many threads wait, so a run never pays for it.
import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import pMap from "p-map";
import { threads, threadTexts } from "./object-schema.ts";
import { fold, oneLine, piecesOf, snippetOf, trigramQuery } from "./search-text.ts";
import { readProfile, type TenantStore } from "./store.ts";
import type { ThreadAddress } from "./thread-index.ts";

const THREADS_AT_ONCE = 6;

/** The alarm waits for this many, so a search has few to catch up on, and a long chat is not read at every turn. */
const THREADS_PER_BATCH = 24;

/** What was said in a thread's current branch after a given message. */
export interface NewText {
  /** That message has left the branch, so these texts start from the beginning. */
  replacesAll: boolean;
  texts: string[];
  through: number;
  hasMore: boolean;
}

export type ReadText = (address: ThreadAddress, after: number) => Promise<NewText>;

/** With a literal, since SQLite uses a partial index only then. */
const HAS_CHANGED = sql`${threads.textChanges} > 0`;

export function dropTexts({ db }: TenantStore, threadId: string, isTitle?: boolean): void {
  const which = isTitle === undefined ? undefined : eq(threadTexts.isTitle, isTitle);
  db.delete(threadTexts)
    .where(and(eq(threadTexts.threadId, threadId), which))
    .run();
}

function addTexts({ storage }: TenantStore, threadId: string, texts: string[], isTitle: boolean): void {
  const insert = "INSERT INTO thread_texts (threadId, isTitle, folded, text) VALUES (?, ?, ?, ?)";
  for (const piece of texts.map(oneLine).flatMap(piecesOf))
    storage.sql.exec(insert, threadId, Number(isTitle), fold(piece), piece);
}

/** Takes in one thread. Two calls for the same thread must not overlap. */
async function indexThread(tenant: TenantStore, readText: ReadText, id: string): Promise<void> {
  const { db, storage } = tenant;
  const entry = db.select().from(threads).where(eq(threads.id, id)).get();
  if (!entry) return;
  const { incarnation, metadata } = entry;
  const isSame = and(eq(threads.id, id), eq(threads.incarnation, incarnation));
  /** False if the thread has been deleted meanwhile. */
  const update = (changes: { textThrough: number } | { textChanges: SQL }): boolean =>
    db.update(threads).set(changes).where(isSame).returning({ id: threads.id }).get() !== undefined;

  // Asking would make an object for a thread that has none.
  const isUnused = entry.stateUpdatedAt === entry.createdAt && entry.autoTitle === null;
  const address = { tenantId: readProfile(tenant).id, threadId: id, incarnation };
  for (let after = entry.textThrough, hasMore = !isUnused && !entry.temporary; hasMore; ) {
    const page = await readText(address, after);
    const isThere = storage.transactionSync(() => {
      if (!update({ textThrough: page.through })) return false;
      if (page.replacesAll) dropTexts(tenant, id, false);
      addTexts(tenant, id, page.texts, false);
      return true;
    });
    [after, hasMore] = [page.through, page.hasMore && isThere];
  }
  // A run adds messages without telling the index, so a busy thread stays marked.
  const takenIn = entry.status === "busy" ? 0 : entry.textChanges;
  storage.transactionSync(() => {
    if (!update({ textChanges: sql`${threads.textChanges} - ${takenIn}` })) return;
    dropTexts(tenant, id, true);
    addTexts(tenant, id, typeof metadata.title === "string" ? [metadata.title] : [], true);
  });
}

export async function indexTexts(tenant: TenantStore, readText: ReadText, ids: string[]): Promise<void> {
  // After a failure the others still finish, or the next call could overlap them.
  await pMap(ids, (id) => indexThread(tenant, readText, id), {
    concurrency: THREADS_AT_ONCE,
    stopOnError: false,
  }).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
}

const changedThreads = ({ db }: TenantStore, which: SQL, limit = Number.MAX_SAFE_INTEGER): string[] =>
  db
    .select({ id: threads.id })
    .from(threads)
    .where(and(HAS_CHANGED, which))
    .limit(limit)
    .all()
    .map(({ id }) => id);

/** What must be taken in before this user searches. */
export const changedFor = (tenant: TenantStore, userId: string): string[] =>
  changedThreads(tenant, sql`(+${threads.userId} = ${userId} OR +${threads.shared})`);

/** The alarm's next batch, which is empty until it would be full. */
export function changedBatch(tenant: TenantStore): string[] {
  const ids = changedThreads(tenant, ne(threads.status, "busy"), THREADS_PER_BATCH);
  return ids.length === THREADS_PER_BATCH ? ids : [];
}

/** Not LIKE, whose pattern a Durable Object limits to 50 bytes. */
const contains = (phrase: string): SQL => sql`instr(${threadTexts.folded}, ${fold(phrase)}) > 0`;

/** A condition on `threads`. The trigrams only spare SQLite from reading texts that cannot match. */
export function hasText(phrase: string): SQL {
  const trigrams = trigramQuery(fold(phrase));
  const candidates = sql`+${threadTexts.id} IN (SELECT rowid FROM thread_trigrams WHERE thread_trigrams MATCH ${trigrams})`;
  const matches = and(
    eq(threadTexts.threadId, threads.id),
    trigrams ? candidates : undefined,
    contains(phrase),
  );
  return sql`EXISTS (SELECT 1 FROM ${threadTexts} WHERE ${matches})`;
}

/** From the first message that has the phrase. */
export function snippetIn({ db }: TenantStore, threadId: string, phrase: string): string | undefined {
  const found = db
    .select({ text: threadTexts.text, folded: threadTexts.folded })
    .from(threadTexts)
    .where(and(eq(threadTexts.threadId, threadId), eq(threadTexts.isTitle, false), contains(phrase)))
    .orderBy(threadTexts.id)
    .limit(1)
    .get();
  return found && snippetOf(found, phrase);
}
