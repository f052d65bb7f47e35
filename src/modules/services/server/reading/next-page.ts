// The ways to ask an API that has no integration for its next page.

import type { DescribedPaging } from "../../contract/descriptions.ts";
import { isWithin } from "../../contract/url-scope.ts";
import { type ServiceRequest, withParam } from "../http.ts";
import type { Progress } from "../integration.ts";
import { fieldIn, nextLink, numberIn, rangeOf, type Signs } from "./signals.ts";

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

type Counter = NonNullable<DescribedPaging["counter"]>;

const USUAL_COUNTERS: Counter[] = [
  ...["offset", "skip", "$skip", "startAt", "start_index"].map((name): Counter => ({ name, counts: "rows" })),
  ...["page", "page_number", "pageNumber"].map((name): Counter => ({ name, counts: "pages" })),
];

const ID_PARAMS = ["starting_after", "after", "after_id", "since_id"];

export interface Page extends Signs, Progress {
  url: URL;
  items: unknown[];
  described: DescribedPaging | undefined;
}

const lastSegment = ({ pathname }: URL): string | undefined => pathname.split("/").findLast(Boolean);

/** Behind a proxy a link's scheme, host and prefix are often wrong, so only its query is taken unless its path does the paging. */
export function byLink(serviceUrl: string, page: Page): URL[] {
  const link = nextLink(page);
  const given = link && URL.parse(link, page.url.href);
  if (!given) return [];
  const at = (path: string): URL => new URL(page.url.origin + path + given.search);
  const pagesByPath =
    lastSegment(given) !== lastSegment(page.url) && isWithin(serviceUrl, at(given.pathname));
  return [...(pagesByPath ? [at(given.pathname)] : []), ...(given.search ? [at(page.url.pathname)] : [])];
}

/** The reply's cursors, the likeliest first, each with the parameter to send it in. */
function cursorsIn(page: Page): { param: string; cursor: string }[] {
  const { headers, described } = page;
  const cursors = described?.cursors ?? [];
  const offset = fieldIn(page, "offset");
  const offered: [cursor: unknown, usualParam: string][] = [
    // Airtable calls its cursor an offset.
    [numberIn(offset) === undefined ? offset : undefined, "offset"],
    ...Object.entries(CURSOR_FIELDS).map(([field, usual]): [unknown, string] => [
      fieldIn(page, field),
      usual,
    ]),
    // Some give the next cursor under the parameter's own name.
    ...cursors.map((name): [unknown, string] => [fieldIn(page, name), name]),
    [headers.get("x-next-page"), "page"],
    [headers.get("x-next-cursor"), "cursor"],
  ];
  return offered.flatMap(([cursor, usual]) => {
    if (typeof cursor !== "number" && (typeof cursor !== "string" || cursor === "")) return [];
    const isSettled = usual === "page" || usual === "offset" || cursors.includes(usual);
    return { param: isSettled ? usual : (cursors[0] ?? usual), cursor: String(cursor) };
  });
}

export function byCursor(page: Page): URL[] {
  const found = cursorsIn(page).find(({ param, cursor }) => page.url.searchParams.get(param) !== cursor);
  return found ? [withParam(page.url, found.param, found.cursor)] : [];
}

/** A scroll keeps its place on the server, so the same cursor brings the next rows. */
export const bySameCursor = (page: Page): URL[] =>
  page.size > 0 && cursorsIn(page).some(({ param }) => param !== "page") ? [page.url] : [];

export function byRange(page: Page): Partial<ServiceRequest>[] {
  const range = rangeOf(page);
  if (!range) return [];
  const rows = `${range.last + 1}-${range.last + page.size}`;
  return [{ headers: { range: range.unit ? `${range.unit}=${rows}` : rows } }];
}

/** Spring calls the page's number `number`. */
const statedIn = (page: Page, name: string): number | undefined =>
  numberIn(fieldIn(page, name, ...(name === "page" ? ["current_page", "number"] : [])));

/** Where this page starts. A reply that states a place beyond the rows that came before means the next page's. */
export function positionIn(page: Page, { name, counts }: Counter): number | undefined {
  const asked = numberIn(page.url.searchParams.get(name));
  const stated = statedIn(page, name);
  const furthest =
    counts === "pages" ? page.pagesSoFar : Math.min(page.rowsSoFar - page.size + 1, page.rowsSoFar - 1);
  return asked ?? (stated !== undefined && stated <= furthest ? stated : undefined);
}

function step(page: Page, counter: Counter): URL[] {
  const { name, counts, start } = counter;
  const position = positionIn(page, counter);
  if (counts === "rows") return [withParam(page.url, name, (position ?? start ?? 0) + page.size)];
  // Where nothing says whether pages count from 0 or from 1, page 1 is either the next or a repeat.
  const numbers = position === undefined ? [(start ?? 0) + 1, (start ?? 0) + 2] : [position + 1];
  return numbers.map((number) => withParam(page.url, name, number));
}

/** By an offset or a page number that the description, the request or the reply names. */
export function byCounting(page: Page): URL[] {
  const inUse = USUAL_COUNTERS.find(
    ({ name }) => (numberIn(page.url.searchParams.get(name)) ?? statedIn(page, name)) !== undefined,
  );
  const { counter: described } = page.described ?? {};
  const counter = inUse && inUse.name !== described?.name ? inUse : described;
  return counter ? step(page, counter) : [];
}

/** For a list that is known to go on, when nothing says how. A wrong guess only repeats the page. */
export function byGuessing(page: Page): URL[] {
  const { url, items, described } = page;
  const lastId: unknown = Object(items.at(-1)).id;
  const afterLast = (name: string): URL[] => (lastId === undefined ? [] : [withParam(url, name, lastId)]);
  const named = ID_PARAMS.find((name) => url.searchParams.has(name) || described?.cursors.includes(name));
  if (named) return afterLast(named);
  return [
    ...step(page, { name: "offset", counts: "rows" }),
    ...step(page, { name: "page", counts: "pages" }),
    ...afterLast("starting_after"),
  ];
}
