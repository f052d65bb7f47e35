// Finding versions of widgets, for boards and for the marketplace.

import { and, desc, eq, isNotNull, notInArray, or, type SQL, sql } from "drizzle-orm";
import type { NeonHttpDatabase } from "drizzle-orm/neon-http";
import { QueryBuilder } from "drizzle-orm/pg-core";
import { uniqBy } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { BoardData } from "../../contract/boards.ts";
import { splitType, type WidgetBuild, WidgetId } from "../../contract/custom-widgets.ts";
import type { WidgetKind } from "../../contract/widgets.ts";
import { builds, releases } from "./postgres-schema.ts";

type Versions = typeof builds | typeof releases;
type Version = Pick<typeof builds.$inferSelect, "widget_id" | "version" | "manifest" | "code">;

const KINDS_OFFERED = 20;
const QUERY_TERMS = 20;

const typeOf = ({ widget_id, version }: Pick<Version, "widget_id" | "version">): string =>
  `${widget_id}@${version}`;

const kindOf = (row: Version, source: WidgetKind["source"]): WidgetKind => ({
  type: typeOf(row),
  source,
  ...row.manifest,
});

export const buildOf = (row: Version, source: WidgetKind["source"]): WidgetBuild => ({
  ...kindOf(row, source),
  code: row.code,
});

export const takenDownIds = new QueryBuilder()
  .select({ id: releases.widget_id })
  .from(releases)
  .where(isNotNull(releases.taken_down_at));

const isAllowed = (table: Versions): SQL => notInArray(table.widget_id, takenDownIds);

const isListed = and(isNotNull(releases.listed_at), isAllowed(releases));

const isOwn = ({ db, actor }: Workspace): SQL | undefined =>
  db.own(builds, eq(builds.user_id, actor.userId), isAllowed(builds));

/** Chinese has no spaces, so each pair of its characters is a term. */
function termsOf(query: string): string[] {
  const runs = query.toLowerCase().match(/\p{Script=Han}+|[^\p{Script=Han}\p{P}\p{S}\p{Z}\p{C}]+/gu) ?? [];
  const pairsOf = (chars: string[]): string[] => chars.slice(1).map((char, at) => chars[at] + char);
  return runs
    .flatMap((run) => (/^\p{Script=Han}{3}/u.test(run) ? pairsOf([...run]) : run))
    .slice(0, QUERY_TERMS);
}

interface Search {
  query: string;
  limit: number;
  offset?: number;
  /** Puts what does not match last, instead of leaving it out. */
  keepsAll?: boolean;
}

/** The newest version of each widget, by how much of the query it matches. */
function search(
  pg: NeonHttpDatabase,
  table: Versions,
  where: SQL | undefined,
  wanted: Search,
): Promise<Version[]> {
  const { widget_id, version, manifest, code, words } = table;
  const newest = pg
    .selectDistinctOn([widget_id], { widget_id, version, manifest, code, words })
    .from(table)
    .where(where)
    .orderBy(widget_id, desc(version))
    .as("newest");
  const hits = termsOf(wanted.query).map(
    (term) => sql`(strpos(${newest.words}, ${term}) > 0)::int * ${term.length}`,
  );
  const score = hits.length > 0 ? sql`(${sql.join(hits, sql` + `)})` : undefined;
  return pg
    .select()
    .from(newest)
    .where(score && !wanted.keepsAll ? sql`${score} > 0` : undefined)
    .orderBy(...(score ? [desc(score)] : []), newest.widget_id)
    .limit(wanted.limit)
    .offset(wanted.offset ?? 0);
}

export const searchMarketplace = async (pg: NeonHttpDatabase, wanted: Search): Promise<WidgetBuild[]> =>
  (await search(pg, releases, isListed, wanted)).map((row) => buildOf(row, "marketplace"));

function named(table: Versions, type: string): SQL | undefined {
  const { id, version } = splitType(type);
  if (!WidgetId.safeParse(id).success) return sql`false`;
  return and(eq(table.widget_id, id), version === undefined ? undefined : eq(table.version, version));
}

function versions({ db }: Workspace, table: Versions, ...conditions: (SQL | undefined)[]) {
  const { widget_id, version, manifest, code } = table;
  return db.pg
    .select({ widget_id, version, manifest, code })
    .from(table)
    .where(and(...conditions))
    .orderBy(desc(version));
}

/** The actor's own widgets and the marketplace's, the best matches first. */
export async function searchCustomKinds(workspace: Workspace, query: string): Promise<WidgetKind[]> {
  const wanted = { query, limit: KINDS_OFFERED };
  const [own, listed] = await Promise.all([
    search(workspace.db.pg, builds, isOwn(workspace), { ...wanted, keepsAll: true }),
    search(workspace.db.pg, releases, isListed, wanted),
  ]);
  const kinds = [...own.map((row) => kindOf(row, "own")), ...listed.map((row) => kindOf(row, "marketplace"))];
  return uniqBy(kinds, ({ type }) => splitType(type).id);
}

/** A type with no version gives the newest. Unless it `isOnBoard` already, it must be the actor's own or listed. */
export async function findCustomKind(
  workspace: Workspace,
  type: string,
  isOnBoard: boolean,
): Promise<WidgetKind | undefined> {
  const usable = isOnBoard ? workspace.db.own(builds) : isOwn(workspace);
  const [own] = await versions(workspace, builds, named(builds, type), usable).limit(1);
  if (own) return kindOf(own, "own");
  const [released] = await versions(
    workspace,
    releases,
    named(releases, type),
    isOnBoard ? undefined : isListed,
  ).limit(1);
  return released && kindOf(released, "marketplace");
}

/** The code of each type. The caller has checked that they are on a board which the actor may see. */
export async function customCode(workspace: Workspace, types: string[]): Promise<BoardData["custom"]> {
  const among = (table: Versions, within?: SQL) =>
    versions(
      workspace,
      table,
      or(sql`false`, ...types.map((type) => named(table, type))),
      isAllowed(table),
      within,
    );
  const found = await Promise.all([among(builds, workspace.db.own(builds)), among(releases)]);
  const byType = new Map(found.flat().map((row) => [typeOf(row), { code: row.code }]));
  return Object.fromEntries(types.map((type) => [type, byType.get(type) ?? null]));
}
