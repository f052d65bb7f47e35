// The ticks of a time axis. ECharts knows only the browser's zone and UTC, so they are chosen here.

import { clockAt, clockOptions, DAY, formatIn, HOUR, MINUTE, SECOND, whenClockShows } from "./zone.ts";

const MONTH = 30.44 * DAY;

const times = (unit: number, counts: number[]): number[] => counts.map((count) => count * unit);

const STEPS = [
  ...[1, 5, 20, 100, 500],
  ...times(SECOND, [1, 2, 5, 10, 15, 30]),
  ...times(MINUTE, [1, 2, 5, 10, 15, 30]),
  ...times(HOUR, [1, 2, 3, 6, 12]),
  ...times(DAY, [1, 2, 4, 7, 14]),
  ...times(MONTH, [1, 2, 3, 6]),
  ...times(12 * MONTH, [1, 2, 5, 10, 20, 50, 100, 500, 2000, 10_000]),
];

/** The pixels that a label needs. */
const roomFor = (step: number): number => (step < SECOND ? 92 : step < MINUTE ? 72 : step < MONTH ? 58 : 50);

/** 5 January 1970, so that weekly ticks fall on Mondays. */
const A_MONDAY = 4 * DAY;

export interface TickRequest {
  from: number;
  to: number;
  width: number;
  zone: string;
  /** For days and months: the first of them and their step, so that ticks fall on the data. */
  calendar?: { first: number; step: number };
}

function instantsBy(step: number, { from, to, zone, calendar }: TickRequest): number[] {
  const [start, end] = [clockAt(from, zone), clockAt(to, zone)];
  const multiples = (size: number, low: number, high: number, origin: number): number[] => {
    const first = origin + Math.ceil((low - origin) / size) * size;
    return Array.from({ length: Math.floor((high - first) / size) + 1 }, (_, nth) => first + nth * size);
  };
  // Short steps go by elapsed time, so an hour that summer time repeats has its ticks twice.
  if (step <= HOUR) return multiples(step, from, to, from - start);
  const origin = calendar && clockAt(calendar.first, zone);
  if (step < MONTH)
    return multiples(step, start, end, origin ?? A_MONDAY).map((at) => whenClockShows(at, zone));
  const monthOf = (clock: number): number =>
    new Date(clock).getUTCFullYear() * 12 + new Date(clock).getUTCMonth();
  const months = Math.round(step / MONTH);
  const isOnData = origin !== undefined && (calendar?.step ?? 0) > 2 * MONTH;
  return multiples(months, monthOf(start), monthOf(end), isOnData ? monthOf(origin) : 0).map((month) =>
    whenClockShows(new Date(0).setUTCFullYear(0, month, 1), zone),
  );
}

function labelOptions(
  at: number,
  step: number,
  zone: string,
  isNewYear: boolean,
): Intl.DateTimeFormatOptions {
  const clock = clockAt(at, zone);
  if (step < DAY && clock % DAY !== 0)
    return { ...clockOptions(at), ...(step < MINUTE && { second: "2-digit" }) };
  if (step < MONTH) return { month: "short", day: "numeric" };
  if (!isNewYear) return { month: "short" };
  return new Date(clock).getUTCMonth() === 0 ? { year: "numeric" } : { month: "short", year: "numeric" };
}

/** Each tick's label, by its time. */
export function timeTicks(request: TickRequest): Map<number, string> {
  const { from, to, width, zone, calendar } = request;
  const least = calendar ? Math.min(0.85 * calendar.step, to - from) : 0;
  const step = STEPS.find(
    (each) => each >= least && ((to - from) / each) * roomFor(each) <= Math.max(width, 120),
  );
  if (!step) return new Map();
  const ticks = instantsBy(step, request).filter((at) => at >= from && at <= to);
  const years = ticks.map((at) => new Date(clockAt(at, zone)).getUTCFullYear());
  return new Map(
    ticks.map((at, nth) => [
      at,
      formatIn(at, zone, labelOptions(at, step, zone, years[nth] !== years[nth - 1])),
    ]),
  );
}
