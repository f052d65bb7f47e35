// Shows a few columns of records that have many. The handle keeps them all.

import { get } from "es-toolkit/compat";
import { brief } from "../../../../core/platform/records.ts";

/** The items with only those columns, such as `site.name`, less any that is empty in all of them. */
export function withColumns(items: unknown[], columns: string[]): unknown[] {
  const used = columns.filter((column) => items.some((item) => brief(get(item, column)) !== null));
  return items.map((item) => Object.fromEntries(used.map((column) => [column, brief(get(item, column))])));
}
