// The kind of data in a value, which decides how it is compared.
import { DAY_SHAPE, flagOf, instantOf, isNumeral, offsetOf, shapeOf } from "./spellings.ts";

export interface Kind {
  /** `computed` could be anything, and `collated` has a COLLATE of the query's own. */
  is:
    | "null"
    | "number"
    | "text"
    | "computed"
    | "collated"
    | "hostname"
    | "boolean"
    | "time"
    | "clock"
    | "numeral"
    | "version"
    | "amount";
  /** The value of a literal or a parameter, as it is written. */
  literal?: string;
  /** Absent where comparing bytes is right. */
  collation?: string;
  /** Set if the values cannot be ordered: the error message, which says what to do. */
  unordered?: string;
  /** The format that all the times share, as `shapeOf` gives it. */
  shape?: string;
  /** The UTC offset that all the times share. Empty for a date or literal with none, which adopts the other side's. */
  offset?: string;
  /** Some of the times have a time of day other than midnight. */
  hasClock?: boolean;
  /** A column of times also holds words, such as `never`. */
  hasWords?: boolean;
  /** The query puts a number in place of a missing time. */
  hasNumbers?: boolean;
  /** SQLite's own functions read each time exactly. */
  isIso?: boolean;
  /** A date computed as `+1 day`, month or year. As the end of a range it means its midnight, not its whole day. */
  isNext?: boolean;
  /** Each value is a number that SQLite reads exactly. */
  isNumeric?: boolean;
  /** For amounts, the unit in which they are compared. */
  unit?: string;
  /** The units as written, if a CAST to a number would give wrong values. */
  units?: string[];
  /** Every value of a column of booleans, of states, or of what could be numbers or versions. */
  words?: string[];
  /** The column's name suggests a secret, so errors must not show its `words`. */
  isSecret?: boolean;
}

export const NUMBER: Kind = { is: "number" };
export const TEXT: Kind = { is: "text" };
export const COMPUTED: Kind = { is: "computed" };
export const HOSTNAME: Kind = { is: "hostname", collation: "NOCASE" };
export const CLOCK: Kind = { is: "clock", collation: "clock" };
export const VERSION: Kind = { is: "version", collation: "version" };

export const MIXED_UNITS =
  "holds amounts in several units. Convert them to one, as in in_units(x, 'MiB') or with CASE. For alphabetical order, add COLLATE BINARY.";

export function kindOfLiteral(value: string | number | null): Kind {
  if (value === null) return { is: "null" };
  if (typeof value === "number") return { is: "number", literal: String(value) };
  if (flagOf(value) !== undefined) return { is: "boolean", literal: value };
  if (isNumeral(value)) return { is: "numeral", literal: value };
  if (!instantOf(value)) return { is: "text", literal: value };
  return { ...timeOfShape(shapeOf(value), offsetOf(value)), literal: value };
}

export const timeOfShape = (shape: string | undefined, offset: string | undefined): Kind => ({
  is: "time",
  shape,
  offset: shape === DAY_SHAPE ? "" : offset,
  isIso: shape !== undefined && !shape.includes("."),
});

export const isStored = ({ literal }: Kind): boolean => literal === undefined;

function eitherTime(kinds: Kind[]): Kind {
  // A placeholder that the query gives for a time, such as 'Total' or 0, compares as it does in plain SQLite.
  const times = kinds.filter((kind) => kind.is === "time" || isStored(kind));
  const shared = (values: (string | undefined)[]): string | undefined =>
    new Set(values).size === 1 ? values[0] : undefined;
  const shape = shared(times.map((kind) => kind.shape));
  const offsets = times.map((kind) => kind.offset).filter((offset) => offset !== "");
  return {
    is: "time",
    shape,
    collation: shape ? undefined : "time",
    offset: offsets.length > 0 ? shared(offsets) : "",
    hasClock: times.some((kind) => kind.hasClock),
    hasWords: times.some((kind) => kind.hasWords || kind.is !== "time"),
    hasNumbers: kinds.some((kind) => kind.hasNumbers || kind.is === "number"),
    isIso: times.every((kind) => kind.isIso),
  };
}

export const isDay = ({ is, shape, literal }: Kind): boolean =>
  is === "time" && (shape === DAY_SHAPE || literal?.includes(":") === false);

/** The kind of a value that may come from any of several, as in CASE, coalesce or UNION. */
export function eitherOf(all: Kind[]): Kind {
  const kinds = all.filter(({ is }) => is !== "null");
  const [first, second] = kinds;
  if (!first || !second) return first ? { ...first, literal: undefined } : { is: "null" };
  const every = (wanted: Kind["is"]): boolean => kinds.every(({ is }) => is === wanted);
  if (every("number")) return NUMBER;
  const stored = kinds.filter(isStored);
  const find = (wanted: Kind["is"]): Kind | undefined => stored.find(({ is }) => is === wanted);
  const chosen = find("collated") ?? find("hostname") ?? stored.find(({ unordered }) => unordered);
  if (chosen) return chosen;
  if (find("time") || every("time")) return eitherTime(kinds);
  const [one] = stored;
  if (!one || one.is === "number" || stored.some(({ is }) => is !== one.is)) return COMPUTED;
  if (one.is === "boolean") return { is: "boolean", collation: "boolean" };
  if (one.is === "clock") return CLOCK;
  if (one.is === "text") return stored.find(({ units }) => units) ?? TEXT;
  if (one.is === "numeral") {
    const isNumeric = kinds.every((kind) => kind.isNumeric || kind.is === "number");
    return { is: "numeral", collation: "amount", isNumeric };
  }
  const isAlike = stored.every(({ unit, collation }) => unit === one.unit && collation === one.collation);
  return isAlike ? one : { is: "amount", unit: one.unit, units: one.units ?? [], unordered: MIXED_UNITS };
}
