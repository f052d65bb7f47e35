// JSON records as the rows of a table, with `site.name` for a nested field.
import { isPlainObject } from "es-toolkit";
import type { Cell } from "../../shared/tables.ts";

const MAX_DEPTH = 2;

/** Unlike a handle's, its cells keep their JSON types. */
export interface JsonTable {
  columns: string[];
  rows: unknown[][];
}

export function cellOf(value: unknown): Cell {
  if (value === null || value === undefined) return null;
  return typeof value === "string" || typeof value === "number" ? value : JSON.stringify(value);
}

export function* fieldsOf(value: unknown, name = "", depth = 0): Generator<[string, unknown]> {
  if (!isPlainObject(value) || depth >= MAX_DEPTH) yield [name || "value", value];
  else
    for (const [field, inner] of Object.entries(value))
      yield* fieldsOf(inner, name ? `${name}.${field}` : field, depth + 1);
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

const NAMING_FIELDS = ["name", "login", "display", "value"];

/** The field by which a record with these fields is known. */
export const namingField = (fields: string[]): string | undefined =>
  NAMING_FIELDS.find((name) => fields.includes(name));

/** A record that another refers to is shown by its name, and a list of them as their names. */
export function brief(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(brief).join(", ") || null;
  if (!isPlainObject(value)) return value === "" ? null : (value ?? null);
  return NAMING_FIELDS.map((field) => value[field]).find(Boolean) ?? JSON.stringify(value);
}
