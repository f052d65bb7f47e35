// Shows a few columns of records that have many. The handle keeps them all.

import { isPlainObject } from "es-toolkit";
import { get } from "es-toolkit/compat";

const NAMING_FIELDS = ["name", "login", "display", "value"];

/** A record that another refers to is shown by its name, and a list of them as their names. */
export function brief(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(brief).join(", ") || null;
  if (!isPlainObject(value)) return value === "" ? null : (value ?? null);
  return NAMING_FIELDS.map((field) => value[field]).find(Boolean) ?? JSON.stringify(value);
}

/** The items with only those columns, such as `site.name`, less any that is empty in all of them. */
export function withColumns(items: unknown[], columns: string[]): unknown[] {
  const used = columns.filter((column) => items.some((item) => brief(get(item, column)) !== null));
  return items.map((item) => Object.fromEntries(used.map((column) => [column, brief(get(item, column))])));
}
