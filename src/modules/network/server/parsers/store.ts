import { desc, eq, getTableColumns, inArray } from "drizzle-orm";
import { chunk, omit, sumBy } from "es-toolkit";
import { storableText } from "../../../../core/platform/database.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { ApiError, notFound } from "../../../../shared/errors.ts";
import { formatBytes } from "../../../../shared/limits.ts";
import { jsonBytes } from "../../../../shared/text.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import type { Parser, ParserDraft, ParserSummary } from "../../contract/parsers.ts";
import { BUILT_IN } from "./built-in.ts";
import { ownParsers } from "./postgres-schema.ts";

const PARSERS_PER_INSERT = 200;

const WHOLE = omit(getTableColumns(ownParsers), ["tenant_id", "bytes", "position"]);
const SUMMARY = omit(WHOLE, ["templates"]);

/** Saved ones, then the latest import in the order of its index, then earlier imports. */
const PRECEDENCE = [desc(ownParsers.origin), desc(ownParsers.updated_at), ownParsers.position];

const dated = <Row extends { updated_at: Date }>(row: Row) => ({
  ...row,
  updated_at: row.updated_at.toISOString(),
});

export async function listParsers({ db }: Workspace): Promise<ParserSummary[]> {
  const own = await db.pg
    .select(SUMMARY)
    .from(ownParsers)
    .where(db.own(ownParsers))
    .orderBy(...PRECEDENCE);
  return [...own.map(dated), ...BUILT_IN.map((parser) => omit(parser, ["templates"]))];
}

export async function loadParsers({ db }: Workspace): Promise<Parser[]> {
  const own = await db.pg
    .select(WHOLE)
    .from(ownParsers)
    .where(db.own(ownParsers))
    .orderBy(...PRECEDENCE);
  return [...own.map(dated), ...BUILT_IN];
}

export async function findParser({ db }: Workspace, id: string): Promise<Parser | undefined> {
  const [own] = await db.pg
    .select(WHOLE)
    .from(ownParsers)
    .where(db.own(ownParsers, eq(ownParsers.id, id)));
  return own ? dated(own) : BUILT_IN.find((parser) => parser.id === id);
}

export async function requireParser(workspace: Workspace, id: string): Promise<Parser> {
  const parser = await findParser(workspace, id);
  if (!parser) throw notFound("The parser");
  return parser;
}

/** Stores all of them or none, each in place of any with its name and origin. `details` are for the audit log. */
export async function storeParsers(
  { db, commit }: Workspace,
  origin: "saved" | "imported",
  drafts: ParserDraft[],
  details: JsonObject,
): Promise<void> {
  const { pg } = db;
  const updated_at = new Date();
  const rows = drafts.map((draft, position) => ({
    ...draft,
    templates: draft.templates.map(({ name, text }) => ({ name, text: storableText(text) })),
    tenant_id: db.tenantId,
    id: `${origin}:${draft.name}`,
    bytes: jsonBytes(draft),
    origin,
    position,
    updated_at,
  }));
  const ids = new Set(rows.map(({ id }) => id));
  const stored = await pg
    .select({ id: ownParsers.id, bytes: ownParsers.bytes })
    .from(ownParsers)
    .where(db.own(ownParsers));
  const after = [...stored.filter(({ id }) => !ids.has(id)), ...rows];
  if (
    after.length > NETWORK_LIMITS.parsers ||
    sumBy(after, ({ bytes }) => bytes) > NETWORK_LIMITS.parserBytes
  ) {
    const limit = `${NETWORK_LIMITS.parsers.toLocaleString("en")} parsers, of ${formatBytes(NETWORK_LIMITS.parserBytes)} in all`;
    throw new ApiError("too_large", `A team can keep ${limit}. Remove some first.`);
  }
  await commit(
    { type: "parser_changed", payload: { action: origin, ...details } },
    pg.delete(ownParsers).where(db.own(ownParsers, inArray(ownParsers.id, [...ids]))),
    ...chunk(rows, PARSERS_PER_INSERT).map((some) =>
      pg.insert(ownParsers).values(some).onConflictDoNothing(),
    ),
  );
}

export async function removeParser(workspace: Workspace, id: string): Promise<void> {
  const { db } = workspace;
  if ((await requireParser(workspace, id)).origin === "builtin")
    throw new ApiError(
      "invalid_request",
      "A built-in parser cannot be removed. Save your own for its command.",
    );
  await workspace.commit(
    { type: "parser_changed", payload: { action: "removed", id } },
    db.pg.delete(ownParsers).where(db.own(ownParsers, eq(ownParsers.id, id))),
  );
}

export async function removeImported({ db, commit }: Workspace): Promise<number> {
  const imported = db.own(ownParsers, eq(ownParsers.origin, "imported"));
  const count = await db.pg.$count(ownParsers, imported);
  await commit(
    { type: "parser_changed", payload: { action: "removed_imported", count } },
    db.pg.delete(ownParsers).where(imported),
  );
  return count;
}
