import { type DateOrder, readDate } from "./dates.ts";
import { type Decimal, isMissing, readNumber } from "./numbers.ts";
import { Padded, type RawCell } from "./source.ts";

/** A column with this many values that are neither numbers nor dates is text, so reading more is wasted. */
const ENOUGH_TEXT = 20;

const MAJORS_KEPT = 100;

export interface Example {
  line: number;
  text: string;
}

/** How many of a column's values fit one way of reading it, and the first that does not. */
interface Trial {
  fits: number;
  misfit?: Example;
}

export interface NumberTrial extends Trial {
  isWhole: boolean;
  sum: number;
}

/** What the first pass learns of a column, in constant space. */
export interface Profile {
  /** Cells that are neither empty nor a word for "no value". */
  values: number;
  first?: Example;
  missing: number;
  firstMissing?: Example;
  texts: number;
  booleans: number;
  doubtful: number;
  units: Set<string>;
  numbers: Record<Decimal, NumberTrial>;
  dates: Record<DateOrder, Trial>;
  /** The first value that depends on the decimal mark, or on the order of day and month. */
  ambiguous?: Example;
  /** The first value with a comma or a space in it, and whether all are like `100,200` or `300`. */
  grouped?: Example;
  mayBeLists: boolean;
  /** The first value like `17.10`, and whether all are like `17.9` or `18`. `17.00` and `0.045` are not. */
  padded?: Example;
  mayBeVersions: boolean;
  /** Trailing zeros may matter: the file stores the values as text, or two share a major number, as in 17.10, 17.12. */
  keepsZeros?: boolean;
  majors: Set<number>;
  /** Some value is written with a point. */
  hasPoint?: boolean;
  /** The first value that a merged cell repeats. */
  merged?: Example;
}

const numberTrial = (): NumberTrial => ({ fits: 0, isWhole: true, sum: 0 });

export const newProfile = (): Profile => ({
  values: 0,
  missing: 0,
  texts: 0,
  booleans: 0,
  doubtful: 0,
  mayBeLists: true,
  mayBeVersions: true,
  majors: new Set(),
  units: new Set(),
  numbers: { point: numberTrial(), comma: numberTrial() },
  dates: { dmy: { fits: 0 }, mdy: { fits: 0 }, ymd: { fits: 0 } },
});

function record(trial: Trial, fits: boolean, line: number, text: string): void {
  if (fits) trial.fits++;
  else trial.misfit ??= { line, text };
}

function recordNumber(trial: NumberTrial, value: number | undefined, line: number, text: string): void {
  record(trial, value !== undefined, line, text);
  if (value === undefined) return;
  trial.isWhole &&= Number.isSafeInteger(value);
  trial.sum += value;
}

/** Fixed-width exports pad with NUL. */
export const tidy = (text: string): string => (text.includes("\0") ? text.replaceAll("\0", "") : text).trim();

export const isBoolean = (text: string): boolean => /^(true|false)$/i.test(text);

function observeMarks(profile: Profile, example: Example, isMarked: boolean): void {
  const text = /[０-９]/.test(example.text) ? example.text.normalize("NFKC") : example.text;
  if (!/\D/.test(text)) return;
  profile.hasPoint ||= text.includes(".");
  profile.mayBeLists &&= /^(0|[1-9]\d*)([, ][1-9]\d*)+$/.test(text);
  if (profile.mayBeLists) profile.grouped ??= example;
  profile.mayBeVersions &&= /^\d+[.,](?!00|0\d\d)\d{1,3}$/.test(text);
  if (!profile.mayBeVersions) return;
  if (/[.,]\d+0$/.test(text)) profile.padded ??= example;
  // Workbooks and JSON often pad plain numbers, so there a version needs another value with the same major number.
  const major = Number.parseInt(text, 10);
  profile.keepsZeros ||= !isMarked || (major > 0 && profile.majors.has(major));
  if (!profile.keepsZeros && profile.majors.size < MAJORS_KEPT) profile.majors.add(major);
}

export function observe(profile: Profile, cell: RawCell, line: number): void {
  if (cell === null || cell === undefined || profile.texts >= ENOUGH_TEXT) return;
  const { numbers, dates } = profile;
  const text = typeof cell === "string" ? tidy(cell) : String(cell);
  if (text === "") return;
  const marked = cell instanceof Padded ? Number(text) : cell;
  const number =
    typeof marked === "number"
      ? { point: marked, comma: marked, unit: "", isDoubtful: false }
      : readNumber(text);
  if (!number && isMissing(text)) {
    profile.missing++;
    profile.firstMissing ??= { line, text };
    return;
  }
  const date = number ? undefined : readDate(text);
  profile.values++;
  profile.first ??= { line, text };
  recordNumber(numbers.point, number?.point, line, text);
  recordNumber(numbers.comma, number?.comma, line, text);
  record(dates.dmy, date?.dmy !== undefined, line, text);
  record(dates.mdy, date?.mdy !== undefined, line, text);
  record(dates.ymd, date?.ymd !== undefined, line, text);
  if ((number ?? date)?.isDoubtful) profile.doubtful++;
  if (number?.point !== number?.comma || date?.dmy !== date?.mdy) profile.ambiguous ??= { line, text };

  if (number) {
    if (profile.units.size < 2) profile.units.add(number.unit);
    // Plain whole numbers, the common case, say nothing about lists or versions.
    if (typeof cell === "number" ? cell < 0 || !Number.isInteger(cell) : /\D/.test(text))
      observeMarks(profile, { line, text }, typeof marked === "number");
  } else if (isBoolean(text)) profile.booleans++;
  else if (!date) profile.texts++;
}
