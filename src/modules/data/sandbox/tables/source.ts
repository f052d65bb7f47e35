import { ApiError } from "../../../../shared/errors.ts";
import type { Cell } from "../../../../shared/tables.ts";
import { clip } from "../../../../shared/text.ts";
import { DATA_LIMITS } from "../../contract/limits.ts";

/** A number that the file shows with zeros at its end. Its column decides whether they matter. */
export class Padded {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }
}

/** A cell is a number only if the file's format types it so. It is undefined where a row is short or has a gap. */
export type RawCell = Cell | Padded | undefined;

/** The value that a merged cell shows in a place other than its first. */
export interface Copy {
  column: number;
  cell: RawCell;
  fromLine: number;
}

export interface Row {
  /** The line or row number that an editor or a spreadsheet shows, from 1. */
  line: number;
  cells: RawCell[];
  /** Kept apart from `cells`, so that a merged title still counts as one cell. */
  copies?: Copy[];
}

/** A file as rows. They are made afresh for each pass, so that they are never all in memory. */
export interface Source {
  rows(): Generator<Row>;
  /** For a format that names its columns. Whole only once every row has been read. */
  names?: string[];
  /** Names in JSON that hold an object in some records. */
  parents?: Set<string>;
  /** For delimited text. */
  delimiter?: string;
  sheets?: string[];
  sheet?: string;
  /** Notes for the user. It is a set because each pass adds the same ones. */
  notes: Set<string>;
}

export const refusal = (message: string): ApiError => new ApiError("invalid_request", message);

export const tooWide = (): ApiError =>
  new ApiError("too_large", `The table has more than the limit of ${DATA_LIMITS.tableColumns} columns.`);

export const textOf = (cell: RawCell): string => String(cell ?? "").trim();

export const isFilled = (cell: RawCell): boolean => typeof cell === "number" || textOf(cell) !== "";

export const filledOf = ({ cells }: Row): string[] => cells.filter(isFilled).map(textOf);

export function shownIn({ cells, copies }: Row): RawCell[] {
  if (!copies) return cells;
  const shown = cells.slice();
  for (const { column, cell } of copies) shown[column] = cell;
  return shown;
}

export const quoted = (cell: RawCell): string => JSON.stringify(clip(textOf(cell), 60));

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
