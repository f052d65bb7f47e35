// A tool's result that is too long and has no handle is saved whole, as pieces of its JSON text.

import { isEqual, takeWhile } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { LIMITS } from "../../shared/limits.ts";
import { type RowLines, toRowLines } from "../../shared/tables.ts";
import { jsonBytes } from "../../shared/text.ts";
import { parseJson, parseJsonObject } from "./json.ts";
import { cellOf, isRecordList, tableOf } from "./records.ts";
import { heldResult, type OpenResult, type Results } from "./results.ts";

const PIECE_CHARS = 2000;
const COLUMNS = ["json"];

/** A shorter field is never cut, so the result itself shows it. */
export const UNCUT_CHARS = 200;

export function saveWhole(result: JsonObject, results: Results): Promise<string> {
  const pieces = JSON.stringify(result).match(new RegExp(`.{1,${PIECE_CHARS}}`, "gsu")) ?? [];
  const rows = pieces.map((piece) => [piece]);
  return results.save(toRowLines(COLUMNS, rows));
}

export const linesOf = (text: string): string[] => text.replace(/\r?\n$/, "").split(/\r?\n/);

/** As many of a text's lines as a handle holds. */
export function textRows(text: string): RowLines {
  const all = linesOf(text);
  let room: number = LIMITS.resultBytes;
  const kept = takeWhile(all.slice(0, LIMITS.resultRows), (line) => {
    room -= jsonBytes([line]) + 1;
    return room >= 0;
  });
  const rows = kept.map((line) => [line]);
  return { ...toRowLines(["value"], rows), rowCount: all.length };
}

const textOf = (value: unknown): string => {
  if (typeof value === "string") return value;
  return Array.isArray(value) ? value.map(cellOf).join("\n") : JSON.stringify(value, null, 1);
};

function rowsIn({ columns, ...result }: JsonObject): RowLines {
  if (Array.isArray(columns) && Array.isArray(result.rows))
    return toRowLines(
      columns.map(String),
      result.rows.map((row) => [row].flat().map(cellOf)),
    );
  const long = Object.entries(result).filter(([, value]) => jsonBytes(value) > UNCUT_CHARS);
  if (long.length > 1)
    return toRowLines(
      ["field", "value"],
      long.flatMap(([field, value]) => linesOf(textOf(value)).map((line) => [field, line])),
    );
  const value = long[0]?.[1] ?? result;
  const records = typeof value === "string" ? parseJson(value) : value;
  if (!isRecordList(records)) return textRows(textOf(value));
  const table = tableOf(records);
  return toRowLines(
    table.columns,
    table.rows.map((row) => row.map(cellOf)),
  );
}

/** Opens a handle to be worked on. A saved result becomes the rows, or the lines, that were too long to show. */
export async function openRows(results: Results, id: string): Promise<OpenResult> {
  const opened = await results.open(id);
  if (!isEqual(opened.columns, COLUMNS)) return opened;
  const pieces = (await new Response(await opened.lines()).text()).split("\n").filter(Boolean);
  const whole = parseJsonObject(pieces.map((line) => JSON.parse(line)[0]).join(""));
  // A query can name its column so too, but its rows do not join into one object.
  return whole && pieces.length > 1 ? heldResult(rowsIn(whole)) : opened;
}
