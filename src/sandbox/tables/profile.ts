import { type DateOrder, readDate } from "./dates.ts";
import { type Decimal, isMissing, readNumber } from "./numbers.ts";
import type { RawCell } from "./source.ts";

/** A column with this many values that are neither numbers nor dates is text, so reading more is wasted. */
const ENOUGH_TEXT = 20;

export interface Example {
  line: number;
  text: string;
}

/** How one way of reading a column has fared. */
interface Trial {
  fits: number;
  misfit?: Example;
}

export interface NumberTrial extends Trial {
  isWhole: boolean;
  min: number;
  max: number;
  sum: number;
}

/** What the first pass learns of a column, in constant space. */
export interface Profile {
  /** Cells that are neither empty nor a word for "no value". */
  values: number;
  first?: Example;
  missing: number;
  firstMissing?: Example;
  /** Cells that the file itself marks as numbers. */
  typed: number;
  texts: number;
  booleans: number;
  doubtful: number;
  units: Set<string>;
  numbers: Record<Decimal, NumberTrial>;
  dates: Record<DateOrder, Trial>;
  /** The first value whose worth depends on the decimal mark, or on the order of day and month. */
  twoWays?: Example;
  /** Values shaped like `17.9`, and like `17.12`; then one like `17.10`, which a number would spoil. */
  shortMinors: number;
  longMinors: number;
  zeroMinor?: Example;
}

const numberTrial = (): NumberTrial => ({ fits: 0, isWhole: true, min: Infinity, max: -Infinity, sum: 0 });

export const newProfile = (): Profile => ({
  values: 0,
  missing: 0,
  typed: 0,
  texts: 0,
  booleans: 0,
  doubtful: 0,
  shortMinors: 0,
  longMinors: 0,
  units: new Set(),
  numbers: { point: numberTrial(), comma: numberTrial() },
  dates: { dmy: { fits: 0 }, mdy: { fits: 0 }, ymd: { fits: 0 } },
});

function record(trial: Trial, fits: boolean, line: number, cell: string | number): void {
  if (fits) trial.fits++;
  else trial.misfit ??= { line, text: String(cell) };
}

function recordNumber(
  trial: NumberTrial,
  value: number | undefined,
  line: number,
  cell: string | number,
): void {
  record(trial, value !== undefined, line, cell);
  if (value === undefined) return;
  trial.isWhole &&= Number.isSafeInteger(value);
  trial.min = Math.min(trial.min, value);
  trial.max = Math.max(trial.max, value);
  trial.sum += value;
}

/** Fixed-width exports pad with NUL. */
export const tidy = (text: string): string => (text.includes("\0") ? text.replaceAll("\0", "") : text).trim();

export const isBoolean = (text: string): boolean => /^(true|false)$/i.test(text);

export function observe(profile: Profile, cell: RawCell, line: number): void {
  if (cell === null || cell === undefined || profile.texts >= ENOUGH_TEXT) return;
  const { numbers, dates } = profile;
  const text = typeof cell === "number" ? "" : tidy(cell);
  if (text === "" && typeof cell !== "number") return;
  const number =
    typeof cell === "number" ? { point: cell, comma: cell, unit: "", isDoubtful: false } : readNumber(text);
  if (!number && isMissing(text)) {
    profile.missing++;
    profile.firstMissing ??= { line, text };
    return;
  }
  const date = number ? undefined : readDate(text);
  profile.values++;
  profile.first ??= { line, text: text || String(cell) };
  recordNumber(numbers.point, number?.point, line, cell);
  recordNumber(numbers.comma, number?.comma, line, cell);
  record(dates.dmy, date?.dmy !== undefined, line, cell);
  record(dates.mdy, date?.mdy !== undefined, line, cell);
  record(dates.ymd, date?.ymd !== undefined, line, cell);
  if ((number ?? date)?.isDoubtful) profile.doubtful++;
  if (number?.point !== number?.comma || date?.dmy !== date?.mdy) profile.twoWays ??= { line, text };

  if (number) {
    if (typeof cell === "number") profile.typed++;
    if (profile.units.size < 2) profile.units.add(number.unit);
    const minor = text.length - 1 - text.indexOf(".");
    const mayBeVersions = profile.shortMinors + profile.longMinors === profile.values - 1;
    if (mayBeVersions && minor <= 2 && text.length - minor <= 3 && /^\d+\.\d+$/.test(text)) {
      if (minor === 1) profile.shortMinors++;
      else profile.longMinors++;
      if (minor === 2 && text.endsWith("0")) profile.zeroMinor ??= { line, text };
    }
  } else if (isBoolean(text)) profile.booleans++;
  else if (!date) profile.texts++;
}
