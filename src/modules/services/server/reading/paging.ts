// Decides what one page of a list shows about the rest, for an API that has no integration.

import { isPlainObject } from "es-toolkit";
import type { JsonObject } from "../../../../shared/common.ts";
import type { DescribedPaging } from "../../contract/descriptions.ts";
import { type ServiceRequest, withParam } from "../http.ts";
import type { Paging, Progress, Reply } from "../integration.ts";
import { isWebPage } from "./failures.ts";
import { isThing, listFinder, mayWrapRecords, recordsWithin } from "./lists.ts";
import { byCounting, byCursor, byGuessing, byLink, byRange, type Page, positionIn } from "./next-page.ts";
import { numberIn, pageCountOf, rangeOf, saysMore, totalOf } from "./signals.ts";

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

const PART: Paging = { state: "cut", because: "The service sent only a part (HTTP 206)." };

const toRequests = (urls: URL[]): Partial<ServiceRequest>[] => urls.map((url) => ({ url }));

/** Servers cap a size without saying so. A short list proves nothing, unless the description vouches for the size. */
function isShorterThanAllowed({ url, size, described }: Page): boolean {
  if (!described?.size) return false;
  const { name, default: usual, maximum } = described.size;
  const asked = numberIn(url.searchParams.get(name)) ?? usual ?? 0;
  return size < Math.min(asked, maximum ?? usual ?? 0);
}

function byCount(page: Page, total: number | undefined, more: true | undefined): Paging {
  const { size, rowsSoFar, pagesSoFar, described } = page;
  const pages = pageCountOf(page);
  const isAtEnd =
    total === undefined
      ? Math.max(pagesSoFar, positionIn(page, "page") ?? 0) >= (pages ?? Infinity)
      : rowsSoFar >= total;
  // On a first page that says there is more, the total may count only that page.
  if (more ? isAtEnd && pagesSoFar > 1 : isAtEnd || size === 0) return { state: "last" };

  const counted = byCounting(page);
  if (more || total !== undefined || pages !== undefined) {
    const urls = counted.length > 0 ? counted : byGuessing(page);
    return { state: "more", next: size > 0 ? [...byRange(page), ...toRequests(urls)] : [] };
  }
  if (counted.length > 0 || rangeOf(page))
    return { state: "maybe", next: [...byRange(page), ...toRequests(counted)] };
  if (described?.isUnpaged || isShorterThanAllowed(page)) return { state: "last" };
  const why = described
    ? "its description does not rule paging out"
    : "no description says whether it is paged";
  return {
    state: "unproven",
    because: `The service may have more rows: the reply gives no total or last page, and ${why}.`,
  };
}

export function pagingOfSingle(reply: Reply, described: DescribedPaging | undefined): Paging {
  const { headers, content } = reply;
  if (reply.status === 206) return PART;
  const lists = recordsWithin(content);
  const wrappers = isPlainObject(content) && !isThing(content) ? [content] : [];
  if ([{ wrappers }, ...lists].some(({ wrappers }) => wrappers.length > 0 && saysMore({ headers, wrappers })))
    return {
      state: "cut",
      because: "The reply says that there is more, but it is not a list that can be followed.",
    };
  if (isWebPage(reply))
    return { state: "unproven", because: "The reply is a web page, which may not be the data." };
  const countsMore = lists.some(
    ({ items, wrappers }) => (totalOf({ headers, wrappers }, items.length) ?? 0) > items.length,
  );
  return countsMore || (mayWrapRecords(content) && !described?.isUnpaged)
    ? { state: "unproven", because: "The reply has lists in it, and nothing shows that they are whole." }
    : { state: "last" };
}

/** Judges the pages of one list, in order. */
export function pager(
  serviceUrl: string,
  described: DescribedPaging | undefined,
): (reply: Reply, progress: Progress) => Paging {
  const findList = listFinder();
  let wasPointedTo = false;
  return (reply, progress) => {
    const { url, headers, status } = reply;
    const found = findList(reply);
    const lastId = (found?.items.at(-1) as JsonObject | undefined)?.id;
    const page: Page = { ...progress, url, headers, wrappers: found?.wrappers ?? [], lastId, described };
    if (status === 206 && !rangeOf(page)) return PART;
    const stated = totalOf(page, page.size);
    // A number below the rows that came is a total of something else.
    const total = stated !== undefined && stated >= page.size ? stated : undefined;
    const more = saysMore(page);
    if (more === false) return { state: "last", total };

    const pointed = [byLink(serviceUrl, page), byCursor(page)].find(({ length }) => length > 0);
    // A service that points to each next page shows the last by pointing to none.
    if (wasPointedTo && !pointed && !more) return { state: "last", total };
    wasPointedTo = pointed !== undefined;
    return {
      total,
      ...(pointed ? { state: "more", next: toRequests(pointed) } : byCount(page, total, more)),
    };
  };
}
