import { eq, inArray, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { chunk } from "es-toolkit";
import type { SavedQueries } from "../../../core/engine/toolkit.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { dialectOf } from "../../services/contract/databases.ts";
import { listServices } from "../../services/server/index.ts";
import type { BoardDocument } from "../contract/boards.ts";
import { optionsSourceOf } from "./filters.ts";
import { boards, links, revisions } from "./postgres-schema.ts";

const DOCUMENTS_AT_ONCE = 20;

/** SQL over a service's reply can join the team's tables. SQL for a database service cannot. */
const queriesIn = (
  { nodes, filters }: BoardDocument,
  hidden: string[],
  databases: string[],
): SavedQueries["queries"] =>
  [
    ...nodes.filter(({ id }) => !hidden.includes(id)).map(({ data }) => data),
    ...filters.map(optionsSourceOf),
  ].flatMap(({ sql, service } = {}) =>
    sql && !(service && databases.includes(service)) ? { sql, inputs: service ? ["source"] : [] } : [],
  );

/** The queries of every board in the team, with those of the older revisions that its links show. */
export async function savedQueries({ db, actor }: Workspace, word: string): Promise<SavedQueries[]> {
  const hasWord = (document: PgColumn): SQL => sql`strpos(lower(${document}::text), lower(${word})) > 0`;
  const all = await db.pg.select().from(boards).where(db.own(boards)).orderBy(boards.title, boards.id);
  const databases = (await listServices({ db })).filter(({ url }) => dialectOf(url)).map(({ name }) => name);
  const found: SavedQueries[] = [];
  for (const some of chunk(all, DOCUMENTS_AT_ONCE)) {
    const ids = some.map(({ id }) => id);
    const [heads, shared] = await db.pg.batch([
      db.pg
        .select({ board_id: revisions.board_id, document: revisions.document })
        .from(revisions)
        .innerJoin(
          boards,
          db.own(boards, eq(boards.id, revisions.board_id), eq(boards.revision, revisions.revision)),
        )
        .where(db.own(revisions, inArray(revisions.board_id, ids), hasWord(revisions.document))),
      db.pg
        .select({ board_id: links.board_id, document: links.document, removed: links.removed })
        .from(links)
        .where(db.own(links, inArray(links.board_id, ids), hasWord(links.document))),
    ]);
    const documents = [...heads.map((head) => ({ ...head, removed: [] })), ...shared];
    for (const { id, title, sharing, user_id } of some) {
      const queries = documents
        .filter(({ board_id }) => board_id === id)
        .flatMap(({ document, removed }) => queriesIn(document, removed, databases));
      const audience = sharing !== "private" ? "team" : user_id === actor.userId ? "actor" : "another";
      if (queries.length > 0) found.push({ id, title, audience, queries });
    }
  }
  return found;
}
