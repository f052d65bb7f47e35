import { median, uniq } from "es-toolkit";
import { plural } from "../../../../shared/text.ts";
import { readDate } from "./dates.ts";
import { isAddress, isMissing, readNumber, UNITS } from "./numbers.ts";
import {
  filledOf,
  isFilled,
  quoted,
  type RawCell,
  type Row,
  refusal,
  type Source,
  shownIn,
  textOf,
} from "./source.ts";

const SAMPLE_ROWS = 100;
const DETAIL_ROWS = 10;

const UNIT = new RegExp(`^(?:${UNITS}|[-–—]|[([（].*[)\\]）])$`);

/** Where the table is within a file or a sheet. */
export interface Layout {
  /** Absent if the source names its own columns, or there are no names. */
  header?: Row;
  /** The column names, with merged cells repeated over their columns. */
  names?: string[];
  /** The data is below this line. */
  lastSkipped: number;
}

export const isNumber = (cell: RawCell): boolean =>
  typeof cell === "number" || readNumber(textOf(cell)) !== undefined;

/** Years are left out, since they often head columns. */
const isFigure = (text: string): boolean =>
  (isNumber(text) && !/^(19|20)\d\d$/.test(text)) || isAddress(text);

const couldBeHeader = (row: Row): boolean => !filledOf(row).some((text) => isFigure(text) || readDate(text));

const isValue = (cell: RawCell): boolean => isFilled(cell) && !isMissing(textOf(cell));

function holdsOnly(rows: Row[], column: number, isKind: (cell: RawCell) => unknown): boolean {
  const cells = rows.map(({ cells }) => cells[column]).filter(isValue);
  return cells.length > 0 && cells.every(isKind);
}

/** The surest sign of a header: a word at the top of a column of numbers or dates. */
function headsFigures([row, ...below]: Row[]): boolean {
  const isTyped = (cell: RawCell): unknown => isNumber(cell) || readDate(textOf(cell));
  if (!row || !couldBeHeader(row)) return false;
  return row.cells.some(
    (cell, column) => isValue(cell) && !isTyped(cell) && holdsOnly(below, column, isTyped),
  );
}

/** Whether the rows start with `name, value` details, set apart from a table that is no wider than they are. */
function startsWithDetails(rows: Row[]): boolean {
  const gap = rows.findIndex((row, at) => row.line > (rows[at - 1] ?? row).line + 1);
  if (gap < 0 || gap > DETAIL_ROWS) return false;
  const details = rows.slice(0, gap);
  return (
    details.every((row) => filledOf(row).length <= 2) &&
    !headsFigures(details) &&
    headsFigures(rows.slice(gap))
  );
}

/** Whether a row is a title, a comment, an export's details or the names of groups of columns. */
function isPreamble(row: Row, below: Row[]): boolean {
  const [first = "", ...others] = filledOf(row);
  const width = others.length + 1;
  if (below.length === 0) return false;
  if (width === 1 && /^(```|sep=)/i.test(first)) return true;
  if (width <= 2 && /[:：]$/.test(first) && !/[:：]$/.test(others[0] ?? "") && below.length > 1) return true;
  if (startsWithDetails([row, ...below])) return true;

  const at = below.findIndex((other) => filledOf(other).length > width);
  const wider = below[at];
  if (!wider) return false;
  const widths = below.slice(at).map((other) => filledOf(other).length);
  const isHeader = headsFigures(below.slice(at));
  if (median(widths) <= width && !isHeader) return false;
  if (/^(#|\/\/)./.test(first)) return true;
  const followsGap = wider.line > (below[at - 1] ?? row).line + 1;
  // A table with labels down its side often has nothing in its corner.
  const lacksCorner = !isFilled(row.cells[0]) && isFilled(wider.cells[0]) && widths[0] === width + 1;
  if (lacksCorner && !followsGap && !isHeader) return false;
  if (width === 1 || isHeader) return true;
  const hasHoles = row.cells.findLastIndex(isFilled) - row.cells.findIndex(isFilled) - width > 0;
  return (
    couldBeHeader(wider) && (followsGap || hasHoles || !couldBeHeader(row) || width * 2 <= (widths[0] ?? 0))
  );
}

function isUnitsRow(row: Row, below: Row[]): boolean {
  const isOverNumbers = (column: number): boolean => holdsOnly(below, column, isNumber);
  const units = row.cells.flatMap((cell, column) => (isFilled(cell) ? [{ text: textOf(cell), column }] : []));
  return (
    units.some(({ column }) => isOverNumbers(column)) &&
    units.every(
      ({ text, column }) =>
        !isNumber(text) && UNIT.test(text) && (isOverNumbers(column) || !/^\w/.test(text)),
    )
  );
}

/** Refuses a header that looks like data, since that row would otherwise be lost silently. */
function refuseIfData(header: Row, next: Row | undefined): void {
  const figures = (next ?? header).cells.flatMap((cell, column) =>
    isFigure(textOf(cell)) ? [textOf(header.cells[column])] : [],
  );
  if (figures.length === 0 || !figures.every(isFigure)) return;
  throw refusal(
    `Line ${header.line} looks like data, with ${quoted(figures[0])} where a column's name should be. Give header_row=0 if there is no header, or header_row=${header.line} if this is it. For one column with decimal commas, give delimiter=semicolon.`,
  );
}

/** Whether a row names the columns that the row above it puts in groups. */
function continuesHeader(header: Row, [row, ...below]: Row[]): boolean {
  if (!row || row.line !== header.line + 1) return false;
  if (row.copies?.some(({ fromLine }) => fromLine <= header.line)) return true;
  const isGrouped = header.copies?.some(
    ({ column }) =>
      isFilled(row.cells[column]) && holdsOnly(below, column, isNumber) && !isNumber(row.cells[column]),
  );
  return isGrouped === true && couldBeHeader(row);
}

/** Takes each column's name from the lowest header row. If names repeat, all get their group's name as a prefix. */
function namesIn(rows: Row[]): string[] {
  const shown = rows.map(shownIn);
  const paths = Array.from({ length: Math.max(...shown.map(({ length }) => length)) }, (_, column) =>
    uniq(shown.map((cells) => textOf(cells[column])).filter(Boolean)),
  );
  const lowest = paths.flatMap((path) => path.slice(-1));
  const needsGroups = rows.some(({ copies }) => copies) && uniq(lowest).length < lowest.length;
  return paths.map((path) => (needsGroups ? path.join(" ") : (path.at(-1) ?? "")));
}

export function findLayout(source: Source, headerRow: number | undefined, keepsAll: boolean): Layout {
  if (source.names || headerRow === 0) return { lastSkipped: 0 };
  const sample = source
    .rows()
    .filter((row) => row.line >= (headerRow ?? 0) && row.cells.some(isFilled))
    .take(SAMPLE_ROWS)
    .toArray();
  const at = headerRow ? 0 : sample.findIndex((row, index) => !isPreamble(row, sample.slice(index + 1)));
  const [top, ...below] = at < 0 ? [] : sample.slice(at);
  if (headerRow && top?.line !== headerRow) {
    throw refusal(
      `Line ${headerRow} is empty, so it cannot be the header. Try header_row=${top?.line ?? 1}.`,
    );
  }
  if (!top) throw refusal("The file is empty.");
  if (!headerRow) refuseIfData(top, below[0]);

  const rows = [top];
  const above = sample[at - 1];
  if (above) {
    source.notes.add(
      `Skipped ${plural(at, "line")} above the header on line ${top.line}, starting with ${quoted(filledOf(sample[0] as Row)[0])}. To name the header's line, give it as in header_row=${above.line}.`,
    );
    // A name that is merged over two rows is stored in the upper one.
    if (above.line === top.line - 1 && filledOf(above).length > 1) rows.unshift(above);
  }
  while (continuesHeader(rows.at(-1) as Row, below)) rows.push(below.shift() as Row);
  const last = rows.at(-1) as Row;
  const names = namesIn(rows);
  const cells = names.map((_, column) => rows.map((row) => row.cells[column]).findLast(isFilled));
  const header = { line: last.line, cells };
  const [next, ...rest] = below;
  if (keepsAll || !next || !isUnitsRow(next, rest)) return { header, names, lastSkipped: header.line };
  source.notes.add(`Skipped the units on line ${next.line}: ${quoted(filledOf(next).join(", "))}.`);
  return { header, names, lastSkipped: next.line };
}
