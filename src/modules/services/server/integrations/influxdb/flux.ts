// Flux answers in CSV, with a header for each table and, if asked, annotation lines that start with `#`.

import Papa from "papaparse";
import { parseJson } from "../../../../../core/platform/json.ts";
import type { JsonObject } from "../../../../../shared/common.ts";

export const FLUX_PATH = "/api/v2/query";

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

/** With no `#datatype` line, only Flux's own columns are taken for numbers, so that a tag such as 007 stays text. */
function typed(cell: string, name: string, type: string | undefined): unknown {
  if (cell === "") return null;
  const isNumber = type
    ? ["double", "long", "unsignedLong"].includes(type)
    : name === "_value" || name === "table";
  if (isNumber && NUMBER.test(cell)) return (parseJson(`[${cell}]`) as unknown[])[0];
  if (type === "double") return null;
  return type === "boolean" ? cell === "true" : cell;
}

export function fluxRecords(text: string): JsonObject[] {
  const records: JsonObject[] = [];
  let table: { annotations: Map<string, string[]>; header?: string[] } = { annotations: new Map() };
  for (const [mark = "", ...cells] of Papa.parse<string[]>(text, { delimiter: "," }).data) {
    const isAnnotation = mark.startsWith("#");
    // A blank line ends a table, and so do the annotations of the next.
    if (cells.length === 0 || (isAnnotation && table.header)) table = { annotations: new Map() };
    if (cells.length === 0) continue;
    const { annotations, header } = table;
    if (isAnnotation) annotations.set(mark, cells);
    else if (!header) table.header = cells;
    else {
      const cellAt = (at: number): string => cells[at] || (annotations.get("#default")?.[at] ?? "");
      records.push(
        Object.fromEntries(
          header.map((name, at) => [name, typed(cellAt(at), name, annotations.get("#datatype")?.[at])]),
        ),
      );
    }
  }
  return records;
}

/** An error that comes after the status has been sent is a last table of its own. */
export function fluxError(text: string): string | undefined {
  const start = text.search(/^,error,reference\r?$/m);
  return start < 0 ? undefined : String(fluxRecords(text.slice(start))[0]?.error ?? "The query failed.");
}
