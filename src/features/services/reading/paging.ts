import { get } from "es-toolkit/compat";
import { isWithin } from "../address.ts";
import type { ServiceReply } from "../connection.ts";

// Works out, from one page of a list, whether there is another and where.

const LINK_FIELDS = [
  "next",
  "next_url",
  "nextUrl",
  "nextLink",
  "next_page_url",
  "next_page",
  "@odata.nextLink",
  "next.href",
];

/** Where a cursor is given, and the parameter that takes it back if the description names none. */
const CURSOR_FIELDS: Record<string, string> = {
  next_cursor: "cursor",
  nextCursor: "cursor",
  next_page_token: "page_token",
  nextPageToken: "pageToken",
  next_token: "next_token",
  nextToken: "nextToken",
  continue: "continue",
  endCursor: "after",
  next_offset: "offset",
  next_page: "page",
  nextPage: "page",
  next: "cursor",
  cursor: "cursor",
  after: "after",
};

const CURSOR_PARAMS = [
  "cursor",
  "page_token",
  "pageToken",
  "next_token",
  "nextToken",
  "continue",
  "after",
  "marker",
];
const TOTAL_FIELDS = [
  "total",
  "total_count",
  "totalCount",
  "total_items",
  "totalItems",
  "totalElements",
  "total_results",
  "@odata.count",
];
const OFFSET_PARAMS = ["offset", "skip", "$skip", "startAt", "start_index"];
const ID_PARAMS = ["starting_after", "after", "after_id", "since_id"];
const PAGE_PARAMS = ["page", "page_number", "pageNumber"];
export const SIZE_PARAMS = [
  "limit",
  "per_page",
  "page_size",
  "pageSize",
  "perPage",
  "size",
  "max_results",
  "maxResults",
  "$top",
];

/** Where APIs put their paging fields. */
const HOLDERS = [
  "links",
  "_links",
  "meta",
  "metadata",
  "paging",
  "pagination",
  "page_info",
  "pageInfo",
  "response_metadata",
  "meta.pagination",
  "data",
];

export interface Page {
  reply: ServiceReply;
  content: unknown;
  size: number;
  lastId: unknown;
  /** The rows fetched so far, this page's included. */
  rowsSoFar: number;
  /** The query parameters that the description lists. */
  described: string[];
}

export type Continuation =
  | { kind: "end" }
  /** Addresses to try in turn, until one gives rows that are new. `isCertain` says that such rows exist. */
  | { kind: "more"; urls: URL[]; isCertain: boolean };

function fieldIn(content: unknown, name: string): unknown {
  if (Array.isArray(content)) return undefined;
  const holders = [content, ...HOLDERS.map((holder) => get(content, holder))];
  return holders.map((holder) => get(holder, name)).find((value) => value !== undefined);
}

const firstOf = (content: unknown, names: string[]): unknown =>
  names.map((name) => fieldIn(content, name)).find((value) => value !== undefined);

const numberIn = (value: unknown): number | undefined =>
  /^\d+$/.test(String(value)) ? Number(value) : undefined;

export function totalOf({ reply: { headers }, content, size }: Page): number | undefined {
  const stated = numberIn(
    headers.get("x-total-count") ?? headers.get("x-total") ?? firstOf(content, TOTAL_FIELDS),
  );
  // `count` is the whole list's in some APIs and the page's in others.
  const count = numberIn(fieldIn(content, "count"));
  return stated ?? (count !== undefined && count > size ? count : undefined);
}

export function withParam(url: URL, name: string, value: unknown): URL {
  const next = new URL(url);
  next.searchParams.set(name, String(value));
  return next;
}

function linkIn({ reply, content }: Page): string | undefined {
  const inHeader = [...(reply.headers.get("link") ?? "").matchAll(/<([^>]*)>([^<]*)/g)].find(([, , rest]) =>
    /rel="?([^";]*\s)?next\b/i.test(String(rest)),
  );
  const inBody = LINK_FIELDS.map((name) => fieldIn(content, name)).find(
    (value) => typeof value === "string" && /^(https?:\/\/|\/.*[?/]|\/?[\w-]*\?)/.test(value),
  );
  return inHeader?.[1] ?? (inBody as string | undefined);
}

/** Behind a proxy a link's scheme, host and path are often wrong, so only its query is taken if that says anything. */
function followLink(serviceUrl: string, current: URL, link: string): URL[] {
  const given = URL.parse(link, current.href);
  if (!given) return [];
  if (!given.search || given.search === current.search) return isWithin(serviceUrl, given) ? [given] : [];
  const next = new URL(current);
  next.search = given.search;
  return [next];
}

function byCursor({ reply: { url }, content, described }: Page): URL | undefined {
  for (const [field, usual] of Object.entries(CURSOR_FIELDS)) {
    const cursor = fieldIn(content, field);
    if (typeof cursor !== "number" && (typeof cursor !== "string" || cursor === "")) continue;
    const isCounter = usual === "page" || usual === "offset" || described.includes(usual);
    const param = isCounter ? usual : (CURSOR_PARAMS.find((name) => described.includes(name)) ?? usual);
    if (url.searchParams.get(param) !== String(cursor)) return withParam(url, param, cursor);
  }
  return undefined;
}

/** The next offset and page number. With `mayGuess`, the usual names are tried even if nothing mentions them. */
function byCounting({ reply: { url }, content, size, described }: Page, mayGuess: boolean): URL[] {
  const current = (name: string): number | undefined =>
    numberIn(url.searchParams.get(name) ?? fieldIn(content, name));
  const nextOffset = (name: string): URL => withParam(url, name, (current(name) ?? 0) + size);
  const nextPage = (name: string): URL => withParam(url, name, (current(name) ?? 1) + 1);
  for (const isKnown of [
    (name: string) => current(name) !== undefined,
    (name: string) => described.includes(name),
  ]) {
    const urls = [
      ...OFFSET_PARAMS.filter(isKnown).map(nextOffset),
      ...PAGE_PARAMS.filter(isKnown).map(nextPage),
    ];
    if (urls.length > 0) return urls;
  }
  return mayGuess ? [nextOffset("offset"), nextPage("page")] : [];
}

export function continuationOf(serviceUrl: string, page: Page): Continuation {
  const { reply, content, size, rowsSoFar } = page;
  const hasMore = firstOf(content, ["has_more", "hasMore", "has_next", "hasNext", "hasNextPage"]);
  if (hasMore === false) return { kind: "end" };

  const link = linkIn(page);
  if (link) return { kind: "more", urls: followLink(serviceUrl, reply.url, link), isCertain: true };
  const cursor = byCursor(page);
  if (cursor) return { kind: "more", urls: [cursor], isCertain: true };

  const total = totalOf(page);
  const pages = numberIn(firstOf(content, ["total_pages", "totalPages", "last_page"]));
  const number = numberIn(reply.url.searchParams.get("page") ?? fieldIn(content, "page")) ?? 1;
  const saysNoNext =
    reply.headers.get("link")?.match(/rel="?(prev|first|last)/) ||
    firstOf(content, [...LINK_FIELDS, ...Object.keys(CURSOR_FIELDS)]) !== undefined;
  const isAtEnd = total !== undefined ? rowsSoFar >= total : pages !== undefined && number >= pages;
  if (size === 0 || isAtEnd || (saysNoNext && hasMore !== true)) return { kind: "end" };

  const afterId = ID_PARAMS.find((name) => page.described.includes(name));
  if (hasMore === true && afterId && page.lastId !== undefined)
    return { kind: "more", urls: [withParam(reply.url, afterId, page.lastId)], isCertain: true };

  const isCertain = hasMore === true || total !== undefined || pages !== undefined;
  // A page shorter than was asked for proves nothing, since servers cap the size. A full one is a hint.
  const isFull = SIZE_PARAMS.some(
    (name) => numberIn(reply.url.searchParams.get(name) ?? fieldIn(content, name)) === size,
  );
  const urls = byCounting(page, isCertain || isFull);
  return urls.length > 0 ? { kind: "more", urls, isCertain } : { kind: "end" };
}
