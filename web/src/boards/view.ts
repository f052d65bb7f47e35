// How a board is being looked at: its time range, refresh and filters. The address is the one place that holds them.

import type {
  BoardDocument,
  Choice,
  Filter,
  FilterChoices,
  TimeRange,
} from "../../../src/modules/boards/contract/boards.ts";
import {
  DEFAULT_TIME_RANGE,
  durationMs,
  isoSpan,
  within,
} from "../../../src/modules/boards/contract/time-range.ts";
import { changeAddress, readAddress, useAddress } from "./address.ts";

export type Refresh = NonNullable<BoardDocument["meta"]["refresh"]>;

export interface View {
  range: TimeRange;
  /** Set if the viewer chose one, which then holds for every widget. */
  refresh: Refresh | undefined;
  filters: FilterChoices;
}

const REFRESH_SECONDS = { least: 5, most: 86_400 };
const CHOICE_CHARS = 200;
const LAST_MOMENT = Date.UTC(9999, 0);

export const defaultRangeOf = ({ meta }: BoardDocument): TimeRange => meta.time_range ?? DEFAULT_TIME_RANGE;

/** Two moments as a range, if they are one. */
export const rangeBetween = (from: number, to: number): TimeRange | undefined =>
  from < to && from >= Date.UTC(1000, 0) && to <= LAST_MOMENT ? isoSpan({ from, to }) : undefined;

function rangeIn(address: URLSearchParams): TimeRange | undefined {
  const duration = address.get("range") ?? "";
  if (durationMs(duration)) return duration;
  // A + that was not encoded arrives as a space.
  const momentOf = (name: string): number => {
    const text = (address.get(name) ?? "").replace(/ (?=\d\d:\d\d$)/, "+");
    return /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : Number.NaN;
  };
  return rangeBetween(momentOf("from"), momentOf("to"));
}

function refreshIn(address: URLSearchParams): Refresh | undefined {
  const text = address.get("refresh") ?? "";
  if (text === "off") return text;
  const seconds = (durationMs(/^\d+$/.test(text) ? `${text}s` : text) ?? 0) / 1000;
  return seconds >= REFRESH_SECONDS.least && seconds <= REFRESH_SECONDS.most ? seconds : undefined;
}

/** A link's board has no queries, so there such a filter has an empty list. */
export const listedOptions = (filter: Filter): Choice[] | undefined =>
  filter.type === "select" && Array.isArray(filter.options) && filter.options.length > 0
    ? filter.options
    : undefined;

/** No text means no choice, so an option that is empty is written as two quotes. */
export const choiceText = (choice: Choice | null): string => (choice === "" ? '""' : `${choice ?? ""}`);

/** Options from a query are known only to the server, which refuses a value that is not among them. */
function choiceIn(address: URLSearchParams, filter: Filter): Choice | null | undefined {
  const text = address.get(`f.${filter.id}`);
  if (text === null || text.length > CHOICE_CHARS) return undefined;
  if (text === "") return null;
  if (filter.type === "date") return /^\d{4}-\d\d-\d\d$/.test(text) ? text : undefined;
  const listed = listedOptions(filter);
  return listed ? listed.find((option) => choiceText(option) === text) : text;
}

/** What the address does not give, or gives wrongly, is the board's default. On a link, `fixed` names filters that keep it. */
export function viewIn(address: URLSearchParams, board: BoardDocument, link?: { fixed: string[] }): View {
  const choiceOf = (filter: Filter): Choice | null => {
    const choice = link?.fixed.includes(filter.id) ? undefined : choiceIn(address, filter);
    return choice === undefined ? (filter.default ?? null) : choice;
  };
  const [usual, asked] = [defaultRangeOf(board), rangeIn(address)];
  // The server cuts a range that is partly outside the link's. Cut here, it would change with every second.
  const isAllowed = asked && !(link && within(usual, asked) === usual);
  return {
    range: isAllowed ? asked : usual,
    refresh: refreshIn(address),
    filters: Object.fromEntries(board.filters.map((filter) => [filter.id, choiceOf(filter)])),
  };
}

export const useView = (board: BoardDocument, link?: { fixed: string[] }): View =>
  viewIn(useAddress(), board, link);

const paramsOf = (range: TimeRange): Record<string, string | undefined> =>
  typeof range === "string" ? { range, from: undefined, to: undefined } : { range: undefined, ...range };

export const setRange = (range: TimeRange): void => changeAddress(paramsOf(range));

/** The history's entry is marked, so that the toolbar can offer the way back. */
export function zoomTo(from: number, to: number): void {
  const range = rangeBetween(Math.floor(from / 1000) * 1000, Math.ceil(to / 1000) * 1000);
  if (range) changeAddress(paramsOf(range), { state: { isZoom: true } });
}

export const setRefresh = (refresh: Refresh): void =>
  changeAddress({ refresh: refresh === "off" ? refresh : `${refresh}s` });

export const setFilter = (id: string, text: string): void => changeAddress({ [`f.${id}`]: text });

/** Drops a value that the server refused. It says whether the address had one. */
export function dropFilter(id: string): boolean {
  const isThere = readAddress().has(`f.${id}`);
  changeAddress({ [`f.${id}`]: undefined }, { replace: true });
  return isThere;
}
