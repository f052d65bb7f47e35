import { eq, sql } from "drizzle-orm";
import type { Workspace } from "../../../core/platform/workspace.ts";
import type { EntrySummary, Passage } from "../contract/knowledge.ts";
import { entries, passages } from "./postgres-schema.ts";
import { termsOf } from "./terms.ts";

const PASSAGES_PER_ENTRY = 3;

export type RankedPassage = Passage & Pick<EntrySummary, "tags" | "chars">;

/**
 * Ranks passages in the manner of BM25. Postgres's own rank knows how often a term occurs and whether it is in a
 * title, but not how rare it is, so each term's rank is weighted here by that.
 */
export async function rankPassages(
  { db }: Workspace,
  terms: string,
  limit: number,
  kind?: Passage["kind"],
): Promise<RankedPassage[]> {
  const ofKind =
    kind && sql`AND entry_id IN (SELECT id FROM ${entries} WHERE ${db.own(entries, eq(entries.kind, kind))})`;
  const { rows } = await db.pg.execute<RankedPassage>(sql`
    WITH term AS (
      SELECT lexeme::tsquery AS query, lexeme FROM unnest(to_tsvector('english', ${terms}))
    ), hit AS (
      SELECT entry_id, start, ts_rank(terms, query) AS rank, count(*) OVER (PARTITION BY lexeme) AS spread
      FROM term JOIN ${passages} ON ${db.own(passages)} AND terms @@ query ${ofKind}
    ), scored AS (
      SELECT entry_id, start,
        sum(ln(1 + (SELECT count(*) FROM ${passages} WHERE ${db.own(passages)})::float / spread) * rank ^ 0.3) AS score
      FROM hit GROUP BY entry_id, start
    ), placed AS (
      SELECT *, row_number() OVER (PARTITION BY entry_id ORDER BY score DESC, start) AS place FROM scored
    )
    SELECT id, kind, title, source, by_assistant, tags, chars, page, placed.start AS "offset", text, score
    FROM placed
    JOIN ${passages} ON ${db.own(passages)} AND ${passages.entry_id} = placed.entry_id AND ${passages.start} = placed.start
    JOIN ${entries} ON ${db.own(entries)} AND id = placed.entry_id
    WHERE place <= ${PASSAGES_PER_ENTRY}
    ORDER BY score DESC, updated_at DESC, placed.start
    LIMIT ${limit}`);
  return rows;
}

export async function searchKnowledge(
  workspace: Workspace,
  query: string,
  limit: number,
): Promise<Passage[]> {
  const rows = await rankPassages(workspace, termsOf(query, "query"), limit);
  return rows.map(({ tags, chars, ...row }) => ({
    ...row,
    text: row.text.trim(),
    score: Number(row.score.toFixed(3)),
  }));
}
