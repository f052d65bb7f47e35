// What a reply says of the size of its whole list.

import { isPlainObject, sumBy } from "es-toolkit";
import { get } from "es-toolkit/compat";
import { fieldIn, fieldsIn, headersLike, numberIn, rangeOf, type Signs } from "./signals.ts";

const TOTAL =
  /^total(count|items|elements|results|size|records|entries|rows|hits)?$|^(recordstotal|numfound)$|odatacount$|totalitems$/;
const TOTAL_HEADER =
  /^(x-)?((pagination|wp)-)?total(-?(count|items|elements|results|records|entries|rows))?$/;
const OF_AN_INVOICE = /^(currency.*|tax.*|vat|discount|invoice(no|number|id|date)|lines|lineitems)$/;

export interface Total {
  value: number;
  /** It may be only a lower bound, or a sum of bytes or money. */
  kind: "rows" | "atLeast" | "unsure";
}

/** Where a reply has both, the plain total ignores the filters. An invoice has a `subtotal` too, but no `page`. */
const filteredIn = (signs: Signs): unknown =>
  fieldIn(signs, "recordsFiltered", ...(fieldIn(signs, "page") === undefined ? [] : ["subtotal"]));

const isSumOfColumn = (total: number, items: unknown[]): boolean =>
  isPlainObject(items[0]) &&
  Object.keys(items[0]).some(
    (name) =>
      /amount|price|cost|total/i.test(name) && sumBy(items, (item) => Number(get(item, [name]))) === total,
  );

function inBody(signs: Signs, items: unknown[]): Total | undefined {
  const fields = fieldsIn(signs);
  const totals = fields.flatMap(([name, field]): Total[] => {
    const value = TOTAL.test(name) ? numberIn(get(field, "value") ?? field) : undefined;
    if (value === undefined) return [];
    if (get(field, "relation") === "gte") return [{ value, kind: "atLeast" }];
    const mayBeMoney =
      name === "total" && (fields.some(([each]) => OF_AN_INVOICE.test(each)) || isSumOfColumn(value, items));
    return [{ value, kind: mayBeMoney || name === "totalsize" ? "unsure" : "rows" }];
  });
  return totals.find(({ kind }) => kind === "rows") ?? totals[0];
}

export function totalOf(signs: Signs, items: unknown[]): Total | undefined {
  const stated = [...headersLike(signs, TOTAL_HEADER), rangeOf(signs)?.total, filteredIn(signs)]
    .map(numberIn)
    .find((total) => total !== undefined);
  if (stated !== undefined) return { value: stated, kind: "rows" };
  // `count` is the size of the whole list in some APIs, and of the page in others.
  const count = numberIn(fieldIn(signs, "count")) ?? 0;
  return inBody(signs, items) ?? (count > items.length ? { value: count, kind: "rows" } : undefined);
}

export const lastPageOf = (signs: Signs): number | undefined => numberIn(fieldIn(signs, "last_page"));

export const pageCountOf = (signs: Signs): number | undefined =>
  numberIn(headersLike(signs, /total-?pages$/)[0] ?? fieldIn(signs, "total_pages", "totalPages")) ??
  lastPageOf(signs);
