// Puts the columns that an integration shows at the front of the handle, so that people can be shown those alone too.

import { isPlainObject, mapKeys, uniq } from "es-toolkit";
import { get } from "es-toolkit/compat";
import { namingField } from "../../../../core/platform/records.ts";
import type { List } from "../integration.ts";
import { columnsOf } from "./table.ts";

/** A record or a list that is shown by its name gets a column beside its own: `user.login`, `labels.name`. */
function columnFor(field: string, { items, shown = [] }: List): string {
  const whole = items
    .map((item) => get(item, field))
    .find((value) => typeof value === "object" && value !== null);
  if (!whole || shown.some((row) => isPlainObject(Object(row)[field]))) return field;
  return `${field}.${namingField(Object.keys(whole)) ?? "name"}`;
}

/** `shown` has the columns' names in the handle. */
export function mainColumns(list: List): Pick<List, "items" | "shown"> & { columns: string[] } {
  const { items, shown } = list;
  if (!shown || shown === items || shown.length !== items.length || !shown.every(isPlainObject))
    return { columns: [], items, shown };
  const names = new Map(uniq(shown.flatMap(Object.keys)).map((field) => [field, columnFor(field, list)]));
  const rows = shown.map((row) => mapKeys(row, (_value, field) => names.get(String(field)) ?? field));
  return {
    columns: uniq(rows.flatMap(columnsOf)),
    shown: rows,
    // The item's own values come last, and so win.
    items: rows.map((row, at) => ({ ...row, ...Object(items[at]) })),
  };
}
