// Fits a result's rows to a model's request. What tells least goes first, and rows go last.
import { isEqual, takeWhile } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { LIMITS } from "../../shared/limits.ts";
import { jsonBytes } from "../../shared/text.ts";
import {
  brief,
  isRecordList,
  type JsonTable,
  parseCell,
  referenceName,
  withoutColumns,
} from "../platform/records.ts";
import { boilerplateColumns, emptyColumns, fieldOf, parentOf } from "./boilerplate.ts";
import { shorten } from "./shorten.ts";
import { TRUNCATED } from "./truncate.ts";

/** A table with more columns than this was not chosen column by column. */
export const WIDE_COLUMNS = 12;

/** With fewer rows, naming a column once saves less than it costs to say so. */
const ROWS_TO_SHARE = 5;

/** Cells are cut, to each of these lengths in turn, until this many rows fit. */
const ROWS_WANTED = 50;
const CELL_CHARS = [Number.POSITIVE_INFINITY, 12_000, 8000, 4000, 2000, 1000, 500, 250, 180, 120, 90, 60];

/** For `truncated` and `next_offset`. */
const SPARE_BYTES = 200;

type Shown = JsonObject & JsonTable & { other_columns?: string[] };

export const hasRows = (result: JsonObject): result is Shown =>
  Array.isArray(result.columns) && Array.isArray(result.rows) && result.rows.every(Array.isArray);

function withoutRepeats(table: Shown): Shown {
  if (table.rows.length < ROWS_TO_SHARE) return table;
  const empty = emptyColumns(table);
  const [first = []] = table.rows;
  const same = table.columns.flatMap((name, at): [string, unknown][] =>
    table.columns.length > WIDE_COLUMNS &&
    !empty.includes(name) &&
    table.rows.every((row) => isEqual(row[at], first[at]))
      ? [[name, first[at]]]
      : [],
  );
  const rest = withoutColumns(table, [...empty, ...same.map(([name]) => name)]);
  // SQL may give two columns one name.
  if (rest.columns.length === 0 || new Set(table.columns).size < table.columns.length) return table;
  return {
    ...table,
    ...rest,
    ...(empty.length > 0 && { empty_in_these_rows: empty }),
    ...(same.length > 0 && { same_in_these_rows: shorten(Object.fromEntries(same), ROWS_WANTED, 250) }),
  };
}

function namesIn(cell: unknown): unknown {
  const value = parseCell(cell);
  const records = [value].flat();
  const areReferences =
    isRecordList(records) && records.every((record) => referenceName(Object.keys(record)));
  return areReferences ? brief(value) : cell;
}

/** Drops the boilerplate, and shows each nested record by its name. */
export function essentials(table: JsonTable): JsonTable & { other_columns: string[] } {
  const { columns } = table;
  const boilerplate = boilerplateColumns(table);
  const details = columns.filter((name) => {
    const parent = parentOf(name);
    const naming = parent && referenceName(columns.filter((each) => parentOf(each) === parent).map(fieldOf));
    return naming && naming !== fieldOf(name) && !boilerplate.includes(name);
  });
  const rest = withoutColumns(table, [...boilerplate, ...details]);
  return { columns: rest.columns, rows: rest.rows.map((row) => row.map(namesIn)), other_columns: details };
}

/** The first rows that a result has room for beside `others`. */
export function rowsThatFit<Row>(rows: Row[], others: JsonObject): Row[] {
  let room = LIMITS.toolResultBytes - SPARE_BYTES - jsonBytes({ ...others, rows: [] });
  return takeWhile(rows, (row) => {
    room -= jsonBytes(row) + 1;
    return room >= 0;
  });
}

/** Undefined if not even one row fits. */
function fitted(table: Shown): Shown | undefined {
  const wanted = Math.min(table.rows.length, ROWS_WANTED);
  let [rows, cutRows] = [table.rows, table.rows];
  for (const chars of CELL_CHARS) {
    cutRows = table.rows.map((row) =>
      row.map((cell) =>
        jsonBytes(cell ?? null) > chars
          ? shorten(typeof cell === "string" ? cell : JSON.stringify(cell), 1, chars)
          : cell,
      ),
    );
    rows = rowsThatFit(cutRows, table);
    if (rows.length >= wanted) break;
  }
  if (rows.length === 0) return undefined;
  return isEqual(rows, table.rows) ? table : { ...table, rows, truncated: TRUNCATED };
}

export function compactRows(result: Shown): JsonObject | undefined {
  if (result.rows.length === 0) return { ...result, note: result.note ?? "The list of rows is empty." };
  let table = withoutRepeats(result);
  const isTooLong = rowsThatFit(table.rows, table).length < Math.min(table.rows.length, ROWS_WANTED);
  if (isTooLong && result.columns.length > WIDE_COLUMNS) {
    const lean = essentials(table);
    const other_columns = [...lean.other_columns, ...(table.other_columns ?? [])];
    table = { ...table, ...lean, other_columns, truncated: TRUNCATED };
  } else if (isTooLong) {
    table = { ...table, rows: table.rows.map((row) => row.map(namesIn)), truncated: TRUNCATED };
  }
  const shown = fitted(table);
  if (!shown) return undefined;
  const { columns, rows, other_columns = [], ...about } = shown;
  const hasMore = !("offset" in about) && about.result_id && Number(about.row_count) > rows.length;
  return {
    ...about,
    ...(hasMore ? { next_offset: rows.length } : {}),
    ...(other_columns.length > 0 && { other_columns: other_columns.join(", ") }),
    columns,
    rows,
  };
}
