// How a widget reads a cell: as a number, or as a time.

import type { Cell } from "../../../shared/tables.ts";

/** A service may give its numbers as text. */
export function numberOf(cell: Cell | undefined): number | null {
  const value = typeof cell === "string" && cell.trim() !== "" ? Number(cell) : cell;
  return typeof value === "number" && Number.isFinite(value) ? value : null;
}

const NO_VALUE = /^\s*([+-]?(nan|inf|infinity))?\s*$/i;

/** Whether a cell is neither a number nor a way to say that there is none, such as Prometheus's `NaN` and `+Inf`. */
export const isText = (cell: Cell | undefined): boolean =>
  typeof cell === "string" && numberOf(cell) === null && !NO_VALUE.test(cell);

export const isBlank = (cell: Cell | undefined): boolean => (cell ?? "") === "";

export interface Time {
  /** Milliseconds since 1970. A day, month or year is counted as if in UTC, though it belongs to no zone. */
  at: number;
  grain: "year" | "month" | "day" | "instant";
}

const ISO_TIME =
  /^(\d{4})[-/](\d\d)(?:[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?)?)?$/i;

/** A time with no offset is UTC, as it is in SQL. */
export function parseTime(cell: Cell | undefined): Time | undefined {
  const [, year, month, day, clock, hours = "+00", minutes = "00"] =
    (typeof cell === "string" && ISO_TIME.exec(cell)) || [];
  if (!year) return undefined;
  const date = `${year}-${month}-${day ?? "01"}`;
  const at = Date.parse(`${date}T${clock ?? "00:00"}${hours}:${minutes}`);
  // `Date.parse` takes 30 February for a day in March.
  if (Number.isNaN(at) || (Number(day) > 28 && new Date(date).getUTCDate() !== Number(day))) return undefined;
  return { at, grain: clock ? "instant" : day ? "day" : "month" };
}

const NAMES_TIME = /(^|_)(time|timestamp|ts|date|epoch|at)(_m?s)?$/i;

/** Unix seconds or milliseconds, from 2001 to 2100. */
function parseUnixTime(cell: Cell): Time | undefined {
  const value = numberOf(cell) ?? 0;
  const at = Math.round(value < 1e12 ? value * 1000 : value);
  return at >= 1e12 && at < 4.1e12 ? { at, grain: "instant" } : undefined;
}

const NAMES_YEAR = /(^|_)year$|年[份度]?$/i;

const parseYear = (cell: Cell): Time | undefined =>
  /^(19|20)\d\d$/.test(String(cell)) ? { at: Date.UTC(Number(cell), 0), grain: "year" } : undefined;

type Times = ReadonlyMap<Cell, Time>;

function readTimes(rows: Cell[][], place: number, name: string): Times | undefined {
  const times = new Map<Cell, Time>();
  const parseNumber = NAMES_TIME.test(name) ? parseUnixTime : NAMES_YEAR.test(name) ? parseYear : undefined;
  for (const row of rows) {
    const cell = row[place] ?? null;
    if (isBlank(cell) || times.has(cell)) continue;
    const time = parseTime(cell) ?? parseNumber?.(cell);
    if (!time) return undefined;
    times.set(cell, time);
  }
  return times.size > 0 ? times : undefined;
}

/** Checking, joining and drawing each ask about the same rows. */
const known = new WeakMap<Cell[][], Map<number, Times | undefined>>();

/**
 * The time that each cell of a column stands for, if all that are not blank are times. Numbers count only under a
 * name such as `time`, `created_at` or `year`.
 */
export function timesIn(rows: Cell[][], place: number, name: string): Times | undefined {
  const columns = known.get(rows) ?? new Map<number, Times | undefined>();
  known.set(rows, columns);
  if (!columns.has(place)) columns.set(place, readTimes(rows, place, name));
  return columns.get(place);
}
