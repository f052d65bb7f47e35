import { plural } from "../../../../shared/text.ts";
import { DATA_LIMITS } from "../../contract/limits.ts";
import { isNumber, type Layout } from "./layout.ts";
import { isMissing, readNumber } from "./numbers.ts";
import { newProfile, observe, type Profile } from "./profile.ts";
import { filledOf, isFilled, quoted, type Row, refusal, type Source, textOf, tooWide } from "./source.ts";

/** How many rows at the end may be totals and footnotes. */
const TAIL_ROWS = 8;

const TOTAL = /^((grand )?totals?|sum|summe|gesamt|合 *计|总 *计|合計|總計) ?[:：]?$/i;
const SUBTOTAL = /^(sub-?total|小计|小計) ?[:：]?$/i;
const FOOTNOTE = /^(```|\(\d+ rows?\)$|[#*] |(sources?|notes?|备注|注|来源|数据来源) ?[:：])/i;

/** What the first pass found. */
export interface Survey {
  /** By the column's place in the file. A column with no cells has none. */
  profiles: (Profile | undefined)[];
  rowCount: number;
  chars: number;
  /** The second pass. */
  rows(): Iterable<Row>;
}

function isLabelled(row: Row, label: RegExp): boolean {
  if (!label.test(textOf(row.cells.find(isFilled)))) return false;
  const figures = filledOf(row).slice(1);
  return figures.length > 0 && figures.every((text) => isNumber(text) || isMissing(text));
}

/** A row labelled "Total" may be data. It is skipped only if it sums a column, or is blank in a text or full column. */
function isTotals(row: Row, { profiles, rowCount }: Survey): boolean {
  if (!isLabelled(row, TOTAL)) return false;
  return profiles.some((profile, column) => {
    if (!profile) return false;
    if (!isFilled(row.cells[column])) return profile.texts > 0 || profile.values === rowCount;
    const reading = readNumber(textOf(row.cells[column]));
    return (["point", "comma"] as const).some((mark) => {
      const { sum, fits } = profile.numbers[mark];
      return fits > 0 && Math.abs((reading?.[mark] ?? Number.NaN) - sum) <= Math.abs(sum) / 200;
    });
  });
}

/** Reads every row once, to learn the columns and which rows are not data. */
export function survey(source: Source, { header, lastSkipped }: Layout, keepsAll: boolean): Survey {
  const skipped = new Set<number>();
  const isGrid = !source.names;
  const body = (): IteratorObject<Row> =>
    source.rows().filter((row) => !isGrid || (row.line > lastSkipped && row.cells.some(isFilled)));
  const found: Survey = {
    profiles: [],
    rowCount: 0,
    chars: 0,
    rows: () => body().filter(({ line }) => !skipped.has(line)),
  };
  const names = header ? filledOf(header) : [];
  const width = header && source.delimiter ? header.cells.length : Number.POSITIVE_INFINITY;
  let [columnCount, shortRows, firstShort] = [0, 0, 0];

  /** Profiles of cells filled by merges. Such a column is kept only if it has a header or a value of its own. */
  const copied: Profile[] = [];

  function add({ line, cells, copies }: Row): void {
    found.rowCount++;
    if (cells.length < names.length && source.delimiter && shortRows++ === 0) firstShort = line;
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (cell === null || cell === undefined || cell === "") continue;
      found.chars += typeof cell === "string" ? cell.length : 8;
      if (!found.profiles[column]) {
        if (!isFilled(cell)) continue;
        if (column >= width) {
          throw refusal(
            `Line ${line} has ${cells.length} cells and the header has ${width}: ${quoted(cell)} has no column. Put quotes around a cell that contains the separator, or give another, as in delimiter=semicolon, or the header's line, as in header_row=${line}.`,
          );
        }
        if (++columnCount > DATA_LIMITS.tableColumns) throw tooWide();
        found.profiles[column] = copied[column] ?? newProfile();
      }
      observe(found.profiles[column] as Profile, cell, line);
    }
    for (const { column, cell } of copies ?? []) {
      copied[column] ??= found.profiles[column] ?? newProfile();
      if (isFilled(header?.cells[column])) found.profiles[column] = copied[column];
      found.chars += textOf(cell).length;
      copied[column].merged ??= { line, text: textOf(cell) };
      observe(copied[column], cell, line);
    }
  }

  const skips = new Map<string, { first: Row; count: number }>();
  function skip(row: Row, what: string): void {
    skipped.add(row.line);
    const { first = row, count = 0 } = skips.get(what) ?? {};
    skips.set(what, { first, count: count + 1 });
  }

  const repeatsHeader = (row: Row): boolean =>
    textOf(row.cells.find(isFilled)) === names[0] && filledOf(row).join("\0") === names.join("\0");
  const maySkip = isGrid && !keepsAll && names.length > 1;
  const tail: Row[] = [];
  for (const row of body()) {
    if (maySkip && repeatsHeader(row)) skip(row, "repeated header");
    else if (maySkip && isLabelled(row, SUBTOTAL)) skip(row, "subtotal");
    else if (tail.push(row) > TAIL_ROWS) add(tail.shift() as Row);
  }

  // Below the last full row of data there can be only totals and lone remarks.
  const lastData = tail.findLastIndex((row) => filledOf(row).length > 1 && !isLabelled(row, TOTAL));
  let hasEnded = false;
  for (const [index, row] of tail.entries()) {
    const [first = "", second] = filledOf(row);
    const mayEnd = maySkip && index > lastData;
    const followsGap =
      row.line > (tail[index - 1] ?? row).line + 1 && names.length > 2 && first.includes(" ");
    if (mayEnd && isTotals(row, found)) skip(row, "total");
    else if (mayEnd && !second && (hasEnded || followsGap || FOOTNOTE.test(first))) skip(row, "footnote");
    else {
      if (mayEnd && second)
        source.notes.add(
          `Kept ${quoted(first)} on line ${row.line} as data, since it is not the sum of the rows above.`,
        );
      add(row);
    }
    hasEnded ||= skipped.has(row.line);
  }

  for (const [what, { first, count }] of skips) {
    source.notes.add(
      `Skipped ${plural(count, what)}, from line ${first.line}: ${quoted(filledOf(first).join(", "))}.`,
    );
  }
  if (shortRows > 0) {
    source.notes.add(
      `${plural(shortRows, "row")} had too few cells, from line ${firstShort}. The rest are NULL.`,
    );
  }
  return found;
}
