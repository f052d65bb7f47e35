// Rewrites comparisons of times. A join may compare every pair of rows, so this picks the cheapest correct way: plain
// text, then SQLite's own functions, and ours only for spellings that SQLite cannot read.
import { MisleadingQuery } from "./functions.ts";
import { isDay, isStored, type Kind, timeOfShape } from "./kinds.ts";
import { DAY_SHAPE, MIDNIGHT, OFFSET } from "./spellings.ts";
import { type Comparison, call, check, nameOf, requireOrder, type Value } from "./values.ts";

/** As `instantOf` spells a time. */
const INSTANT = DAY_SHAPE + MIDNIGHT;
const FORMAT = "%Y-%m-%dT%H:%M:%S";

/** One side of a comparison, with its kind after the rewrites so far. */
interface Side {
  value: Value;
  kind: Kind;
}

const digitsOf = (shape: string): string => shape.replace(OFFSET, "");

const isLocal = ({ offset }: Kind): boolean => /^[-+]/.test(offset ?? "");

/** Converts times from one shape to another that is at least as precise and has no offset. */
function reshape(value: Value, from: string, to: string): void {
  const digits = digitsOf(from);
  if (digits !== from) value.wrap("substr(", `, 1, ${digits.length})`);
  if (digits[10] && digits[10] !== to[10]) value.wrap("replace(", `, '${digits[10]}', '${to[10]}')`);
  if (digits.length < to.length) value.wrap("((", `) || '${to.slice(digits.length)}')`);
}

/** Converts a time to local time at `offset`. A time with no offset is taken to be local already. */
function localize({ value, kind }: Side, offset: string): Side {
  if (kind.offset === "" || (kind.is !== "time" && !isStored(kind))) return { value, kind };
  if (kind.offset === offset && kind.shape) {
    value.wrap("replace(", `, '${offset}', '')`);
    return { value, kind: { ...kind, shape: digitsOf(kind.shape), offset: "" } };
  }
  if (kind.isIso && kind.offset !== offset) {
    value.wrap(`strftime('${FORMAT}', `, `, '${offset}')`);
    return { value, kind: { ...kind, ...timeOfShape(INSTANT, ""), hasWords: false } };
  }
  call(value, kind.offset === "Z" ? "_local_of_utc" : "_local", offset);
  return { value, kind: { ...kind, shape: undefined, offset: "", isIso: false } };
}

/** Beside a column whose times all have one offset, a time with none is read in that offset. */
function sidesOf(values: Value[]): Side[] {
  const sides = values.map((value) => ({ value, kind: value.kind() }));
  const offset = sides.find(({ kind }) => isStored(kind) && isLocal(kind))?.kind.offset;
  const needsOne = sides.some(({ kind }) => kind.offset === "" || kind.is !== "time");
  return offset && needsOne ? sides.map((side) => localize(side, offset)) : sides;
}

function toInstant({ value, kind }: Side): void {
  if (kind.is !== "time" || !isStored(kind)) check(value, "_time");
  else if (!kind.isIso) call(value, "_time_or_null");
  else if (kind.shape && !kind.hasWords && !isLocal(kind)) reshape(value, kind.shape, INSTANT);
  else value.wrap(`strftime('${FORMAT}', `, ")");
}

const isOneShape = (kinds: Kind[]): boolean => kinds.every(({ shape }) => shape && shape === kinds[0]?.shape);

/** A time sorts after its own start, such as its date, so `>=` and `<` are right as they stand. */
function startsAlike([time, start]: [Value, Value]): boolean {
  const [a, b] = [time.kind(), start.kind()];
  const isOneClock = b.offset === "" || a.offset === b.offset;
  return Boolean(b.shape && a.shape?.startsWith(b.shape)) && isOneClock && !a.hasWords && !b.hasWords;
}

function order(values: Value[], { upTo, from }: Comparison): void {
  values.forEach(requireOrder);
  if (from && startsAlike(from)) return;
  const [time, end] = upTo ?? [];
  const hasClock = time?.kind().hasClock || time?.kind().shape?.includes(":");
  const lastDay = hasClock && end && isDay(end.kind()) ? end : undefined;
  const sides = sidesOf(values);
  const shapes = sides.map(({ kind }) => (kind.hasWords ? undefined : kind.shape));
  const offsets = new Set(sides.map(({ kind }) => (isLocal(kind) ? kind.offset : "")));
  if (shapes.every((shape) => shape !== undefined) && offsets.size === 1) {
    if (isOneShape(sides.map(({ kind }) => kind))) return;
    const finest = shapes.map(digitsOf).reduce((a, b) => (b.length > a.length ? b : a));
    for (const [at, value] of values.entries())
      if (value !== lastDay) reshape(value, shapes[at] ?? "", finest);
  } else {
    sides.forEach(toInstant);
    lastDay?.wrap("substr(", ", 1, 10)");
  }
  // `~` sorts after every time of that day.
  if (!lastDay?.kind().isNext) lastDay?.wrap("((", ") || '~')");
}

function equate(values: [Value, ...Value[]]): void {
  const kinds = values.map((value) => value.kind());
  const ambiguous = values.find((value) => value.kind().unordered);
  if (ambiguous && kinds.some(({ shape }) => shape)) requireOrder(ambiguous);
  if (ambiguous || kinds.some((kind) => kind.is === "text" && isStored(kind))) return;
  for (const value of values) {
    const { is, literal = "" } = value.kind();
    if (is !== "time" && /^([1-9]|0[1-9]|now$|today$)/i.test(literal))
      throw new MisleadingQuery(
        `${nameOf(value)} is compared with a time. Write it as '2026-01-15 10:30:00', or use LIKE or date('now').`,
      );
  }
  // Words, as in `closed = ''`, are equal by their bytes.
  const times = kinds.filter((kind) => kind.is === "time" || isStored(kind));
  if (times.length < 2 || isOneShape(times)) return;
  const sides = sidesOf(values);
  const clocked = sides.find(({ kind }) => kind.hasClock);
  if (clocked && kinds.some(isDay)) {
    const { value, kind } = clocked;
    if (times.filter((time) => !isDay(time)).length > 1)
      throw new MisleadingQuery(
        `${nameOf(value)} is compared with both dates and times. Compare date(${nameOf(value)}) with the dates.`,
      );
    if (kind.shape && times.length === kinds.length) value.wrap("substr(", ", 1, 10)");
    else call(value, "_day");
    if (times.every((time) => !isDay(time) || time.shape)) return;
  }
  values[0].collate("time");
}

export function compareTimes(values: [Value, ...Value[]], comparison: Comparison): void {
  const numbers = values.filter((value) => value.kind().is === "number");
  // As in `closed > 0` and `ifnull(closed, -1) = -1`, which ask whether there is a time.
  const isPlaceholder = ({ literal }: Kind): boolean =>
    literal === "0" ||
    (literal !== undefined && !comparison.isOrder && values.some((value) => value.kind().hasNumbers));
  const number = numbers.find((value) => !isPlaceholder(value.kind()));
  if (number) {
    throw new MisleadingQuery(
      `${nameOf(number)} is a number, and is compared with a time. Write a time in quotes, as in '2026-01-15'. Convert seconds with datetime(x, 'unixepoch'), or import a spreadsheet's dates with date_columns.`,
    );
  }
  if (numbers.length === values.length - 1) return;
  if (comparison.isOrder) order(values, comparison);
  else equate(values);
}
