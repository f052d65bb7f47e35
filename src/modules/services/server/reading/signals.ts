import { isPlainObject } from "es-toolkit";
import { get } from "es-toolkit/compat";
import type { JsonObject } from "../../../../shared/common.ts";

// The many ways in which a reply says that it is one page of a list.

/** Where APIs put their paging fields, other than at the top. */
const HOLDERS = [
  "links",
  "_links",
  "meta",
  "metadata",
  "paging",
  "pagination",
  "page",
  "page_info",
  "pageInfo",
  "result_info",
  "response_metadata",
  "meta.pagination",
];

const TOTAL_FIELDS = [
  "total.value",
  "total",
  "total_count",
  "totalCount",
  "total_items",
  "totalItems",
  "totalElements",
  "total_results",
  "totalSize",
  "@odata.count",
];

const SAYS_MORE = /^(has_?(more|next)(_?(page|results))?|more|(is_?)?truncated|incomplete_results)$/i;
const SAYS_LAST = /^(done|is_?last(_?page)?|last)$/i;
const NEXT_POINTER =
  /^@?(odata\.)?next_?(url|uri|link|href|page.*|token|cursor|marker|offset|records.*)?$|^(continue|continuation.*|_?scroll_id)$/i;

const NEXT_HEADER = /(^|-)(next|continuation)(-|$)|cursor/;
const TOTAL_HEADER = /^(x-)?((pagination|wp)-)?total(-(count|items|results))?$/;

/** The places where a reply can say how it is paged. */
export interface Signs {
  headers: Headers;
  /** The objects around the list. */
  wrappers: JsonObject[];
}

const holdersIn = ({ wrappers }: Signs): JsonObject[] =>
  wrappers
    .flatMap((wrapper) => [wrapper, ...HOLDERS.map((holder) => get(wrapper, holder))])
    .filter(isPlainObject);

export const fieldIn = (signs: Signs, ...names: string[]): unknown =>
  names
    .flatMap((name) => holdersIn(signs).map((holder) => get(holder, name)))
    .find((value) => value !== undefined && !isPlainObject(value));

export const numberIn = (value: unknown): number | undefined =>
  /^\d+$/.test(String(value)) ? Number(value) : undefined;

const headersLike = ({ headers }: Signs, name: RegExp): string[] =>
  [...headers].filter(([each]) => name.test(each)).map(([, value]) => value);

export function linkHeader({ headers }: { headers: Headers }, relation: string): string | undefined {
  const links = [...(headers.get("link") ?? "").matchAll(/<([^>]*)>([^<]*)/g)];
  return links.find(([, , rest]) =>
    new RegExp(`rel="?([^";]*\\s)?(${relation})\\b`, "i").test(String(rest)),
  )?.[1];
}

/** A `Content-Range` that counts rows, such as `items 0-99/130`. */
export function rangeOf({ headers }: Signs): { unit?: string; last: number; total?: number } | undefined {
  const [, unit, last, total] =
    /^(?:(\w+) )?\d+-(\d+)\/(\d+|\*)$/.exec(headers.get("content-range") ?? "") ?? [];
  return last && unit !== "bytes" ? { unit, last: Number(last), total: numberIn(total) } : undefined;
}

export function totalOf(signs: Signs, pageSize: number): number | undefined {
  const stated = numberIn(
    headersLike(signs, TOTAL_HEADER)[0] ?? rangeOf(signs)?.total ?? fieldIn(signs, ...TOTAL_FIELDS),
  );
  // `count` is the size of the whole list in some APIs, and of the page in others.
  const count = numberIn(fieldIn(signs, "count"));
  return stated ?? (count !== undefined && count > pageSize ? count : undefined);
}

export const pageCountOf = (signs: Signs): number | undefined =>
  numberIn(
    headersLike(signs, /total-?pages$/)[0] ?? fieldIn(signs, "total_pages", "totalPages", "last_page"),
  );

/** Whether the reply says that there is another page, or `undefined` if it does not say. */
export function saysMore(signs: Signs): boolean | undefined {
  const fields = holdersIn(signs).flatMap((holder) => Object.entries(holder));
  for (const [name, value] of fields) {
    if (typeof value !== "boolean") continue;
    if (SAYS_MORE.test(name) && (value || /more|next/i.test(name))) return value;
    if (SAYS_LAST.test(name)) return !value;
  }
  const pointers = [
    ...fields.filter(([name]) => NEXT_POINTER.test(name)).map(([, value]) => value),
    ...headersLike(signs, NEXT_HEADER),
  ];
  if (
    linkHeader(signs, "next") ||
    pointers.some((value) => (isPlainObject(value) ? Object.values(value).some(Boolean) : value))
  )
    return true;
  return pointers.length > 0 || linkHeader(signs, "prev|first|last") ? false : undefined;
}

export const isPaged = (signs: Signs): boolean =>
  saysMore(signs) !== undefined || totalOf(signs, -1) !== undefined;
