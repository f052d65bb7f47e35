import { isEqual, isPlainObject, zip } from "es-toolkit";
import type { ReadOptions } from "../../contract/imports.ts";
import { DATA_LIMITS } from "../../contract/limits.ts";
import { jsonValues, type Parsed, paddedIn, unmarked } from "./json-values.ts";
import { quoted, type RawCell, type Row, refusal, type Source, tooWide } from "./source.ts";
import { textPieces } from "./text.ts";

/** As deep as a handle's columns go. Anything below stays JSON, which SQL can open. */
const MAX_DEPTH = 2;

/** Comments and a code fence may come first. */
export const JSON_START = /^(?:\s|(?:\/\/|#|```).*\n)*([[{])/;

/** The keys under which APIs return rows. If one holds an empty list, the table is empty. */
const LIST_KEYS = ["results", "items", "data", "rows", "records"];

const ARRAY_ON_EACH_LINE = /^\s*\[[^[{\n]*\]\s*\n\s*\[/;

function cellOf(value: unknown): RawCell {
  if (value === null || value === undefined) return null;
  if (typeof value === "string") return paddedIn(value) ?? value;
  return typeof value === "number" ? value : unmarked(JSON.stringify(value));
}

/** Objects as rows, with a column for each key that any of them has. */
function fromRecords(values: () => Iterable<Parsed>): Source {
  const names: string[] = [];
  const columns = new Map<string, number>();
  const parents = new Set<string>();

  function place(cells: RawCell[], value: unknown, path: string, depth: number): void {
    if (depth < MAX_DEPTH && isPlainObject(value)) {
      if (depth > 0 && parents.size < DATA_LIMITS.tableColumns) parents.add(path);
      for (const key of Object.keys(value))
        place(cells, value[key], depth ? `${path}\0${key}` : key, depth + 1);
      return;
    }
    if (!columns.has(path)) columns.set(path, names.push(path.replace("\0", "_")) - 1);
    if (names.length > DATA_LIMITS.tableColumns) throw tooWide();
    cells[columns.get(path) as number] = cellOf(value);
  }

  function* rows(): Generator<Row> {
    for (const { line, value } of values()) {
      const cells: RawCell[] = [];
      place(cells, value, "value", 0);
      yield { line, cells };
    }
  }
  return { names, parents, rows, notes: new Set() };
}

function fromArrays(values: () => Iterable<Parsed>, names?: string[]): Source {
  function* rows(): Generator<Row> {
    let line = 0;
    for (const { value } of values()) yield { line: ++line, cells: [value].flat().map(cellOf) };
  }
  return { names, rows, notes: new Set() };
}

function fromList(list: unknown[], names?: string[]): Source {
  const values = (): Iterable<Parsed> => list.values().map((value, index) => ({ line: index + 1, value }));
  return Array.isArray(list[0]) ? fromArrays(values, names) : fromRecords(values);
}

/** The lists of rows in an object, such as an API's reply, by their paths. */
function listsIn(value: unknown, path = "", depth = 0): [string, unknown[]][] {
  if (Array.isArray(value)) return typeof value[0] === "object" && value[0] ? [[path, value]] : [];
  if (!isPlainObject(value) || depth > MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    listsIn(inner, path ? `${path}.${key}` : key, depth + 1),
  );
}

/** A file that is one object: it wraps its rows, has a list for each column, has a row for each key, or is a row. */
function fromObject(object: Record<string, unknown>, wanted: string | undefined): Source {
  const fields = Object.values(object);
  const lists = listsIn(object).filter(([path]) => path !== "columns");
  const isKeyed = fields.length > 1 && fields.every(isPlainObject) && lists.length !== 1;
  if (isKeyed && wanted === undefined) {
    return fromList(Object.entries(object).map(([key, row]) => ({ key, ...(row as object) })));
  }
  const sheets = lists.map(([path]) => path);
  const chosen = lists.find(([path]) => wanted === undefined || path === wanted);
  if (chosen) {
    const { columns } = object;
    const names = Array.isArray(columns)
      ? columns.map((column) => String(column?.name ?? column))
      : undefined;
    const source = { ...fromList(chosen[1], names), sheets, sheet: chosen[0] };
    const other = sheets.find((path) => path !== chosen[0]);
    source.notes.add(
      `Read the rows under ${quoted(chosen[0])}.${other ? ` For another list, give sheet=${other}.` : ""}`,
    );
    return source;
  }
  if (wanted !== undefined) {
    throw refusal(`There are no rows under ${quoted(wanted)}.${sheets[0] ? ` Try sheet=${sheets[0]}.` : ""}`);
  }
  if (LIST_KEYS.some((key) => isEqual(object[key], []))) return fromList([]);
  const isByColumn = fields.every((field) => Array.isArray(field) && field.length > 0);
  return isByColumn ? fromList(zip(...(fields as unknown[][])), Object.keys(object)) : fromList([object]);
}

export function jsonSource(
  bytes: Uint8Array,
  start: string,
  { encoding, sheet }: ReadOptions,
  filename: string,
): Source {
  const inArray = JSON_START.exec(start)?.[1] === "[" && !ARRAY_ON_EACH_LINE.test(start);
  const values = (): Iterable<Parsed> => jsonValues(textPieces(bytes, encoding), inArray);
  const [first, second] = values();
  const isOneValue = !inArray && !second && !/\.(jsonl|ndjson)$/i.test(filename);
  if (isOneValue && isPlainObject(first?.value)) return fromObject(first.value, sheet);
  return Array.isArray(first?.value) ? fromArrays(values) : fromRecords(values);
}

/** The rows of a handle, which are a JSON array on each line. */
export const resultSource = (bytes: Uint8Array, names: string[]): Source =>
  fromArrays(
    () => jsonValues(textPieces(bytes), false, (text, line) => ({ line, value: JSON.parse(text) })),
    names,
  );
