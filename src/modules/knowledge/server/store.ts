import { desc, eq, lt, type SQL, sql } from "drizzle-orm";
import { chunk } from "es-toolkit";
import { isRefusedData, storableText, type TenantDatabase } from "../../../core/platform/database.ts";
import { newId } from "../../../core/platform/ids.ts";
import type { ChangeEvent, Workspace } from "../../../core/platform/workspace.ts";
import { Id, type Page, toPage } from "../../../shared/common.ts";
import { ApiError, notFound } from "../../../shared/errors.ts";
import type { Entry, EntryChanges, EntrySummary, MemoryGraph } from "../contract/knowledge.ts";
import { KNOWLEDGE_LIMITS } from "../contract/limits.ts";
import { entries, passages } from "./postgres-schema.ts";
import { passagesOf, termsOf } from "./terms.ts";

// The team's notes and documents. Everyone in the tenant can read them, and any member can edit them.

const PASSAGES_PER_INSERT = 500;

type Row = typeof entries.$inferSelect;

export type Draft = Pick<Entry, "kind" | "title" | "source" | "tags" | "text" | "by_assistant">;

const summaryOf = ({ tenant_id, updated_at, ...row }: Row): EntrySummary => ({
  ...row,
  updated_at: updated_at.toISOString(),
});

const changedMeanwhile = (): ApiError =>
  new ApiError("conflict", "Someone else has just changed this entry. Open it again, and redo your change.", {
    reason: "changed_meanwhile",
  });

const eventOf = (action: string, { id, kind, title }: Row): ChangeEvent => ({
  type: "knowledge_changed",
  payload: { action, id, kind, title },
});

/** Stores an entry and its index in one transaction. */
async function write(
  { db, actor, commit }: Workspace,
  action: string,
  id: string,
  revision: number,
  { text: given, kind, title, source, tags, by_assistant }: Draft,
): Promise<EntrySummary> {
  const text = storableText(given);
  const { pg, tenantId: tenant_id } = db;
  const row = {
    tenant_id,
    id,
    kind,
    title,
    source,
    tags,
    by_assistant,
    revision,
    chars: text.length,
    user_id: actor.userId,
    updated_at: new Date(),
  };
  const heading = termsOf([title, ...tags].join(" "), "index");
  const rows = Array.from(passagesOf(text), (passage) => ({
    ...passage,
    tenant_id,
    entry_id: id,
    revision,
    // The title and tags weigh more in the first passage than in the others.
    terms: sql`setweight(to_tsvector('english', ${heading}), ${sql.raw(passage.start === 0 ? "'A'" : "'D'")}) || to_tsvector('english', ${termsOf(passage.text, "index")})`,
  }));
  try {
    await commit(
      eventOf(action, row),
      revision === 1
        ? pg.insert(entries).values(row)
        : pg
            .update(entries)
            .set(row)
            .where(db.own(entries, eq(entries.id, id))),
      ...chunk(rows, PASSAGES_PER_INSERT).map((some) => pg.insert(passages).values(some)),
      pg.delete(passages).where(db.own(passages, eq(passages.entry_id, id), lt(passages.revision, revision))),
    );
  } catch (error) {
    throw isRefusedData(error) ? changedMeanwhile() : error;
  }
  return summaryOf(row);
}

export async function addEntry(workspace: Workspace, draft: Draft): Promise<EntrySummary> {
  const { db } = workspace;
  if ((await db.pg.$count(entries, db.own(entries))) >= KNOWLEDGE_LIMITS.knowledgeEntries) {
    throw new ApiError(
      "conflict",
      `A team may have ${KNOWLEDGE_LIMITS.knowledgeEntries} notes and documents at most. Delete some.`,
      { reason: "limit_reached" },
    );
  }
  const added = await write(workspace, draft.kind === "note" ? "added" : "imported", newId(), 1, draft);
  if (draft.kind === "note") await workspace.team.refreshNames();
  return added;
}

export async function hasNotes(db: TenantDatabase): Promise<boolean> {
  const notes = db.own(entries, eq(entries.kind, "note"));
  return (await db.pg.select({ id: entries.id }).from(entries).where(notes).limit(1)).length > 0;
}

async function findWhere({ db }: Workspace, which: SQL): Promise<Entry | undefined> {
  const [found] = await db.pg
    .select({ row: entries, text: sql<string>`string_agg(${passages.text}, '' ORDER BY ${passages.start})` })
    .from(entries)
    .innerJoin(passages, db.own(passages, eq(passages.entry_id, entries.id)))
    .where(db.own(entries, which))
    .groupBy(entries.tenant_id, entries.id);
  return found && { ...summaryOf(found.row), text: found.text };
}

export const findBySource = (workspace: Workspace, source: string): Promise<Entry | undefined> =>
  findWhere(workspace, eq(entries.source, source));

export async function requireEntry(workspace: Workspace, id: string): Promise<Entry> {
  const entry = Id.safeParse(id).success && (await findWhere(workspace, eq(entries.id, id)));
  if (!entry) throw notFound(`The note or document ${id}`);
  return entry;
}

export function changeEntry(
  workspace: Workspace,
  before: Entry,
  changes: EntryChanges & { by_assistant?: boolean },
  action: "changed" | "imported" = "changed",
): Promise<EntrySummary> {
  const {
    revision = before.revision,
    title = before.title,
    text = before.text,
    tags = before.tags,
    by_assistant = before.by_assistant && text === before.text,
  } = changes;
  if (revision !== before.revision) throw changedMeanwhile();
  if (before.kind === "note" && text.length > KNOWLEDGE_LIMITS.noteChars) {
    throw new ApiError(
      "invalid_request",
      `A note may have ${KNOWLEDGE_LIMITS.noteChars} characters at most.`,
    );
  }
  return write(workspace, action, before.id, revision + 1, { ...before, title, text, tags, by_assistant });
}

export async function deleteEntry({ db, commit, team }: Workspace, id: string): Promise<EntrySummary> {
  const which = db.own(entries, eq(entries.id, id));
  const [row] = await db.pg.select().from(entries).where(which);
  if (!row || !(await commit(eventOf("deleted", row), db.pg.delete(entries).where(which))))
    throw notFound(`The note or document ${id}`);
  if (row.kind === "note") await team.refreshNames();
  return summaryOf(row);
}

interface EntryFilter {
  kind?: Entry["kind"];
  tag?: string;
  cursor?: string;
  limit: number;
}

export async function listEntries(
  { db }: Workspace,
  { kind, tag, cursor, limit }: EntryFilter,
): Promise<Page<EntrySummary>> {
  const tagged = tag ? sql`${entries.tags} @> ${JSON.stringify([tag])}::jsonb` : undefined;
  const rows = await db.pg
    .select()
    .from(entries)
    .where(
      db.own(entries, kind && eq(entries.kind, kind), tagged, cursor ? lt(entries.id, cursor) : undefined),
    )
    .orderBy(desc(entries.id))
    .limit(limit + 1);
  return toPage(rows.map(summaryOf), limit, ({ id }) => id);
}

export async function memoryGraph(workspace: Workspace): Promise<MemoryGraph> {
  const { items } = await listEntries(workspace, { limit: KNOWLEDGE_LIMITS.knowledgeEntries });
  const tags = [...new Set(items.flatMap((entry) => entry.tags))];
  return {
    nodes: [
      ...items.map(({ id, kind, title }) => ({ id, kind, title })),
      ...tags.map((title) => ({ id: `tag:${title}`, kind: "tag" as const, title })),
    ],
    edges: items.flatMap(({ id, tags }) => tags.map((tag) => ({ source: id, target: `tag:${tag}` }))),
  };
}
