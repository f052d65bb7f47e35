// A board's range and filters in words, for its toolbar, its picture and its links.

import i18next, { t } from "i18next";
import type { Filter, FilterChoices, TimeRange } from "../../../src/modules/boards/contract/boards.ts";
import { type Span, spanOf } from "../../../src/modules/boards/contract/time-range.ts";
import { formatNumber } from "../lib/format.ts";
import { viewerZone } from "./builtin/time/viewer-zone.ts";

const UNITS: Record<string, string> = { s: "second", m: "minute", h: "hour", d: "day", w: "week", y: "year" };

/** `1h30m` as "1 hour 30 minutes". */
export const durationText = (duration: string, unitDisplay: "long" | "short" = "long"): string =>
  [...duration.matchAll(/(\d+)(\D)/g)]
    .map(([, count, unit = ""]) =>
      formatNumber(Number(count), { style: "unit", unit: UNITS[unit], unitDisplay }),
    )
    .join(" ");

/** In the largest unit that divides it. */
export function durationOf(seconds: number): string {
  const [unit, size] = Object.entries({ d: 86_400, h: 3600, m: 60 }).find(
    ([, each]) => seconds % each === 0,
  ) ?? ["s", 1];
  return `${seconds / size}${unit}`;
}

/** In the viewer's zone. Seconds are shown only where they matter. */
export function spanText({ from, to }: Span, timeZoneName?: "short"): string {
  const needsSeconds = to - from < 3_600_000 && (from % 60_000 !== 0 || to % 60_000 !== 0);
  const isThisYear = [from, to].every((at) => new Date(at).getFullYear() === new Date().getFullYear());
  return new Intl.DateTimeFormat(i18next.language, {
    year: isThisYear && !timeZoneName ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: needsSeconds ? "2-digit" : undefined,
    hourCycle: "h23",
    timeZone: viewerZone(),
    timeZoneName,
  }).formatRange(from, to);
}

export const rangeText = (range: TimeRange): string =>
  typeof range === "string" ? t("time:last", { duration: durationText(range) }) : spanText(spanOf(range));

export const filterName = ({ label, id }: Filter): string => label ?? id;

export const filterText = (filter: Filter, choices: FilterChoices): string =>
  t("time:filterIs", { name: filterName(filter), value: choices[filter.id] ?? t("boards:all") });
