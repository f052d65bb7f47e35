// JSON records as the rows of a table, with `site.name` for a nested field.
import { isPlainObject, omit } from "es-toolkit";
import type { Cell } from "../../shared/tables.ts";
import { jsonBytes } from "../../shared/text.ts";
import { parseJson } from "./json.ts";

const MAX_DEPTH = 2;
const LIST_SHARE = 0.9;

/** Unlike a handle's, its cells keep their JSON types. */
export interface JsonTable {
  columns: string[];
  rows: unknown[][];
}

export function cellOf(value: unknown): Cell {
  if (value === null || value === undefined) return null;
  return typeof value === "string" || typeof value === "number" ? value : JSON.stringify(value);
}

export function fieldsOf(record: unknown): [string, unknown][] {
  const fields: [string, unknown][] = [];
  function add(value: unknown, name: string, depth: number): void {
    if (depth >= MAX_DEPTH || !isPlainObject(value)) fields.push([name || "value", value]);
    else
      for (const field of Object.keys(value)) add(value[field], name ? `${name}.${field}` : field, depth + 1);
  }
  add(record, "", 0);
  return fields;
}

export function tableOf(records: unknown[], maxColumns = 400): JsonTable {
  const fields = records.map((record) => new Map(fieldsOf(record)));
  const columns = [...new Set(fields.flatMap((row) => [...row.keys()]))].slice(0, maxColumns);
  return { columns, rows: fields.map((row) => columns.map((name) => row.get(name) ?? null)) };
}

export const isRecordList = (value: unknown): value is Record<string, unknown>[] =>
  Array.isArray(value) && value.length > 0 && value.every(isPlainObject);

/** A handle keeps an empty list as its text. */
export const isBlank = (value: unknown): boolean =>
  typeof value === "object"
    ? Object.keys(value ?? {}).length === 0
    : value === undefined || value === "" || value === "[]" || value === "{}";

export const valuesIn = ({ columns, rows }: JsonTable, column: string): unknown[] => {
  const at = columns.indexOf(column);
  return rows.map((row) => row[at]);
};

export function withoutColumns({ columns, rows }: JsonTable, dropped: string[]): JsonTable {
  const isKept = columns.map((name) => !dropped.includes(name));
  const kept = <T>(cells: T[]): T[] => cells.filter((_cell, at) => isKept[at]);
  return { columns: kept(columns), rows: rows.map(kept) };
}

const NAMING_FIELDS = [
  "name",
  "login",
  "display",
  "value",
  "displayName",
  "display_name",
  "title",
  "summary",
];

/** The field by which a record with these fields is known. */
export const namingField = (fields: string[]): string | undefined =>
  NAMING_FIELDS.find((name) => fields.includes(name));

/** Only a record with an id or an address is kept elsewhere. Any other, such as a set of labels, is part of its row. */
export const referenceName = (fields: string[]): string | undefined =>
  ["id", "self", "url"].some((field) => fields.includes(field)) ? namingField(fields) : undefined;

/** A record that another refers to is shown by its name, and a list of them as their names. */
export function brief(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(brief).join(", ") || null;
  if (!isPlainObject(value)) return value === "" ? null : (value ?? null);
  return NAMING_FIELDS.map((field) => value[field]).find(Boolean) ?? JSON.stringify(value);
}

/** A key may have dots of its own, as a label's does. A path through a list gives a value for each item. */
function atPath(value: unknown, path: string): unknown {
  if (Array.isArray(value)) {
    const [, index, rest] = /^(\d+)(?:\.(.+))?$/.exec(path) ?? [];
    if (index) return rest ? atPath(value[Number(index)], rest) : value[Number(index)];
    const values = value.map((item) => atPath(item, path));
    return values.some((each) => each !== undefined) ? values : undefined;
  }
  if (!isPlainObject(value)) return undefined;
  if (Object.hasOwn(value, path)) return value[path];
  const lower = path.toLowerCase();
  for (const [key, inner] of Object.entries(value)) {
    const name = key.toLowerCase();
    const isParent = [".", "_"].some((joint) => lower.startsWith(name + joint));
    const found = lower === name ? inner : isParent ? atPath(inner, path.slice(key.length + 1)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

export const valueAt = (item: unknown, field: string): unknown =>
  atPath(item, field.replace(/\[(\d+)\]/g, ".$1").replace(/\[\*?\]/g, ""));

/** A handle keeps a nested record or list as its text. */
export const parseCell = (cell: unknown): unknown =>
  (typeof cell === "string" && /^[[{]/.test(cell) && parseJson(cell)) || cell;

/** A list of records, bare or in an `envelope` that is small beside it. */
export function recordsIn(value: unknown): { records: unknown[]; envelope?: unknown } | undefined {
  if (!isPlainObject(value)) return isRecordList(value) ? { records: value } : undefined;
  const least = LIST_SHARE * jsonBytes(value);
  const field = Object.keys(value).find(
    (name) => isRecordList(value[name]) && jsonBytes(value[name]) > least,
  );
  return field === undefined ? undefined : { records: value[field], envelope: omit(value, [field]) };
}
