// A spreadsheet keeps 15 digits of a number. A database gives a longer one as text, among shorter ones that are numbers.
import type { Cell } from "../../../../shared/tables.ts";
import type { Pages } from "./formats.ts";

const KEPT_DIGITS = 15;
/** A longer number may be rounded only past this many decimal places, as an average can be and an id cannot. */
const KEPT_PLACES = 6;

const DECIMAL = /^-?(0|[1-9]\d*)(?:\.(\d+))?$/;

/** What a cell must be written as, if it is a number with more digits than are kept. */
export function longNumberKind(cell: Cell): "number" | "text" | undefined {
  if (typeof cell === "number")
    return Number.isSafeInteger(cell) && Math.abs(cell) >= 10 ** KEPT_DIGITS ? "text" : undefined;
  if (cell === null || cell.length <= KEPT_DIGITS) return undefined;
  const [, whole = "", fraction = ""] = DECIMAL.exec(cell) ?? [];
  if (whole.length + fraction.length <= KEPT_DIGITS) return undefined;
  return whole.length + KEPT_PLACES <= KEPT_DIGITS ? "number" : "text";
}

/** The columns in which one number must be text, so that all are. A sum would silently leave out only some. */
export async function textColumns(pages: Pages): Promise<Set<number>> {
  const found = new Set<number>();
  for await (const rows of pages)
    for (const row of rows)
      row.forEach((cell, column) => {
        if (longNumberKind(cell) === "text") found.add(column);
      });
  return found;
}
