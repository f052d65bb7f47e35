// Follows a list from page to page, and ends with evidence that it has every row, or with the reason why not.

import { isApiError } from "../../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import { plural } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import type { ServiceRequest } from "../http.ts";
import type { List, Paging, Progress, Reply, Single } from "../integration.ts";
import { type Novelty, type SeenRows, seenRows } from "./repeats.ts";

export interface Shortfall {
  because: string;
  /** Rows are known to be missing. Otherwise that is only not ruled out. */
  isCut: boolean;
}

export const cut = (because: string): Shortfall => ({ because, isCut: true });

export const unproven = (because: string | undefined): Shortfall | undefined =>
  because === undefined ? undefined : { because, isCut: false };

export const FULL = cut(
  `The limit of ${plural(SERVICE_LIMITS.rowsPerRead, "row")} or ${formatBytes(LIMITS.resultBytes)} was reached. Filter, or ask for fewer fields.`,
);

const MORE_PAGES = cut("There are more pages. Use page_size -1 to fetch them all.");

export interface Answer {
  reply: Reply;
  rows: List | Single;
}

export interface Failed {
  reason: string;
  http_status: number;
  rows?: undefined;
}

export interface Source {
  fetch(change: Partial<ServiceRequest>): Promise<Answer | Failed>;
  pagingOf(reply: Reply, progress: Progress): Paging;
  /** Gives false once there is no room for more. */
  keep(list: List): boolean;
}

export interface Walked {
  shortfall?: Shortfall;
  total?: number;
}

interface Turned {
  reply: Reply;
  list: List;
  novelty: Novelty[];
}

/** How a service answers a page past the end, or a parameter that it does not know. */
const PAST_THE_END = [404, 416];
const NOT_UNDERSTOOD = [400, 422];

/** The first of the requests that brings new rows, or else one that brings none, or else the last failure. */
async function turnPage(
  source: Source,
  seen: SeenRows,
  { next, isTrusted = false }: { next: Partial<ServiceRequest>[]; isTrusted?: boolean },
): Promise<Turned | Failed | undefined> {
  let empty: Turned | undefined;
  let failed: Failed | undefined;
  for (const change of next) {
    const answer = await source.fetch(change);
    if (!answer.rows) {
      if (![...PAST_THE_END, ...NOT_UNDERSTOOD].includes(answer.http_status)) return answer;
      failed = answer;
    } else if (!answer.rows.items)
      failed = { reason: "Its reply was not a list.", http_status: answer.reply.status };
    else {
      const novelty = seen.compare(answer.rows.items, isTrusted);
      const turned = { reply: answer.reply, list: answer.rows, novelty };
      if (turned.novelty.includes("new")) return turned;
      if (turned.novelty.length === 0) empty ??= turned;
    }
  }
  return empty ?? failed;
}

function withoutRepeats({ list, novelty }: Turned): List {
  const isKept = (_item: unknown, at: number): boolean => novelty[at] !== "same";
  return { ...list, items: list.items.filter(isKept), shown: list.shown?.filter(isKept) };
}

export async function walk(source: Source, reply: Reply, list: List, wantsAll: boolean): Promise<Walked> {
  const deadline = Date.now() + SERVICE_LIMITS.pagingMs;
  const seen = seenRows();
  const progress: Progress = { size: 0, rowsSoFar: 0, pagesSoFar: 0 };
  const repeats: Novelty[] = [];
  const totals = new Set<number>();
  let total: number | undefined;
  let doubt: string | undefined;

  async function follow(): Promise<Shortfall | undefined> {
    for (let page: Turned = { reply, list, novelty: [] }; ; ) {
      const kept = withoutRepeats(page);
      progress.size = page.list.items.length;
      progress.rowsSoFar += kept.items.length;
      progress.pagesSoFar++;
      repeats.push(...page.novelty.filter((each) => each !== "new"));
      const paging = source.pagingOf(page.reply, progress);
      if (paging.total !== undefined) totals.add(paging.total);
      total = paging.total ?? total;
      if (total !== undefined && total < progress.rowsSoFar) total = undefined;
      doubt ??= paging.doubt;
      if (!source.keep(kept)) return FULL;
      if (paging.state === "last") return undefined;
      if ("because" in paging) return { because: paging.because, isCut: paging.state === "cut" };
      const isCertain = paging.state === "more";
      if (isCertain && !wantsAll) return MORE_PAGES;
      if (progress.pagesSoFar >= SERVICE_LIMITS.pagesPerRead || Date.now() > deadline)
        return cut(`Stopped after ${plural(progress.pagesSoFar, "page")}, at the limit on pages or time.`);

      seen.remember(page.list.items);
      const next = await turnPage(source, seen, paging).catch((error: unknown) =>
        isApiError(error) ? { reason: error.message, http_status: 0 } : Promise.reject(error),
      );
      if (next && "list" in next) {
        // For one page, the next was fetched only to learn whether there is one.
        if (!wantsAll && next.novelty.length > 0) return MORE_PAGES;
        page = next;
        continue;
      }
      const wasShort = progress.size < list.items.length;
      const isPastEnd =
        progress.rowsSoFar === total || (next ? PAST_THE_END.includes(next.http_status) : wasShort);
      if (!isCertain && isPastEnd) return undefined;
      const because = next
        ? `Page ${progress.pagesSoFar + 1} failed. ${next.reason}`
        : `The service ${isCertain ? "says there is more" : "may have more"}, but its next page could not be reached.`;
      // After a full page, a fault most likely hid rows.
      const wasInterrupted = next !== undefined && !wasShort && !NOT_UNDERSTOOD.includes(next.http_status);
      // A total that several pages reached speaks against the sign of more.
      const isDisputed = progress.rowsSoFar === total && progress.pagesSoFar > 1;
      return { because, isCut: !isDisputed && (isCertain || (wantsAll && wasInterrupted)) };
    }
  }

  const shortfall = await follow();
  if (shortfall?.isCut) return { shortfall, total };
  const repeated = `${plural(repeats.length, "row")} came on more than one page, so the list changed or has no fixed order.`;
  if (total !== undefined && progress.rowsSoFar < total)
    return {
      total,
      shortfall: cut(
        `The service counts ${plural(total, "row")} in all.${repeats.length > 0 ? ` ${repeated}` : ""}`,
      ),
    };
  // When a row goes, the later ones move up, and one slips between two pages though the new total is reached.
  if (totals.size > 1)
    doubt = `The total changed from ${[...totals][0]} to ${[...totals].at(-1)} while the list was read, so rows may be missing. Read it again.`;
  // Repeats that were dropped do no harm if the rest still reach the total.
  const isInDoubt = total === undefined ? repeats.length > 0 : repeats.includes("alike");
  return {
    total,
    shortfall: shortfall ?? unproven(isInDoubt ? `${repeated} Others may be missing.` : doubt),
  };
}
