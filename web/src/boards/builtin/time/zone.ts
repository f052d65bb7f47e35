// Times in the viewer's zone. A "clock" is what a clock there shows, counted in milliseconds as if it were UTC.

import i18next from "i18next";
import type { Time } from "../../../../../src/modules/boards/shared/cells.ts";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export type Grain = Time["grain"];

const formats = new Map<string, Intl.DateTimeFormat>();

/** A format takes far longer to make than to use. */
export function formatIn(
  at: number,
  timeZone: string,
  options: Intl.DateTimeFormatOptions,
  language = i18next.language,
): string {
  const key = JSON.stringify([language, timeZone, options]);
  const format =
    formats.get(key) ?? new Intl.DateTimeFormat(language, { ...options, timeZone, hourCycle: "h23" });
  formats.set(key, format);
  return format.format(at);
}

export function clockAt(at: number, zone: string): number {
  const offset = formatIn(at, zone, { timeZoneName: "longOffset" }, "en");
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(offset) ?? [];
  return (
    at +
    (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND)
  );
}

/** When a clock shows this. If summer time skips it, the moment after the skip, which is on the same day. */
export function whenClockShows(clock: number, zone: string): number {
  const guess = 2 * clock - clockAt(clock, zone);
  const better = clock + guess - clockAt(guess, zone);
  return better === guess || clockAt(better, zone) === clock ? better : Math.max(guess, better);
}

/** A day or a month begins at the viewer's own midnight, so that it is the same day everywhere. */
export const instantOf = ({ at, grain }: Time, zone: string): number =>
  grain === "instant" ? at : whenClockShows(at, zone);

/** The finest grain among some times. */
export function grainOf(times: Iterable<Time>): Grain {
  const grains = new Set([...times].map(({ grain }) => grain));
  return (["instant", "day", "month"] as const).find((grain) => grains.has(grain)) ?? "year";
}

export function clockOptions(at: number): Intl.DateTimeFormatOptions {
  return {
    hour: "2-digit",
    minute: "2-digit",
    ...(at % MINUTE !== 0 && { second: "2-digit" }),
    ...(at % SECOND !== 0 && { fractionalSecondDigits: 3 }),
  };
}

/** A time in full, down to its last digit that is not zero. */
export const formatTime = (
  at: number,
  grain: Grain,
  zone: string,
  more?: Intl.DateTimeFormatOptions,
): string =>
  formatIn(at, zone, {
    year: "numeric",
    ...(grain !== "year" && { month: "short" }),
    ...((grain === "day" || grain === "instant") && { day: "numeric" }),
    ...(grain === "instant" && { ...clockOptions(at), ...more }),
  });
