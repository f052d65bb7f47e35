// A tool's result that is too long and has no handle is saved whole, as pieces of its JSON text.

import { isEqual, sortBy, takeWhile } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { LIMITS } from "../../shared/limits.ts";
import { type RowLines, toRowLines } from "../../shared/tables.ts";
import { jsonBytes } from "../../shared/text.ts";
import { parseJson, parseJsonObject } from "./json.ts";
import { cellOf, recordsIn, tableOf } from "./records.ts";
import type { OpenResult, Results } from "./results.ts";

const PIECE_CHARS = 2000;
const COLUMNS = ["json"];

/** The fields that are cut. The smallest, up to half a result in all, are shown whole. */
export function longFields({ columns, ...result }: JsonObject): string[] {
  const sized = Object.entries(result).map(([field, value]) => ({ field, bytes: jsonBytes(value ?? null) }));
  let room = LIMITS.toolResultBytes / 2;
  const short = takeWhile(sortBy(sized, ["bytes"]), ({ bytes }) => {
    room -= bytes;
    return room >= 0;
  });
  return sized.filter((each) => !short.includes(each)).map(({ field }) => field);
}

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
  const long = longFields(result).map((field): [string, unknown] => [field, result[field]]);
  if (long.length > 1)
    return toRowLines(
      ["field", "value"],
      long.flatMap(([field, value]) => linesOf(textOf(value)).map((line) => [field, line])),
    );
  const value = long[0]?.[1] ?? result;
  const list = recordsIn(typeof value === "string" ? parseJson(value) : value);
  if (!list) return textRows(textOf(value));
  const table = tableOf(list.records);
  return toRowLines(
    table.columns,
    table.rows.map((row) => row.map(cellOf)),
  );
}

export const mayBeWhole = (columns: string[]): boolean => isEqual(columns, COLUMNS);

/** The rows, or the lines, that were too long to show. Undefined for any other handle. */
export async function unpackWhole(opened: OpenResult): Promise<RowLines | undefined> {
  if (!mayBeWhole(opened.columns)) return undefined;
  const pieces = (await new Response(await opened.lines()).text()).split("\n").filter(Boolean);
  const whole = parseJsonObject(pieces.map((line) => JSON.parse(line)[0]).join(""));
  // A query can name its column so too, but its rows do not join into one object.
  if (!whole || pieces.length < 2) return undefined;
  // A failed run printed only a start, and a tool outside may have given only a first page.
  const unproven = whole.complete === false || whole.status === "error" || "untrusted" in whole;
  return { ...rowsIn(whole), partial: whole.cut === true, unproven };
}
