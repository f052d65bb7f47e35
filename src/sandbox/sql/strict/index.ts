// SQLite compares text by its bytes, and does arithmetic on its leading digits. So 'true' is false, 10:30 with a T
// is after 23:59 with a space, and '950 MiB' is more than '1.2 GiB'. This reads a query with SQLite's own grammar,
// finds what each value holds and how it is used, and adds the collation or the check that makes that use right.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { withOptions } from "sqlite3-parser";
import { type Cell, quoteName } from "../../../api/data.ts";
import type { Sqlite } from "../engine.ts";
import { type Attached, storedTables } from "./columns.ts";
import { editsOf } from "./edits.ts";
import { Misleading } from "./functions.ts";
import { asNumber } from "./rules.ts";
import { type Query, visitQuery } from "./selects.ts";

export type { Attached } from "./columns.ts";
export { Misleading, withFunctions } from "./functions.ts";

const { parseStmt } = withOptions({ digitSeparator: "_" });

/** The statement to run in place of `sql`, which SQLite has already accepted. It has the same columns. */
export function strictSql(
  engine: Sqlite,
  db: Database,
  attached: Attached[],
  sql: string,
  params: Record<string, Cell>,
): string {
  const parsed = parseStmt(sql, { allowTrailing: true });
  if (parsed.status !== "ok")
    throw new Misleading(`${parsed.errors[0]?.message}. Write the query another way.`);
  if (parsed.root.type !== "SelectStmt") return sql;
  const { table, declareCollations } = storedTables(engine, db, attached);
  const query: Query = { edits: editsOf(sql), params, table, casts: [], inspected: [], unnamed: [] };
  visitQuery(parsed.root.body, query);
  // A query that looks at the units, as in `CASE WHEN size LIKE '%GiB'`, means to take the digits alone.
  if (query.casts.length > 0 && !query.inspected.some(({ kind }) => kind().is === "amount"))
    query.casts.forEach(asNumber);
  declareCollations();
  if (query.edits.isEmpty()) return sql;
  for (const value of query.unnamed) value.wrap("", ` AS ${quoteName(value.sql)}`);
  return query.edits.apply();
}
