import { range } from "es-toolkit";
import type { HeaderRule } from "../../../../core/sandbox/module.ts";
import { DamagedFile } from "../../../../core/sandbox/zip.ts";
import { type Cell, type Column, uniqueNames } from "../../../../shared/tables.ts";
import type { ReadOptions } from "../../contract/imports.ts";
import type { TableImport, TableInput } from "../../contract/jobs.ts";
import { DATA_LIMITS } from "../../contract/limits.ts";
import { csvSource } from "./csv.ts";
import { inferColumns, type Typed } from "./infer.ts";
import { JSON_START, jsonSource, resultSource } from "./json.ts";
import { findLayout } from "./layout.ts";
import { type Example, newProfile } from "./profile.ts";
import { isFilled, quoted, refusal, type Source, shownIn, textOf, tooWide } from "./source.ts";
import { type Survey, survey } from "./survey.ts";
import { startOf } from "./text.ts";
import { openWorkbook, xlsxSource } from "./xlsx.ts";

const MAX_NOTES = 40;
const DAMAGED_WORKBOOK = "This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.";

/** A file that has been read once. Its rows are converted as they are read again. */
export interface ReadTable extends Pick<Source, "sheet" | "sheets" | "notes"> {
  columns: Column[];
  rowCount: number;
  chars: number;
  rows(): Generator<Cell[]>;
}

const keyOf = (name: string): string => name.trim().toLowerCase();

const findNamed = <T extends { name: string }>(columns: T[] | undefined, name: string): T | undefined =>
  columns?.find((column) => keyOf(column.name) === keyOf(name));

async function openFile(bytes: Uint8Array, filename: string, options: ReadOptions): Promise<Source> {
  const mark = bytes.subarray(0, 4).toHex();
  if (mark === "504b0304") return xlsxSource(await openWorkbook(bytes), options);
  if (mark === "d0cf11e0") {
    throw refusal(
      "This is an old XLS workbook, or one with a password. Save it as XLSX or CSV, with no password.",
    );
  }
  if (["25504446", "89504e47", "50415231"].includes(mark) || /^(1f8b|ffd8)/.test(mark)) {
    throw refusal(
      "This kind of file is not a table that can be imported. Use CSV, TSV, JSON, JSON Lines or XLSX.",
    );
  }
  const start = startOf(bytes, options.encoding);
  if (/^\s*<(!doctype|html|\?xml|table)/i.test(start)) {
    throw refusal("This is a web page or XML. Save the table as CSV, TSV, JSON, JSON Lines or XLSX.");
  }
  // `[id],[name]` is a CSV header, so a leading bracket means JSON only if a JSON value follows it.
  const looksLikeJson = JSON_START.test(start) && /^[^[{]*[[{]\s*([-[\]{}"\d]|\/\/)/.test(start);
  const isJson = /\.(json|jsonl|ndjson)$/i.test(filename) || (looksLikeJson && !options.delimiter);
  return isJson ? jsonSource(bytes, start, options, filename) : csvSource(bytes, start, options);
}

function namedIn(
  option: "text_columns" | "date_columns",
  options: ReadOptions,
  names: string[],
): Set<string> {
  const list = options[option] ?? "";
  const keys = names.map(keyOf);
  if (list === "*") return new Set(keys);
  const wanted = (keys.includes(keyOf(list)) ? [list] : list.split(",")).map(keyOf).filter(Boolean);
  const unknown = wanted.find((key) => !keys.includes(key));
  if (unknown) {
    throw refusal(`${option}=${unknown} names no column. The columns are ${names.map(quoted).join(", ")}.`);
  }
  return new Set(wanted);
}

/** In an append, the table's columns in its own order, each with its place in the file. */
function fitTo(existing: Column[], found: Placed[], notes: Set<string>): Placed[] {
  const extra = found.find(({ name }) => !findNamed(existing, name));
  if (extra) {
    throw refusal(
      `The table has no column ${quoted(extra.name)}. Its columns are ${existing.map(({ name }) => quoted(name)).join(", ")}. Rename the column, or give mode=replace.`,
    );
  }
  return existing.map(({ name, type, unit }) => {
    const column = findNamed(found, name);
    if (!column) notes.add(`The new rows have no ${quoted(name)}, so it is NULL in them.`);
    if (!column) return { name, type, unit, place: -1, convert: () => null };
    return { ...column, name, unit, type: type === "INTEGER" ? column.type : type };
  });
}

/** With `isOnce`, a merged cell gives its value only to its first row and column. */
type Placed = Typed & { place: number; isOnce?: boolean };

/** A merged number may be the value of each of its cells, or their total. `merged_numbers` says which. */
function withMerges(
  column: Placed,
  merged: Example | undefined,
  { merged_numbers }: ReadOptions,
  notes: Set<string>,
): Placed {
  if (!merged || column.type === "TEXT") return column;
  if (!merged_numbers)
    notes.add(
      `In ${quoted(column.name)}, merged numbers such as ${quoted(merged.text)} on line ${merged.line} are in each of their cells. If they are totals, give merged_numbers=once.`,
    );
  return { ...column, isOnce: merged_numbers === "once" };
}

interface Target extends Pick<TableImport, "existing"> {
  headerRule?: HeaderRule;
}

/** Columns take their standard names, unless the table already has them as they are written. */
function namesIn({ headerRule, existing }: Target, written: string[], notes: Set<string>): string[] {
  if (!headerRule || written.every((name) => findNamed(existing, name))) return written;
  const names = headerRule.rename(written);
  for (const [at, name] of names.entries())
    if (name !== written[at])
      notes.add(`${quoted(written[at])} is ${headerRule.label}'s ${name}, and takes that name.`);
  return names;
}

function readFile(source: Source, options: ReadOptions, target: Target): Found {
  const keepsAll = options.text_columns === "*";
  const layout = findLayout(source, options.header_row, keepsAll);
  const surveyed = survey(source, layout, keepsAll);
  const { profiles } = surveyed;
  const written = source.names ?? layout.header?.cells ?? [];
  // A key that is null in some records and an object in others would leave an empty column beside its fields.
  const isEmptyParent = (place: number): boolean => source.parents?.has(textOf(written[place])) === true;
  const places = range(Math.max(written.length, profiles.length)).filter(
    (place) => profiles[place] || (isFilled(written[place]) && !isEmptyParent(place)),
  );
  if (places.length > DATA_LIMITS.tableColumns) throw tooWide();
  if (places.length === 0) throw refusal("The file is empty: it has no rows and names no columns.");
  const given = places.map((place) => textOf((layout.names ?? written)[place]));
  const names = uniqueNames(given);
  const renamed = names.filter((name, index) => name !== given[index]);
  if (layout.header && renamed.length > 0) {
    source.notes.add(`Names that were missing, repeated or untidy became ${renamed.map(quoted).join(", ")}.`);
  }
  const [texts, dates] = [namedIn("text_columns", options, names), namedIn("date_columns", options, names)];
  const typed = inferColumns(
    namesIn(target, names, source.notes).map((name, index) => ({
      name,
      profile: profiles[places[index] as number] ?? newProfile(),
      wanted: texts.has(keyOf(names[index] ?? ""))
        ? "text"
        : dates.has(keyOf(names[index] ?? ""))
          ? "date"
          : undefined,
      existing: findNamed(target.existing, name),
    })),
    { options, delimiter: source.delimiter, notes: source.notes },
  );
  return {
    ...surveyed,
    columns: typed.map((column, index) => {
      const place = places[index] as number;
      return withMerges({ ...column, place }, profiles[place]?.merged, options, source.notes);
    }),
  };
}

type Found = Pick<Survey, "rowCount" | "chars" | "rows"> & { columns: Placed[] };

/** A result's cells already have types, so none are inferred from their text. */
function readResult(source: Source, target: Target): Found {
  const { existing } = target;
  const names = namesIn(
    target,
    uniqueNames((source.names ?? []).map((name) => name.replaceAll(".", "_"))),
    source.notes,
  );
  if (names.length > DATA_LIMITS.tableColumns) throw tooWide();
  if (names.length === 0) throw refusal("The result has no columns, so it cannot be a table.");
  const types: (Column["type"] | undefined)[] = [];
  let [rowCount, chars] = [0, 0];
  for (const { cells } of source.rows()) {
    rowCount++;
    for (const [place, cell] of cells.entries()) {
      if (cell === null || cell === undefined) continue;
      chars += typeof cell === "string" ? cell.length : 8;
      if (typeof cell === "string") types[place] = "TEXT";
      else if ((types[place] ?? "INTEGER") === "INTEGER")
        types[place] = Number.isSafeInteger(cell) ? "INTEGER" : "REAL";
    }
  }
  const columns = names.map((name, place): Placed => {
    const before = findNamed(existing, name)?.type;
    const type = before === "TEXT" ? before : (types[place] ?? before ?? "TEXT");
    if (type === "TEXT" && (before ?? "TEXT") !== "TEXT") {
      throw refusal(
        `The table's ${quoted(name)} holds numbers, but the result has text there. Cast it, or give mode=replace.`,
      );
    }
    return { name, type, place, convert: type === "TEXT" ? String : Number };
  });
  return { columns, rowCount, chars, rows: source.rows };
}

export function notesOf({ notes }: ReadTable): string[] {
  const more = notes.size > MAX_NOTES ? [`${notes.size - MAX_NOTES} more notes are left out.`] : [];
  return [...[...notes].slice(0, MAX_NOTES), ...more];
}

/** Reads a file once, to learn its columns. `rows` reads it again. */
export const readTable = (...given: Parameters<typeof readAnyTable>): Promise<ReadTable> =>
  readAnyTable(...given).catch((error: unknown) => {
    throw error instanceof DamagedFile ? refusal(DAMAGED_WORKBOOK) : error;
  });

async function readAnyTable(
  bytes: Uint8Array,
  { input, ...target }: Target & { input: TableInput },
): Promise<ReadTable> {
  const source =
    input.kind === "file"
      ? await openFile(bytes, input.filename, input.options)
      : resultSource(bytes, input.columns);
  const found = input.kind === "file" ? readFile(source, input.options, target) : readResult(source, target);
  const { existing } = target;
  const columns = existing ? fitTo(existing, found.columns, source.notes) : found.columns;
  if (found.rowCount === 0) source.notes.add("There are no rows, only the names of columns.");
  return {
    columns: columns.map(({ name, type, unit }) => ({ name, type, ...(unit && { unit }) })),
    rowCount: found.rowCount,
    chars: found.chars,
    sheet: source.sheet,
    sheets: source.sheets,
    notes: source.notes,
    *rows() {
      for (const row of found.rows()) {
        const shown = shownIn(row);
        yield columns.map(({ place, convert, isOnce }) => {
          const cell = (isOnce ? row.cells : shown)[place];
          return cell === null || cell === undefined ? null : convert(cell);
        });
      }
    },
  };
}
