// What must be done to values so that each use of them is right. Whatever is right already is left alone.
import { Misleading } from "./functions.ts";
import { isDay, type Kind } from "./kinds.ts";

/** An expression or a column, at one place in a query. */
export interface Value {
  /** As the query writes it. */
  sql: string;
  /** Asked for only when it matters, since it may read a column. */
  kind(): Kind;
  wrap(before: string, after: string): void;
  collate(collation: string): void;
  /** Of a row value, as in `(a, b) = (c, d)`. */
  parts?: Value[];
}

export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const nameOf = ({ sql }: Value): string => (sql.length > 80 ? `${sql.slice(0, 80)}…` : sql);

const call = (value: Value, name: string, second?: string): void =>
  value.wrap(`${name}(`, second === undefined ? ")" : `, ${second})`);

const isStored = ({ literal }: Kind): boolean => literal === undefined;

/** For arithmetic, where SQLite would take the leading digits of text, or 0. */
export function asNumber(value: Value): void {
  const { is } = value.kind();
  if (is === "number" || is === "null") return;
  if (is === "boolean") call(value, "_flag");
  call(value, "_number", quoteText(nameOf(value)));
}

/** A time starts with digits, so `WHERE closed_at` is right as it stands. */
export function asCondition(value: Value): void {
  if (value.kind().is !== "time") asNumber(value);
}

/** The collation under which two spellings of one value are equal. */
export const samenessOf = ({ is, collation }: Kind): string | undefined =>
  is === "hostname" || is === "time" || is === "boolean" ? collation : undefined;

/** For GROUP BY, DISTINCT and UNION. */
export function asGroup(value: Value): void {
  const collation = samenessOf(value.kind());
  if (collation) value.collate(collation);
}

function requireOrder(value: Value): void {
  const { unordered } = value.kind();
  if (unordered) throw new Misleading(`${nameOf(value)} ${unordered}`);
}

export function asSortKey(value: Value): void {
  requireOrder(value);
  const { collation } = value.kind();
  if (collation) value.collate(collation);
}

/** For the aggregates min and max. */
export function asExtreme(value: Value): void {
  const { is, collation } = value.kind();
  if (collation && ["time", "numeral", "amount"].includes(is)) call(value, "_figure");
  asSortKey(value);
}

/** `upTo` is a pair in which the first may be at most the second. */
export type Comparison = { isOrder: false } | { isOrder: true; upTo?: [Value, Value] };

function compareTimes(values: [Value, ...Value[]], comparison: Comparison): void {
  const number = values.find((value) => value.kind().is === "number");
  if (number) {
    throw new Misleading(
      `${nameOf(number)} is a number, and is compared with a time. Write a time in quotes, as in '2026-01-15'. Convert seconds with datetime(x, 'unixepoch'), or import a spreadsheet's dates with date_columns.`,
    );
  }
  const kinds = values.map((value) => value.kind());
  const isOneShape = kinds.every(({ shape }) => shape && shape === kinds[0]?.shape);
  if (comparison.isOrder) {
    values.forEach(requireOrder);
    const [time, end] = comparison.upTo ?? [];
    if (time?.kind().hasClock && end && isDay(end.kind())) call(time, "_not_during", end.sql);
    for (const value of isOneShape ? [] : values) {
      const kind = value.kind();
      if (kind.is === "time" && isStored(kind)) call(value, "_time_or_null");
      else call(value, "_time", quoteText(nameOf(value)));
    }
    return;
  }
  const twoWays = values.find((value) => value.kind().unordered);
  if (twoWays && kinds.some(({ shape }) => shape)) requireOrder(twoWays);
  if (twoWays || isOneShape || kinds.some((kind) => kind.is === "text" && isStored(kind))) return;
  const clocked = values.find((value) => value.kind().hasClock);
  if (clocked && kinds.some(isDay)) {
    throw new Misleading(
      `${nameOf(clocked)} has times of day, so it equals a date only at midnight. For the whole day, compare date(${nameOf(clocked)}).`,
    );
  }
  for (const value of values) {
    const { is, literal = "" } = value.kind();
    if (is !== "time" && /^([1-9]|0[1-9]|now$|today$)/i.test(literal))
      throw new Misleading(
        `${nameOf(value)} is compared with a time. Write it as '2026-01-15 10:30:00', or use LIKE or date('now').`,
      );
  }
  values[0].collate("time");
}

function compareWithNumbers(values: Value[], isOrder: boolean): void {
  const literals = values
    .filter((value) => value.kind().is === "number")
    .map((value) => value.kind().literal);
  const isTruth = literals.some((literal) => /^(true|false)$/i.test(literal ?? ""));
  for (const value of values) {
    const kind = value.kind();
    if (isOrder || isTruth || kind.is === "amount") asNumber(value);
    // A column that is joined on is left bare, so that SQLite can index it.
    else if (["numeral", "computed"].includes(kind.is) && !(isStored(kind) && literals.includes(undefined)))
      call(value, "_maybe_number");
  }
}

/** For `=`, `<`, BETWEEN, IN and CASE: the first value is compared with each of the others. */
export function compare(all: [Value, ...Value[]], comparison: Comparison): void {
  const [first, ...rest] = all;
  if (first.parts) {
    for (const [at, part] of first.parts.entries())
      compare([part, ...rest.flatMap(({ parts }) => parts?.[at] ?? [])], { isOrder: comparison.isOrder });
    return;
  }
  const others = rest.filter((value) => value.kind().is !== "null");
  if (others.length === 0 || first.kind().is === "null") return;
  const values: [Value, ...Value[]] = [first, ...others];
  const kinds = values.map((value) => value.kind());
  const any = (...wanted: Kind["is"][]): boolean => kinds.some(({ is }) => wanted.includes(is));
  const stored = (wanted: Kind["is"]): Kind | undefined =>
    kinds.find((kind) => kind.is === wanted && isStored(kind));
  const saysTruth = kinds.some(({ is, literal = "" }) => is === "boolean" && /^(true|false)$/i.test(literal));
  const { isOrder } = comparison;

  if (any("collated")) return;
  if (any("hostname")) first.collate("NOCASE");
  else if (
    stored("boolean") ||
    (any("boolean") && any("number")) ||
    (saysTruth && any("computed", "numeral"))
  ) {
    for (const value of values) if (value.kind().is !== "number") call(value, "_flag");
  } else if (saysTruth) first.collate("NOCASE");
  else if (stored("version") && !stored("number")) {
    // As a number, 17.10 would be 17.1.
    for (const value of values)
      if (value.kind().is === "number" && /^[\d.]+$/.test(value.sql)) value.wrap("'", "'");
    if (isOrder) first.collate("version");
  } else if (any("time")) compareTimes(values, comparison);
  else if (any("number")) compareWithNumbers(values, isOrder);
  else if (isOrder && stored("amount")) {
    for (const value of values) call(value, "in_units", quoteText(stored("amount")?.unit ?? ""));
  } else if (isOrder && stored("numeral") && !any("text")) values.forEach(asNumber);
}

/** For USING and NATURAL, which leave no expression to change. SQLite takes the collation of the left side. */
export function join(left: Value, right: Value): void {
  const kinds = [left.kind(), right.kind()] as const;
  const any = (wanted: Kind["is"]): boolean => kinds.some(({ is }) => is === wanted);
  const isUnlike = (any("boolean") || any("time")) && any("number");
  if (isUnlike || (kinds.some(isDay) && kinds.some(({ hasClock }) => hasClock))) {
    throw new Misleading(
      `${nameOf(left)} holds different kinds of value in the two tables. Join them with ON.`,
    );
  }
  if (any("hostname")) left.collate("NOCASE");
  else if (any("boolean")) left.collate("boolean");
  else if (any("time") && !(kinds[0].shape && kinds[0].shape === kinds[1].shape)) left.collate("time");
}
