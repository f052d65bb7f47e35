// A merged cell has its value in its top left corner only.

import { readXml } from "../../../../core/sandbox/xml.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { DATA_LIMITS } from "../../contract/limits.ts";
import { type Copy, filledOf, isFilled, type RawCell, type Row } from "./source.ts";

export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** `C7` is column 2. */
export function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) >= 65; at++) column = column * 26 + place.charCodeAt(at) - 64;
  return column - 1;
}

const lineOf = (place: string): number => Number(place.replace(/\D/g, ""));

/** Finds the `mergeCells` element after the rows. Skipping the rows as text is several times quicker than parsing. */
function* listIn(pieces: Iterable<string>): Generator<string> {
  let [tail, hasBegun] = ["", false];
  for (const piece of pieces) {
    let text = tail + piece;
    if (!hasBegun) {
      const start = text.includes("mergeCells")
        ? text.search(/<(\w+:)?mergeCells[\s>][^>]*(?<!\/)>|<(\w+:)?mergeCells>/)
        : -1;
      hasBegun = start >= 0;
      text = text.slice(hasBegun ? start : -100);
    }
    const end = hasBegun ? text.search(/<\/(\w+:)?mergeCells/) : -1;
    if (end >= 0) return yield text.slice(0, end);
    tail = text.slice(-100);
    if (hasBegun) yield text.slice(0, -100);
  }
}

/** A sheet's merges, from the top down. */
export function mergesIn(pieces: Iterable<string>): Merge[] {
  const merges: Merge[] = [];
  const reading = readXml(listIn(pieces), {
    open(_tag, attributes) {
      const [from, to] = attributes().ref?.split(":") ?? [];
      if (from && to)
        merges.push({ top: lineOf(from), bottom: lineOf(to), left: columnOf(from), right: columnOf(to) });
    },
  });
  for (const _ of reading) {
    if (merges.length <= DATA_LIMITS.mergedCells) continue;
    throw new ApiError(
      "too_large",
      `The sheet has more than the limit of ${DATA_LIMITS.mergedCells.toLocaleString("en")} merged cells. Unmerge them, or split the sheet.`,
    );
  }
  return merges.sort((a, b) => a.top - b.top);
}

/** Gives each row the values that merged cells show in it. */
export function* withCopies(rows: Iterable<Row>, merges: Merge[]): Generator<Row> {
  let open: (Merge & { cell: RawCell })[] = [];
  let next = 0;
  for (const row of rows) {
    const { line, cells } = row;
    open = open.filter(({ bottom }) => bottom >= line);
    // A heading that is merged across the table is not copied into each column.
    const isHeading = open.length === 0 && merges[next]?.top === line && filledOf(row).length === 1;
    for (let merge = merges[next]; merge && merge.top <= line; merge = merges[++next]) {
      const cell = cells[merge.left];
      if (merge.top < line || !isFilled(cell)) continue;
      const right = isHeading ? merge.left : merge.right;
      open.push({ ...merge, right: Math.min(right, merge.left + DATA_LIMITS.tableColumns), cell });
    }
    const copies: Copy[] = [];
    for (const { top, left, right, cell } of open) {
      for (let column = top === line ? left + 1 : left; column <= right; column++) {
        // Some programs write the value into every cell of a merge.
        cells[column] = undefined;
        copies.push({ column, cell, fromLine: top });
      }
    }
    yield copies.length > 0 ? { line, cells, copies } : row;
  }
}
