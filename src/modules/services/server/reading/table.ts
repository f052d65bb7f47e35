import { isPlainObject } from "es-toolkit";
import { LIMITS } from "../../../../shared/limits.ts";
import type { Cell, RowLines } from "../../../../shared/tables.ts";
import { byteLength } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";

const MAX_COLUMNS = 400;
const MAX_DEPTH = 2;

function cellOf(value: unknown): Cell {
  if (value === null || value === undefined) return null;
  return typeof value === "string" || typeof value === "number" ? value : JSON.stringify(value);
}

function* fieldsOf(value: unknown, name: string, depth: number): Generator<[string, Cell]> {
  if (!isPlainObject(value) || depth >= MAX_DEPTH) yield [name || "value", cellOf(value)];
  else
    for (const [field, inner] of Object.entries(value))
      yield* fieldsOf(inner, name ? `${name}.${field}` : field, depth + 1);
}

export const columnsOf = (item: unknown): string[] => [...fieldsOf(item, "", 0)].map(([name]) => name);

export interface TableBuilder {
  /** Gives false, and adds nothing, once the handle is full. */
  add(item: unknown): boolean;
  addColumns(names: string[]): void;
  /** How many columns, from the first, it takes to include these. */
  positionAfter(names: string[]): number;
  count(): number;
  /** Whether some fields were dropped because of the limit on columns. */
  isTooWide(): boolean;
  finish(): RowLines;
}

/** Gathers JSON items as a table, with `site.name` for a nested field. Rows are kept as text, which takes far less memory. */
export function tableBuilder(maxRows: number = SERVICE_LIMITS.rowsPerRead): TableBuilder {
  const columns = new Map<string, number>();
  const rows: { json: string; width: number }[] = [];
  let bytes = 0;
  let isTooWide = false;
  return {
    add(item) {
      const cells: Cell[] = [];
      for (const [name, cell] of fieldsOf(item, "", 0)) {
        if (!columns.has(name) && columns.size < MAX_COLUMNS) columns.set(name, columns.size);
        const at = columns.get(name);
        if (at === undefined) isTooWide = true;
        else cells[at] = cell;
      }
      const json = JSON.stringify(cells.length > 0 ? cells : [null]);
      bytes += byteLength(json);
      if (bytes > LIMITS.resultBytes || rows.length >= maxRows) return false;
      rows.push({ json, width: Math.max(cells.length, 1) });
      return true;
    },
    addColumns(names) {
      for (const name of names)
        if (!columns.has(name) && columns.size < MAX_COLUMNS) columns.set(name, columns.size);
    },
    positionAfter: (names) => Math.max(0, ...names.map((name) => (columns.get(name) ?? -1) + 1)),
    count: () => rows.length,
    isTooWide: () => isTooWide,
    finish() {
      // Pad the early rows, which lack the columns that later rows added.
      const lines = rows
        .map(({ json, width }) => `${json.slice(0, -1)}${",null".repeat(Math.max(columns.size - width, 0))}]`)
        .join("\n");
      return { columns: [...columns.keys()], lines, storedRows: rows.length, rowCount: rows.length };
    },
  };
}
