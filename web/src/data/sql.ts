import type { QueryResult } from "../../../src/modules/data/contract/data.ts";
import type { Cell } from "../../../src/shared/tables.ts";
import { api } from "../lib/api.ts";

const quoted = (text: string, mark: string): string => mark + text.replaceAll(mark, mark + mark) + mark;

const literal = (cell: Cell = null): string => (typeof cell === "string" ? quoted(cell, "'") : String(cell));

export const runSql = (sql: string): Promise<QueryResult> => api.request("POST", "/sql", { body: { sql } });

/** Always quoted, since a table may be named `order`. */
const quotedTable = (table: string): string =>
  table
    .split(".")
    .map((name) => quoted(name, '"'))
    .join(".");

export const selectAll = (table: string): string => `SELECT * FROM ${quotedTable(table)}`;

export const selectDistinct = (table: string, column: string): string =>
  `SELECT DISTINCT ${quoted(column, '"')} FROM ${quotedTable(table)} ORDER BY 1`;

/** A query whose result is these rows. */
export function selectValues(columns: string[], rows: Cell[][]): string {
  const names = columns.map((name, at) => `column${at + 1} AS ${quoted(name, '"')}`);
  const values = (rows.length > 0 ? rows : [[]]).map(
    (row) => `(${columns.map((_, at) => literal(row[at]))})`,
  );
  return `SELECT ${names} FROM (VALUES ${values}) LIMIT ${rows.length}`;
}
