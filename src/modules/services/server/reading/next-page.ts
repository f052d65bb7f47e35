// The ways to ask an API that has no integration for its next page.

import type { DescribedPaging } from "../../contract/descriptions.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { CURSOR, lettersOf, MAYBE_OFFSET, OFFSET, PAGE } from "../../contract/paging-names.ts";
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
  lastId: unknown;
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

export function byCursor(page: Page): URL[] {
  const { url, headers, described } = page;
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
  for (const [cursor, usual] of offered) {
    if (typeof cursor !== "number" && (typeof cursor !== "string" || cursor === "")) continue;
    const isSettled = usual === "page" || usual === "offset" || cursors.includes(usual);
    const param = isSettled ? usual : (cursors[0] ?? usual);
    if (url.searchParams.get(param) !== String(cursor)) return [withParam(url, param, cursor)];
  }
  return [];
}

export function byRange(page: Page): Partial<ServiceRequest>[] {
  const range = rangeOf(page);
  if (!range) return [];
  const rows = `${range.last + 1}-${range.last + page.size}`;
  return [{ headers: { range: range.unit ? `${range.unit}=${rows}` : rows } }];
}

/** Spring calls the page's number `number`. */
export const positionIn = (page: Page, name: string): number | undefined =>
  numberIn(
    page.url.searchParams.get(name) ??
      fieldIn(page, name, ...(name === "page" ? ["current_page", "number"] : [])),
  );

function step(page: Page, { name, counts, start }: Counter): URL[] {
  const position = positionIn(page, name);
  if (counts === "rows") return [withParam(page.url, name, (position ?? start ?? 0) + page.size)];
  // Where nothing says whether pages count from 0 or from 1, page 1 is either the next or a repeat.
  const numbers = position === undefined ? [(start ?? 0) + 1, (start ?? 0) + 2] : [position + 1];
  return numbers.map((number) => withParam(page.url, name, number));
}

/** By an offset or a page number that the description, the request or the reply names. */
export function byCounting(page: Page): URL[] {
  const inUse = USUAL_COUNTERS.find(({ name }) => positionIn(page, name) !== undefined);
  const { counter: described } = page.described ?? {};
  const counter = inUse && inUse.name !== described?.name ? inUse : described;
  return counter ? step(page, counter) : [];
}

/** For a list that is known to go on, when nothing says how. A wrong guess only repeats the page. */
export function byGuessing(page: Page): URL[] {
  const { url, lastId, described } = page;
  const afterLast = (name: string): URL[] => (lastId === undefined ? [] : [withParam(url, name, lastId)]);
  const named = ID_PARAMS.find((name) => url.searchParams.has(name) || described?.cursors.includes(name));
  if (named) return afterLast(named);
  return [
    ...step(page, { name: "offset", counts: "rows" }),
    ...step(page, { name: "page", counts: "pages" }),
    ...afterLast("starting_after"),
  ];
}

/** Whether the caller asked for a later page than the first. It is `maybe` if nothing says where pages start. */
export function startsLate(
  { searchParams }: URL,
  described: DescribedPaging | undefined,
): "yes" | "maybe" | undefined {
  const answers = [...searchParams].map(([name, value]) => {
    const [letters, position] = [lettersOf(name), Number(value)];
    const counter = described?.counter?.name === name ? described.counter : undefined;
    if (counter?.start !== undefined) return position > counter.start ? "yes" : undefined;
    if (counter || PAGE.test(letters) || OFFSET.test(letters))
      return position > 1 ? "yes" : position === 1 ? "maybe" : undefined;
    // `after` and `start` are as often filters by time.
    if (MAYBE_OFFSET.test(letters))
      return position > 1 && position < SERVICE_LIMITS.rowsPerRead ? "maybe" : undefined;
    return value && letters !== "after" && CURSOR.test(letters) ? "yes" : undefined;
  });
  return answers.includes("yes") ? "yes" : answers.find(Boolean);
}
