import { isPlainObject } from "es-toolkit";
import { get } from "es-toolkit/compat";
import { parseJsonObject } from "../../../../core/platform/json.ts";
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

// These match a name's letters alone, so `has_more`, `HasMore` and `hasMore` are one.
const SAYS_MORE = /^(has(more|next)(page|results)?|more|(is)?truncated|incompleteresults)$/;
const SAYS_LAST = /^(done|islast(page)?|last)$/;
const SAYS_EARLIER = /^hasprev(ious)?(page)?$/;
const STATUS =
  /^(ret|err(or)?|result|status)?(code|status|stat|rc|ret|success|ok|msg|message|errors?|errno)$/;
const NEXT_POINTER =
  /(^|odata)next(url|uri|link|href|page.*|token|cursor|marker|offset|records.*)?$|^(continue|continuation.*|scrollid)$/;

// Looser forms, which are enough to doubt a list but not to follow it.
const MAY_POINT =
  /next|cursor|continu|marker|scroll|lastevaluated|bookmark|(page|paging|pagination|skip)token/;
const MAY_FLAG = /more|trunc|exceed|partial|incomplete|timedout|limit/;
const MAY_COUNT = /total|count|found|hits|matches|remaining/;

const NEXT_HEADER = /(^|-)(next|continuation)(-|$)|cursor/;
const FLAG_HEADER = /^x-(pagination-)?(has-|is-|more$|truncated$)/;
const PAGING_HEADER = /(^|-)(page|paging|pagination)(-|$)/;

/** The places where a reply can say how it is paged. */
export interface Signs {
  headers: Headers;
  /** The objects around the list. */
  wrappers: JsonObject[];
}

/** Some APIs send in headers the fields that others put beside the list. */
const inHeaders = (headers: Headers): unknown[] => [
  parseJsonObject(headers.get("x-pagination") ?? headers.get("pagination") ?? ""),
  Object.fromEntries(
    [...headers]
      .filter(([name]) => FLAG_HEADER.test(name))
      .map(([name, value]) => [name.replace(/^x-(pagination-)?/, ""), value]),
  ),
];

const holdersIn = ({ headers, wrappers }: Signs): JsonObject[] =>
  [
    ...wrappers.flatMap((wrapper) => [wrapper, ...HOLDERS.map((holder) => get(wrapper, holder))]),
    ...inHeaders(headers),
  ].filter(isPlainObject);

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

export const headersLike = ({ headers }: Signs, name: RegExp): string[] =>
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

function yesOrNo(value: unknown): boolean | undefined {
  if (typeof value === "object") return undefined;
  return /^(true|1)$/i.test(String(value)) || (/^(false|0)$/i.test(String(value)) ? false : undefined);
}

/** What the reply's yes-or-no fields say of another page. One that says yes outweighs the rest. */
export function flagsMore(signs: Signs): boolean | undefined {
  const answers = fieldsIn(signs).flatMap(([name, value]) => {
    const flag = yesOrNo(value);
    if (flag === undefined) return [];
    if (SAYS_MORE.test(name)) return flag || /more|next/.test(name) ? flag : [];
    // A number under `last` or `done` is a page or a count.
    return SAYS_LAST.test(name) && numberIn(value) === undefined ? !flag : [];
  });
  return answers.length > 0 ? answers.includes(true) : undefined;
}

export const flagsEarlier = (signs: Signs): boolean =>
  fieldsIn(signs).some(([name, value]) => SAYS_EARLIER.test(name) && yesOrNo(value));

/** The fields that say how the request went. An error of no known shape still changes them. */
export const statusIn = (signs: Signs): JsonObject =>
  Object.fromEntries(fieldsIn(signs).filter(([name]) => STATUS.test(name)));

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

export function* fieldsAround(value: JsonObject, depth = 0): Generator<[name: string, value: unknown]> {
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
  { headers, wrappers: [outermost = {}] }: Signs,
  rows: number,
  hasEnded: boolean,
): string | undefined {
  for (const [name, value] of fieldsAround(outermost)) {
    const letters = lettersOf(name);
    const isFlag =
      ((value === true || value === "true") && MAY_FLAG.test(letters)) ||
      (letters === "relation" && value === "gte");
    const isPointer = MAY_POINT.test(letters) && isSet(value);
    const isCount = MAY_COUNT.test(letters) && (numberIn(value) ?? 0) > rows;
    if (isFlag || (!hasEnded && (isPointer || isCount))) return name;
  }
  return hasEnded ? undefined : [...headers.keys()].find((name) => PAGING_HEADER.test(name));
}
