// SQLite compares text by its bytes, and does arithmetic on its leading digits. So 'true' is false, 10:30 with a T
// is after 23:59 with a space, and '950 MiB' is more than '1.2 GiB'. This reads a query with SQLite's own grammar,
// finds what each value holds and how it is used, and adds the collation or the check that makes that use right.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { withOptions } from "sqlite3-parser";
import type { Sqlite } from "../../../../../core/sandbox/sqlite/engine.ts";
import { type Cell, quoteName } from "../../../../../shared/tables.ts";
import { type Attached, storedTables } from "./columns.ts";
import { editsOf } from "./edits.ts";
import { MisleadingQuery } from "./functions.ts";
import { type Query, visitQuery } from "./selects.ts";
import { checkCasts } from "./unit-casts.ts";

export const { parseStmt } = withOptions({ digitSeparator: "_" });

/**
 * Rewrites `sql`, which SQLite has already accepted, keeping its columns. On a second try it returns undefined if no
 * filter term contains a check, since running it again could change nothing.
 */
export function strictSql(
  engine: Sqlite,
  db: Database,
  attached: Attached[],
  sql: string,
  params: Record<string, Cell>,
  isSecondTry: boolean,
): string | undefined {
  const parsed = parseStmt(sql, { allowTrailing: true });
  if (parsed.status !== "ok")
    throw new MisleadingQuery(`${parsed.errors[0]?.message}. Write the query another way.`);
  if (parsed.root.type !== "SelectStmt") return sql;
  const { table, declareCollations } = storedTables(engine, db, attached);
  const terms = isSecondTry ? [] : undefined;
  const query: Query = { edits: editsOf(sql), params, table, casts: [], searches: [], terms, unnamed: [] };
  visitQuery(parsed.root.body, query);
  checkCasts(query.casts, query.searches);
  if (query.terms?.length === 0) return undefined;
  for (const term of query.terms ?? []) term.wrap("_try_term(", ")");
  if (!isSecondTry) declareCollations();
  if (query.edits.isEmpty()) return sql;
  for (const value of query.unnamed) value.wrap("", ` AS ${quoteName(value.sql)}`);
  return query.edits.apply();
}
