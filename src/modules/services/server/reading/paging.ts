// Decides what one page of a list shows about the rest, for an API that has no integration.

import type { JsonObject } from "../../../../shared/common.ts";
import { clip } from "../../../../shared/text.ts";
import type { DescribedPaging } from "../../contract/descriptions.ts";
import { type ServiceRequest, withParam } from "../http.ts";
import type { Paging, Progress, Reply } from "../integration.ts";
import { listFinder } from "./lists.ts";
import { byCounting, byCursor, byGuessing, byLink, byRange, type Page, positionIn } from "./next-page.ts";
import { flagsMore, numberIn, pageCountOf, rangeOf, saysMore, suspectField, totalOf } from "./signals.ts";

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

/** Servers cap a size without saying so. A short list proves nothing, unless the description vouches for the size. */
function isShorterThanAllowed({ url, size, described }: Page): boolean {
  if (!described?.size) return false;
  const { name, default: usual, maximum } = described.size;
  const asked = numberIn(url.searchParams.get(name)) ?? usual ?? 0;
  // A list of just the default size may be from a server that ignored the size.
  return size !== usual && size < Math.min(asked, maximum ?? usual ?? 0);
}

export const doubtFrom = (field: string | undefined): string | undefined =>
  field && `The reply's field "${clip(field, 60)}" suggests that rows are missing.`;

export const mayHaveMore = (described: DescribedPaging | undefined): string =>
  `The service may have more: the reply gives no total or last page, and ${described ? "its description does not rule paging out" : "no description says whether it is paged"}.`;

function byCount(page: Page, total: number | undefined, more: boolean | undefined): Paging {
  const { size, rowsSoFar, pagesSoFar, described } = page;
  const pages = pageCountOf(page);
  const isCounted = total !== undefined || pages !== undefined;
  const isAtEnd =
    total === undefined
      ? Math.max(pagesSoFar, positionIn(page, "page") ?? 0) >= (pages ?? Infinity)
      : rowsSoFar >= total;
  const counted = byCounting(page);
  // On a first page, a total may count only that page.
  if (
    isAtEnd &&
    pagesSoFar === 1 &&
    more === undefined &&
    size > 0 &&
    pages === undefined &&
    counted.length > 0
  )
    return { state: "maybe", next: toRequests(counted) };
  const hasEnded = more
    ? (isAtEnd && pagesSoFar > 1) || (size === 0 && !flagsMore(page))
    : isAtEnd || size === 0;
  if (hasEnded || (more === false && !isCounted)) return { state: "last" };

  if (more || isCounted) {
    const urls = counted.length > 0 ? counted : byGuessing(page);
    return { state: "more", next: size > 0 ? [...byRange(page), ...toRequests(urls)] : [] };
  }
  if (counted.length > 0 || rangeOf(page))
    return { state: "maybe", next: [...byRange(page), ...toRequests(counted)] };
  return described?.isUnpaged || isShorterThanAllowed(page)
    ? { state: "last", doubt: doubtFrom(suspectField(page, rowsSoFar, false)) }
    : { state: "unproven", because: mayHaveMore(described) };
}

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

  function judge(page: Page, total: number | undefined): Paging {
    const more = saysMore(page);
    const pointed = [byLink(serviceUrl, page), byCursor(page)].find(({ length }) => length > 0);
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
    const lastId = (found?.items.at(-1) as JsonObject | undefined)?.id;
    const page: Page = { ...progress, url, headers, wrappers: found?.wrappers ?? [], lastId, described };
    if (status === 206 && !rangeOf(page)) return PART;
    const stated = totalOf(page, page.size);
    // A number below the rows that came is a total of something else.
    const total = stated !== undefined && stated >= page.rowsSoFar ? stated : undefined;
    const paging = judge(page, total);
    // On a later page, a flag may only mean that this page is not the whole list.
    const isOnlyPage = page.pagesSoFar === 1 && paging.state !== "more";
    return {
      total,
      doubt: isOnlyPage ? doubtFrom(suspectField(page, page.rowsSoFar, true)) : undefined,
      ...paging,
    };
  };
}
