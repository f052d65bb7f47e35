import { isPlainObject } from "es-toolkit";
import { get } from "es-toolkit/compat";
import type { JsonObject } from "../../../../shared/common.ts";
import { lettersOf } from "../../contract/paging-names.ts";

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

// These match a name's letters alone, so `total_count`, `TotalCount` and `totalCount` are one.
const TOTAL =
  /^total(count|items|elements|results|size|records|entries|rows|hits)?$|^(recordstotal|numfound)$|odatacount$|totalitems$/;
const SAYS_MORE = /^(has(more|next)(page|results)?|more|(is)?truncated|incompleteresults)$/;
const SAYS_LAST = /^(done|islast(page)?|last)$/;
const NEXT_POINTER =
  /(^|odata)next(url|uri|link|href|page.*|token|cursor|marker|offset|records.*)?$|^(continue|continuation.*|scrollid)$/;

// Looser forms, which are enough to doubt a list but not to follow it.
const MAY_POINT =
  /next|cursor|continu|marker|scroll|lastevaluated|bookmark|(page|paging|pagination|skip)token/;
const MAY_FLAG = /more|trunc|exceed|partial|incomplete|timedout|limit/;
const MAY_COUNT = /total|count|found|hits|matches|remaining/;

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

/** The fields that may say how the list is paged, by their names' letters. */
export const fieldsIn = (signs: Signs): [letters: string, value: unknown][] =>
  holdersIn(signs).flatMap((holder) =>
    Object.entries(holder).map(([name, value]): [string, unknown] => [lettersOf(name), value]),
  );

export const numberIn = (value: unknown): number | undefined =>
  /^\d+$/.test(String(value)) ? Number(value) : undefined;

const headersLike = ({ headers }: Signs, name: RegExp): string[] =>
  [...headers].filter(([each]) => name.test(each)).map(([, value]) => value);

export function linkHeader({ headers }: { headers: Headers }, relation: string): string | undefined {
  const links = [...(headers.get("link") ?? "").matchAll(/<([^>]*)>([^<]*)/g)];
  const named = new RegExp(`rel="?([^";]*\\s)?(${relation})\\b`, "i");
  return links.find(([, , rest = ""]) => named.test(rest))?.[1];
}

const URL_LIKE = /^(https?:\/\/|\/.*[?/]|\/?[\w-]*\?)/;

/** A link to the next page: in a header, in a field named for it, or in a list of links. */
export function nextLink(signs: Signs): string | undefined {
  const inBody = fieldsIn(signs).flatMap(([name, value]) => {
    if (Array.isArray(value) && /links?$/.test(name))
      return value
        .filter((link) => (link?.rel ?? link?.relation) === "next")
        .map((link) => link.href ?? link.url);
    return NEXT_POINTER.test(name) ? [value, get(value, "href"), get(value, "link")] : [];
  });
  return linkHeader(signs, "next") ?? inBody.find((link) => typeof link === "string" && URL_LIKE.test(link));
}

/** A `Content-Range` that counts rows, such as `items 0-99/130`. */
export function rangeOf({ headers }: Signs): { unit?: string; last: number; total?: number } | undefined {
  const [, unit, last, total] =
    /^(?:(\w+) )?\d+-(\d+)\/(\d+|\*)$/.exec(headers.get("content-range") ?? "") ?? [];
  return last && unit !== "bytes" ? { unit, last: Number(last), total: numberIn(total) } : undefined;
}

export function totalOf(signs: Signs, pageSize: number): number | undefined {
  const inBody = fieldsIn(signs).flatMap(([name, value]) =>
    TOTAL.test(name) ? [value, get(value, "value")] : [],
  );
  const stated = [...headersLike(signs, TOTAL_HEADER), rangeOf(signs)?.total, ...inBody]
    .map(numberIn)
    .find((total) => total !== undefined);
  // `count` is the size of the whole list in some APIs, and of the page in others.
  const count = numberIn(fieldIn(signs, "count"));
  return stated ?? (count !== undefined && count > pageSize ? count : undefined);
}

export const pageCountOf = (signs: Signs): number | undefined =>
  numberIn(
    headersLike(signs, /total-?pages$/)[0] ?? fieldIn(signs, "total_pages", "totalPages", "last_page"),
  );

/** What the reply's yes-or-no fields say of another page. One that says yes outweighs the rest. */
export function flagsMore(signs: Signs): boolean | undefined {
  const answers = fieldsIn(signs).flatMap(([name, value]) => {
    if (typeof value !== "boolean") return [];
    if (SAYS_MORE.test(name)) return value || /more|next/.test(name) ? value : [];
    return SAYS_LAST.test(name) ? !value : [];
  });
  return answers.length > 0 ? answers.includes(true) : undefined;
}

const isSet = (value: unknown): boolean =>
  Boolean(isPlainObject(value) ? Object.values(value).some(Boolean) : value);

/** Whether the reply says that there is another page, or `undefined` if it does not say. */
export function saysMore(signs: Signs): boolean | undefined {
  const flag = flagsMore(signs);
  if (flag !== undefined) return flag;
  const pointers = [
    ...fieldsIn(signs).flatMap(([name, value]) => (NEXT_POINTER.test(name) ? [value] : [])),
    ...headersLike(signs, NEXT_HEADER),
  ];
  if (nextLink(signs) || pointers.some(isSet)) return true;
  return pointers.length > 0 || linkHeader(signs, "prev|first|last") ? false : undefined;
}

function* fieldsAround(value: JsonObject, depth = 0): Generator<[name: string, value: unknown]> {
  for (const [name, inner] of Object.entries(value)) {
    yield [name, inner];
    if (isPlainObject(inner) && depth < 2) yield* fieldsAround(inner, depth + 1);
  }
}

/**
 * The name of a field beside the list that may mean that rows are missing. Once a last page or a total has been
 * seen, only a flag counts, since a count or a cursor is then of something else.
 */
export function suspectField(
  { wrappers: [outermost = {}] }: Signs,
  rows: number,
  hasEnded: boolean,
): string | undefined {
  for (const [name, value] of fieldsAround(outermost)) {
    const letters = lettersOf(name);
    const isFlag = (value === true && MAY_FLAG.test(letters)) || (letters === "relation" && value === "gte");
    const isPointer = MAY_POINT.test(letters) && isSet(value);
    const isCount = MAY_COUNT.test(letters) && (numberIn(value) ?? 0) > rows;
    if (isFlag || (!hasEnded && (isPointer || isCount))) return name;
  }
  return undefined;
}

export const isPaged = (signs: Signs): boolean =>
  saysMore(signs) !== undefined || totalOf(signs, -1) !== undefined;
