import { cellOf, fieldsOf, isBlank } from "../../../../core/platform/records.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import type { Cell, RowLines } from "../../../../shared/tables.ts";
import { byteLength } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";

const MAX_COLUMNS = 400;

export const columnsOf = (item: unknown): string[] => fieldsOf(item).map(([name]) => name);

export interface TableBuilder {
  /** Gives false, and adds nothing, once the handle is full. */
  add(item: unknown): boolean;
  addColumns(names: string[]): void;
  /** How many columns, from the first, it takes to include these. */
  positionAfter(names: string[]): number;
  count(): number;
  /** The columns that have a value in some row. */
  filledColumns(): string[];
  /** Whether some fields were dropped because of the limit on columns. */
  isTooWide(): boolean;
  finish(): RowLines;
}

/** Gathers JSON items as a table, with `site.name` for a nested field. Rows are kept as text, which takes far less memory. */
export function tableBuilder(maxRows: number = SERVICE_LIMITS.rowsPerRead): TableBuilder {
  const columns = new Map<string, number>();
  const rows: { json: string; width: number }[] = [];
  const filled = new Set<string>();
  let bytes = 0;
  let isTooWide = false;
  return {
    add(item) {
      const cells: Cell[] = [];
      for (const [name, value] of fieldsOf(item)) {
        if (!columns.has(name) && columns.size < MAX_COLUMNS) columns.set(name, columns.size);
        const at = columns.get(name);
        if (at === undefined) isTooWide = true;
        else cells[at] = cellOf(value);
        if (at !== undefined && !isBlank(value)) filled.add(name);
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
    filledColumns: () => [...filled],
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
