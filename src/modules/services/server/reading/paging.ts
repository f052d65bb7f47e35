import { isWithin } from "../../contract/url-scope.ts";
import { fieldIn, linkHeader, numberIn, type Reply, saysMore, totalOf } from "./signals.ts";

// Works out, from one page of a list, whether there is another and where.

const LINK_FIELDS = [
  "next",
  "next.href",
  "next.link",
  "next_url",
  "nextUrl",
  "nextLink",
  "next_page_url",
  "next_page",
  "nextRecordsUrl",
  "@odata.nextLink",
];

/** Each reply field that may hold a cursor, with the query parameter to send it in if the description names none. */
const CURSOR_FIELDS: Record<string, string> = {
  next_cursor: "cursor",
  nextCursor: "cursor",
  next_page_token: "page_token",
  nextPageToken: "pageToken",
  next_token: "next_token",
  nextToken: "nextToken",
  NextToken: "NextToken",
  continue: "continue",
  endCursor: "after",
  "next.after": "after",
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
const OFFSET_PARAMS = ["offset", "skip", "$skip", "startAt", "start_index"];
const PAGE_PARAMS = ["page", "page_number", "pageNumber"];
const ID_PARAMS = ["starting_after", "after", "after_id", "since_id"];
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

/** A list of just this length may be a server's default page. */
const USUAL_SIZES = [10, 20, 25, 30, 50, 100, 200, 250, 500, 1000];

export interface Page extends Reply {
  url: URL;
  size: number;
  lastId: unknown;
  /** The rows fetched so far, this page's included. */
  rowsSoFar: number;
  /** The query parameters that the description lists, if there is one. */
  described: string[] | undefined;
}

/** URLs to try in turn until one gives new rows, and how likely it is that there are more rows. */
interface Continuation {
  urls: URL[];
  likelihood: "certain" | "possible" | "remote";
}

export function withParam(url: URL, name: string, value: unknown): URL {
  const next = new URL(url);
  next.searchParams.set(name, String(value));
  return next;
}

const lastSegment = ({ pathname }: URL): string | undefined => pathname.split("/").findLast(Boolean);

/** Behind a proxy a link's scheme, host and prefix are often wrong, so only its query is taken unless its path does the paging. */
function byLink(serviceUrl: string, page: Page): URL[] {
  const inBody = LINK_FIELDS.map((name) => fieldIn(page.content, name)).find(
    (value) => typeof value === "string" && /^(https?:\/\/|\/.*[?/]|\/?[\w-]*\?)/.test(value),
  );
  const link = linkHeader(page, "next") ?? inBody;
  const given = typeof link === "string" && URL.parse(link, page.url.href);
  if (!given) return [];
  const at = (path: string): URL => new URL(page.url.origin + path + given.search);
  const pagesByPath =
    lastSegment(given) !== lastSegment(page.url) && isWithin(serviceUrl, at(given.pathname));
  return [...(pagesByPath ? [at(given.pathname)] : []), ...(given.search ? [at(page.url.pathname)] : [])];
}

function byCursor({ url, content, described = [] }: Page): URL[] {
  // Airtable calls its cursor an offset.
  const offset = fieldIn(content, "offset");
  if (typeof offset === "string" && offset && numberIn(offset) === undefined)
    return [withParam(url, "offset", offset)];
  for (const [field, usual] of Object.entries(CURSOR_FIELDS)) {
    const cursor = fieldIn(content, field);
    if (typeof cursor !== "number" && (typeof cursor !== "string" || cursor === "")) continue;
    const isSettled = usual === "page" || usual === "offset" || described.includes(usual);
    const param = isSettled ? usual : (CURSOR_PARAMS.find((name) => described.includes(name)) ?? usual);
    if (url.searchParams.get(param) !== String(cursor)) return [withParam(url, param, cursor)];
  }
  return [];
}

/** Spring calls the page's number `number`, and counts from 0. */
const positionIn = ({ url, content }: Page, name: string): number | undefined =>
  numberIn(
    url.searchParams.get(name) ??
      fieldIn(content, name, ...(name === "page" ? ["current_page", "number"] : [])),
  );

/** By offset, page number or last id. With `mayGuess`, the usual names are tried even if nothing mentions them. */
function byCounting(page: Page, mayGuess: boolean): URL[] {
  const { url, size, lastId, described = [] } = page;
  const step = (name: string): URL[] => {
    if (ID_PARAMS.includes(name)) return lastId === undefined ? [] : [withParam(url, name, lastId)];
    return [
      withParam(
        url,
        name,
        PAGE_PARAMS.includes(name) ? (positionIn(page, name) ?? 1) + 1 : (positionIn(page, name) ?? 0) + size,
      ),
    ];
  };
  const counters = [...OFFSET_PARAMS, ...PAGE_PARAMS];
  const choices = [
    [
      ...counters.filter((name) => positionIn(page, name) !== undefined),
      ...ID_PARAMS.filter((name) => mayGuess && url.searchParams.has(name)),
    ],
    [...counters, ...(mayGuess ? ID_PARAMS : [])].filter((name) => described.includes(name)),
    mayGuess ? ["offset", "page", "starting_after"] : [],
  ];
  return choices.map((names) => names.flatMap(step)).find((urls) => urls.length > 0) ?? [];
}

/** Gives `undefined` at the end of the list. */
export function continuationOf(serviceUrl: string, page: Page): Continuation | undefined {
  const { url, content, size, rowsSoFar } = page;
  const more = saysMore(page);
  if (more === false) return undefined;
  for (const urls of [byLink(serviceUrl, page), byCursor(page)])
    if (urls.length > 0) return { urls, likelihood: "certain" };

  const total = totalOf(page, size);
  const pages = numberIn(fieldIn(content, "total_pages", "totalPages", "last_page"));
  const isAtEnd =
    total !== undefined
      ? rowsSoFar >= total
      : pages !== undefined && (positionIn(page, "page") ?? 1) >= pages;
  if (isAtEnd || (size === 0 && !more)) return undefined;
  if (more || total !== undefined || pages !== undefined)
    return { urls: size > 0 ? byCounting(page, true) : [], likelihood: "certain" };

  // A page shorter than was asked for proves nothing, since servers cap the size. A full one is a hint.
  const isFull = SIZE_PARAMS.some(
    (name) => numberIn(url.searchParams.get(name) ?? fieldIn(content, name)) === size,
  );
  const urls = byCounting(page, isFull);
  if (urls.length > 0) return { urls, likelihood: "possible" };
  const looksPaged = !page.described && page.lastId !== undefined && USUAL_SIZES.includes(size);
  return looksPaged ? { urls: byCounting(page, true), likelihood: "remote" } : undefined;
}
