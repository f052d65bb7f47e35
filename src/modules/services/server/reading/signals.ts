import { isPlainObject } from "es-toolkit";
import { get } from "es-toolkit/compat";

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
  "data",
  "hits",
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

export interface Reply {
  headers: Headers;
  content: unknown;
}

const holdersIn = (content: unknown): Record<string, unknown>[] =>
  isPlainObject(content)
    ? [content, ...HOLDERS.map((holder) => get(content, holder))].filter(isPlainObject)
    : [];

export const fieldIn = (content: unknown, ...names: string[]): unknown =>
  names
    .flatMap((name) => holdersIn(content).map((holder) => get(holder, name)))
    .find((value) => value !== undefined && !isPlainObject(value));

export const numberIn = (value: unknown): number | undefined =>
  /^\d+$/.test(String(value)) ? Number(value) : undefined;

export function linkHeader({ headers }: Reply, relation: string): string | undefined {
  const links = [...(headers.get("link") ?? "").matchAll(/<([^>]*)>([^<]*)/g)];
  return links.find(([, , rest]) =>
    new RegExp(`rel="?([^";]*\\s)?(${relation})\\b`, "i").test(String(rest)),
  )?.[1];
}

export function totalOf({ headers, content }: Reply, pageSize: number): number | undefined {
  const stated = numberIn(
    headers.get("x-total-count") ?? headers.get("x-total") ?? fieldIn(content, ...TOTAL_FIELDS),
  );
  // `count` is the size of the whole list in some APIs, and of the page in others.
  const count = numberIn(fieldIn(content, "count"));
  return stated ?? (count !== undefined && count > pageSize ? count : undefined);
}

/** Whether the reply says that there is another page, or `undefined` if it does not say. */
export function saysMore(reply: Reply): boolean | undefined {
  const fields = holdersIn(reply.content).flatMap((holder) => Object.entries(holder));
  for (const [name, value] of fields) {
    if (typeof value !== "boolean") continue;
    if (SAYS_MORE.test(name) && (value || /more|next/i.test(name))) return value;
    if (SAYS_LAST.test(name)) return !value;
  }
  const pointers = fields.filter(([name]) => NEXT_POINTER.test(name));
  if (
    linkHeader(reply, "next") ||
    pointers.some(([, value]) => (isPlainObject(value) ? Object.values(value).some(Boolean) : value))
  )
    return true;
  return pointers.length > 0 || linkHeader(reply, "prev|first|last") ? false : undefined;
}

export const isPaged = (reply: Reply): boolean =>
  saysMore(reply) !== undefined || totalOf(reply, -1) !== undefined;
