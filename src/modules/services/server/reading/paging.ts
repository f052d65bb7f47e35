// Decides what one page of a list shows about the rest, for an API that has no integration.

import { isEqual } from "es-toolkit";
import type { JsonObject } from "../../../../shared/common.ts";
import { clip } from "../../../../shared/text.ts";
import type { DescribedPaging } from "../../contract/descriptions.ts";
import { type ServiceRequest, withParam } from "../http.ts";
import type { Paging, Progress, Reply } from "../integration.ts";
import { type Found, listFinder, recordsWithin } from "./lists.ts";
import {
  byCounting,
  byCursor,
  byGuessing,
  byLink,
  byRange,
  bySameCursor,
  type Page,
  positionIn,
} from "./next-page.ts";
import { flagsMore, numberIn, rangeOf, saysMore, statusIn, suspectField } from "./signals.ts";
import { lastPageOf, pageCountOf, type Total, totalOf } from "./totals.ts";

/** A large page means fewer requests. A server with a lower maximum returns fewer rows. */
const LARGE_PAGE = 100;

/** The first page's URL. `pageSize` is 0 for the service's own size, and -1 for all rows. */
export function firstUrl(url: URL, described: DescribedPaging | undefined, pageSize: number): URL {
  const { size, counter, cursors = [] } = described ?? {};
  const name = described ? size?.name : "limit";
  if (pageSize === 0 || !name || url.searchParams.has(name)) return url;
  if (pageSize > 0) return withParam(url, name, pageSize);
  // With a page number, another size would mean other rows.
  if (!size || (counter && url.searchParams.has(counter.name))) return url;
  // With no way to a next page, a size only truncates.
  if (!counter && cursors.length === 0) return size.maximum ? withParam(url, name, size.maximum) : url;
  return withParam(url, name, Math.min(Math.max(size.default ?? 0, LARGE_PAGE), size.maximum ?? Infinity));
}

export const PART: Paging = { state: "cut", because: "The service sent only a part (HTTP 206)." };

const toRequests = (urls: URL[]): Partial<ServiceRequest>[] => urls.map((url) => ({ url }));

/** Servers cap a size without saying so, even below their described maximum. Only the default is sure to be allowed. */
function isShorterThanAllowed({ url, size, described }: Page): boolean {
  const { name = "", default: usual = 0 } = described?.size ?? {};
  return size < Math.min(numberIn(url.searchParams.get(name)) ?? usual, usual);
}

export const doubtFrom = (field: string | undefined): string | undefined =>
  field && `The reply's field "${clip(field, 60)}" suggests that rows are missing.`;

export const mayHaveMore = (described: DescribedPaging | undefined): string =>
  `The service may have more: the reply gives no total or last page, and ${described ? "its description does not rule paging out" : "no description says whether it is paged"}.`;

/** The total, if it counts the rows. One that may not is believed once exactly that many have come. */
const rowCount = (total: Total | undefined, { rowsSoFar }: Page): number | undefined =>
  total?.kind === "rows" || (total?.kind === "unsure" && total.value === rowsSoFar) ? total.value : undefined;

function byCount(page: Page, stated: Total | undefined, more: boolean | undefined): Paging {
  const { size, rowsSoFar, pagesSoFar, described } = page;
  const [total, pages] = [rowCount(stated, page), pageCountOf(page)];
  const isCounted = total !== undefined || pages !== undefined;
  const position = positionIn(page, { name: "page", counts: "pages" }) ?? 0;
  const isAtEnd =
    total === undefined ? Math.max(pagesSoFar, position) >= (pages ?? Infinity) : rowsSoFar >= total;
  const counted = byCounting(page);
  const next =
    size > 0 ? [...byRange(page), ...toRequests(counted.length > 0 ? counted : byGuessing(page))] : [];

  if (more) {
    const hasEnded = size === 0 && ((isAtEnd && pagesSoFar > 1) || !flagsMore(page));
    return hasEnded ? { state: "last" } : { state: "more", next };
  }
  if (size === 0 || (more === false && !isCounted)) return { state: "last" };
  if (isAtEnd) {
    // On a first page, a total may count only that page. Where pages count from 0, `last_page` is one short of their count.
    const mayGoOn =
      total === undefined
        ? position < (lastPageOf(page) ?? 0)
        : pagesSoFar === 1 && pages === undefined && counted.length > 0;
    return mayGoOn && more === undefined ? { state: "maybe", next } : { state: "last" };
  }
  if (isCounted) return { state: "more", next };
  if (stated && stated.value > rowsSoFar)
    return { state: stated.kind === "atLeast" ? "more" : "maybe", next };
  if (counted.length > 0 || rangeOf(page))
    return { state: "maybe", next: [...byRange(page), ...toRequests(counted)] };
  return described?.isUnpaged || isShorterThanAllowed(page)
    ? { state: "last", doubt: doubtFrom(suspectField(page, rowsSoFar, false)) }
    : { state: "unproven", because: mayHaveMore(described) };
}

/** A reply can hold several lists that are each paged, as GraphQL's can. Only one is followed. */
const holdsAnotherCutList = (content: unknown, found: Found | undefined): boolean =>
  recordsWithin(content).some(
    ({ wrappers }) =>
      !wrappers.some((wrapper) => found?.wrappers.includes(wrapper)) &&
      saysMore({ headers: new Headers(), wrappers }),
  );

const ANOTHER_LIST: Paging = {
  state: "cut",
  because: "Another list in the reply has more pages. Ask for one list at a time.",
};

/** A service may point on for ever, through pages that are empty. */
const MAX_EMPTY_PAGES = 5;

/** Judges the pages of one list, in order. */
export function pager(
  serviceUrl: string,
  described: DescribedPaging | undefined,
): (reply: Reply, progress: Progress) => Paging {
  const findList = listFinder();
  let wasPointedTo = false;
  let emptyPages = 0;
  let firstStatus: JsonObject | undefined;
  let previous: Paging | undefined;

  /** An empty page shows the end only if the service says that it went as well as the first. */
  function asFailure(page: Page): Paging | undefined {
    const status = statusIn(page);
    firstStatus ??= status;
    if (page.size > 0 || isEqual(status, firstStatus)) return undefined;
    const wasCertain = previous?.state === "more";
    const isCounted = previous?.total === page.rowsSoFar;
    if (isCounted && !wasCertain) return undefined;
    return {
      state: wasCertain && !isCounted ? "cut" : "unproven",
      because: `Page ${page.pagesSoFar} was empty, but may be an error: its status or message differs from the first page's.`,
    };
  }

  function judge(page: Page, total: Total | undefined): Paging {
    const more = saysMore(page);
    const again = wasPointedTo && more !== false ? bySameCursor(page) : [];
    const pointed = [byLink(serviceUrl, page), byCursor(page), again].find(({ length }) => length > 0);
    // A service that points to each next page shows the last by pointing to none.
    if (flagsMore(page) === false || (wasPointedTo && !pointed && !more)) return { state: "last" };
    wasPointedTo = pointed !== undefined;
    emptyPages = page.size === 0 ? emptyPages + 1 : 0;
    if (!pointed || more === false) return byCount(page, total, more);
    if (emptyPages >= MAX_EMPTY_PAGES)
      return {
        state: "unproven",
        because: `The service points to a next page, but the last ${emptyPages} were empty.`,
      };
    // A field such as `after` or `cursor` may only repeat what was asked.
    return { state: more ? "more" : "maybe", next: toRequests(pointed) };
  }

  return (reply, progress) => {
    const { url, headers, status } = reply;
    const found = findList(reply);
    const { items = [], wrappers = [] } = found ?? {};
    const page: Page = { ...progress, url, headers, wrappers, items, described };
    if (status === 206 && !rangeOf(page)) return PART;
    const stated = totalOf(page, items);
    // A number below the rows that came is a total of something else.
    const total = stated && stated.value >= page.rowsSoFar ? stated : undefined;
    const judged = asFailure(page) ?? judge(page, total);
    const paging =
      judged.state !== "more" && holdsAnotherCutList(reply.content, found) ? ANOTHER_LIST : judged;
    // On a later page, a flag may only mean that this page is not the whole list.
    const isOnlyPage = page.pagesSoFar === 1 && paging.state !== "more";
    previous = {
      total: rowCount(total, page),
      doubt: isOnlyPage ? doubtFrom(suspectField(page, page.rowsSoFar, true)) : undefined,
      ...paging,
    };
    return previous;
  };
}
