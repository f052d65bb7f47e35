import type { TimeRange, TimeSpan } from "./boards.ts";

// This is separate from the schemas, so that the web app can use it without loading zod.

export const DEFAULT_TIME_RANGE = "1h";

const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: DAY_MS,
  w: 7 * DAY_MS,
  y: 365 * DAY_MS,
};
const LONGEST_MS = 100 * 365 * DAY_MS;

/** The length of a duration such as `30m` or `1h30m`, unless it is none, zero, or over 100 years. */
export function durationMs(text: string): number | undefined {
  if (!/^(\d{1,9}[smhdwy]){1,6}$/.test(text)) return undefined;
  const ms = [...text.matchAll(/(\d+)(\D)/g)].reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (UNIT_MS[unit] ?? 0),
    0,
  );
  return ms > 0 && ms <= LONGEST_MS ? ms : undefined;
}

/** A span in milliseconds since 1970. */
export interface Span {
  from: number;
  to: number;
}

const iso = (ms: number): string => new Date(ms).toISOString().replace(".000Z", "Z");

export const isoSpan = ({ from, to }: Span): TimeSpan => ({ from: iso(from), to: iso(to) });

/** A duration ends on the next whole second, so that it takes in a row that was written just now. */
export function spanOf(range: TimeRange, now: number = Date.now()): Span {
  if (typeof range !== "string") return { from: Date.parse(range.from), to: Date.parse(range.to) };
  const to = Math.ceil(now / 1000) * 1000;
  return { from: to - (durationMs(range) ?? 0), to };
}

/** The part of `wanted` that is within `bounds`, or all of `bounds` if there is none. */
export function within(bounds: TimeRange, wanted: TimeRange = bounds, now: number = Date.now()): TimeRange {
  const [outer, inner] = [spanOf(bounds, now), spanOf(wanted, now)];
  const [from, to] = [Math.max(outer.from, inner.from), Math.min(outer.to, inner.to)];
  if (from >= to || (from === outer.from && to === outer.to)) return bounds;
  return from === inner.from && to === inner.to ? wanted : isoSpan({ from, to });
}

/** About one for each two pixels of a chart. */
const MOST_STEPS = 250;
const STEP_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];

/** A round number of seconds between the points of a line that covers the span. */
export function stepSecondsOf({ from, to }: Span, mostSteps: number = MOST_STEPS): number {
  const least = (to - from) / 1000 / mostSteps;
  return STEP_SECONDS.find((step) => step >= least) ?? Math.ceil(least / 86_400) * 86_400;
}
