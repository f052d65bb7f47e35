// Listing and searching the thread index. Before a search by text, have the tenant's object run `indexTexts`.
import { and, asc, count, desc, eq, ne, or, type SQL, sql } from "drizzle-orm";
import { isPlainObject, uniq, uniqBy } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { ApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { ThreadFilter, ThreadSearch } from "../../shared/threads.ts";
import type { Actor } from "../platform/actor.ts";
import { threads } from "./object-schema.ts";
import { oneLine } from "./search-text.ts";
import type { TenantStore } from "./store.ts";
import type { ThreadEntry } from "./thread-index.ts";
import { hasText, snippetIn } from "./thread-texts.ts";

export type FoundThread = ThreadEntry & { snippet?: string };

/** A temporary thread that waits for a person has to be found by them. */
const IS_LISTED = or(eq(threads.temporary, false), eq(threads.status, "interrupted"));

const withSnippets = (
  tenant: TenantStore,
  entries: ThreadEntry[],
  phrase: string | undefined,
): FoundThread[] =>
  phrase ? entries.map((entry) => ({ ...entry, snippet: snippetIn(tenant, entry.id, phrase) })) : entries;

/** One condition for each value in a filter, however deeply it is nested. */
function metadataConditions(filter: JsonObject, path = "$"): SQL[] {
  return Object.entries(filter).flatMap(([key, value]) => {
    const child = `${path}.${JSON.stringify(key)}`;
    if (isPlainObject(value)) return metadataConditions(value, child);
    return [sql`${threads.metadata} -> ${child} = ${JSON.stringify(value)}`];
  });
}

function matching({ userId }: Actor, { scope, metadata, status, ids, query }: ThreadFilter): SQL | undefined {
  const fields = metadataConditions(metadata ?? {});
  if (fields.length > LIMITS.filterFields) {
    throw new ApiError(
      "invalid_request",
      `A metadata filter may have ${LIMITS.filterFields} values at most.`,
    );
  }
  return and(
    scope === "shared"
      ? and(eq(threads.shared, true), ne(threads.userId, userId))
      : eq(threads.userId, userId),
    IS_LISTED,
    status ? eq(threads.status, status) : undefined,
    ids ? sql`${threads.id} IN (SELECT value FROM json_each(${JSON.stringify(ids)}))` : undefined,
    ...fields,
    query ? hasText(oneLine(query)) : undefined,
  );
}

const SORT_COLUMNS = {
  thread_id: threads.id,
  status: threads.status,
  created_at: threads.createdAt,
  updated_at: threads.updatedAt,
  state_updated_at: threads.stateUpdatedAt,
};

export function searchThreads(tenant: TenantStore, actor: Actor, search: ThreadSearch): FoundThread[] {
  const direction = search.sort_order === "asc" ? asc : desc;
  const entries = tenant.db
    .select()
    .from(threads)
    .where(matching(actor, search))
    .orderBy(direction(SORT_COLUMNS[search.sort_by]), direction(threads.id))
    .limit(search.limit)
    .offset(search.offset)
    .all();
  return withSnippets(tenant, entries, oneLine(search.query ?? ""));
}

export function countThreads({ db }: TenantStore, actor: Actor, filter: ThreadFilter): number {
  return db.select({ total: count() }).from(threads).where(matching(actor, filter)).get()?.total ?? 0;
}

/** A model gives keywords more often than a quotation. Each costs a pass over the index. */
const MAX_WORDS = 8;

export interface AgentSearch {
  query: string;
  sharedOnly: boolean;
  /** The thread that the search is made from, which has the query in it. */
  except: string;
  limit: number;
}

/** The newest threads that the actor may read: first those with the whole query, then those with all of its words. */
export function searchReadable(tenant: TenantStore, { userId }: Actor, search: AgentSearch): FoundThread[] {
  const { sharedOnly, except, limit } = search;
  const readable = or(eq(threads.shared, true), sharedOnly ? undefined : eq(threads.userId, userId));
  function having(phrases: string[]): FoundThread[] {
    const entries = tenant.db
      .select()
      .from(threads)
      .where(and(readable, IS_LISTED, ne(threads.id, except), ...phrases.map(hasText)))
      .orderBy(desc(threads.updatedAt))
      .limit(limit)
      .all();
    return withSnippets(tenant, entries, phrases[0]);
  }
  const phrase = oneLine(search.query).trim();
  const words = uniq(phrase.split(" ")).sort((a, b) => b.length - a.length);
  const found = [
    ...having(phrase ? [phrase] : []),
    ...(words.length > 1 ? having(words.slice(0, MAX_WORDS)) : []),
  ];
  return uniqBy(found, ({ id }) => id).slice(0, limit);
}
