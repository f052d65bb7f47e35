// What a column of text holds. It is learnt from the values, so it is the same for a table of any source or age.
import { isMissing, isVersionName } from "../../tables/numbers.ts";
import { type Amount, CLOCK, DIMENSIONS, isKnownUnit, measure, readAmount } from "./amounts.ts";
import { DAY_SHAPE, flagOf, instantOf, isNumeral, MIDNIGHT, shapeOf } from "./spellings.ts";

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
    | "numeral"
    | "version"
    | "amount";
  /** The value of a literal or a parameter, as it is written. */
  literal?: string;
  /** Absent where comparing bytes is right. */
  collation?: string;
  /** Why the values have no order, and what to do. */
  unordered?: string;
  /** Of times, if all have one. */
  shape?: string;
  /** Some of a column's times are after midnight. */
  hasClock?: boolean;
  /** One of the units of amounts. */
  unit?: string;
  /** The leading digits of amounts are all that they are worth. */
  isCastable?: boolean;
}

export const NUMBER: Kind = { is: "number" };
export const TEXT: Kind = { is: "text" };
export const COMPUTED: Kind = { is: "computed" };
export const HOSTNAME: Kind = { is: "hostname", collation: "NOCASE" };
const VERSION: Kind = { is: "version", collation: "version" };

export const MIXED_UNITS =
  "holds amounts in several units. Convert them to one, as in in_units(x, 'MiB') or with CASE. For alphabetical order, add COLLATE BINARY.";
const TWO_WAYS =
  "holds dates that can be read day first or month first. Import it again with date_order=dmy or date_order=mdy. To compare them as text, add COLLATE BINARY.";

/** A column that starts with this many values, most of them plain text, is read no further. */
const ENOUGH = 1000;

/** Takes a column's values one at a time. It gives their kind, if they are of its kind. */
interface Tally {
  /** Whether the value is of this kind. */
  add(text: string): boolean;
  kind(counts: { fits: number; values: number; blanks: number }): Kind | undefined;
}

function booleans(): Tally {
  const spellings = new Set<string>();
  return {
    add: (text) => flagOf(text) !== undefined && Boolean(spellings.add(text)),
    kind({ fits, values }) {
      const meanings = new Set([...spellings].map(flagOf));
      const has = (words: RegExp): boolean => [...spellings].some((text) => words.test(text));
      // Alone, F is as likely a grade, and among other words NO is Norway.
      if (!has(/^(true|false)$/i) && (fits < values || (meanings.size < 2 && !has(/^(yes|no)$/i))))
        return undefined;
      return { is: "boolean", collation: spellings.size > meanings.size ? "boolean" : undefined };
    },
  };
}

function times(): Tally {
  let shape: string | undefined | null = null;
  let [hasClock, isTwoWays] = [false, false];
  return {
    add(text) {
      const instant = instantOf(text);
      if (instant === undefined) return false;
      const own = shape === undefined ? undefined : shapeOf(text);
      shape = (shape ?? own) === own ? own : undefined;
      isTwoWays ||= instant === null;
      hasClock ||= !instant?.endsWith(MIDNIGHT);
      return true;
    },
    kind({ fits, values, blanks }) {
      if (isTwoWays) return { is: "time", unordered: TWO_WAYS };
      return shape && fits === values + blanks
        ? { is: "time", shape, hasClock }
        : { is: "time", collation: "time", hasClock };
    },
  };
}

function amounts(): Tally {
  let first: Amount | undefined;
  let knownUnit: string | undefined;
  let dimensions = DIMENSIONS;
  let [known, clocks, shortMinors, zeroMinors] = [0, 0, 0, 0];
  let [isMixed, hasUnits, hasOthers, isCastable, isReadable, mayBeVersions] = [
    false,
    false,
    false,
    true,
    true,
    true,
  ];
  return {
    add(text) {
      const amount = readAmount(text);
      hasOthers ||= !amount && /\d/.test(text);
      if (!amount) return false;
      if (amount.value !== 0) {
        first ??= amount;
        isMixed ||= amount.unit !== first.unit;
      }
      const isPlain = isNumeral(text);
      hasUnits ||= !isPlain;
      isReadable &&= !Number.isNaN(amount.value);
      isCastable &&= Number.parseFloat(text) === amount.value;
      dimensions = dimensions.filter((dimension) => !Number.isNaN(measure(amount, dimension)));
      if (isPlain || isKnownUnit(amount.unit)) known++;
      if (amount.unit && isKnownUnit(amount.unit)) knownUnit ??= amount.unit;
      if (CLOCK.test(text)) clocks++;
      mayBeVersions &&= /^\d+(\.\d\d?)?$/.test(text) && !text.endsWith(".00");
      if (mayBeVersions && /\.\d$/.test(text)) shortMinors++;
      if (mayBeVersions && /\.\d0$/.test(text)) zeroMinors++;
      return true;
    },
    kind({ fits }) {
      // No program writes numbers as 17.9 and 17.10.
      if (mayBeVersions && shortMinors > 0 && zeroMinors > 0) return VERSION;
      if (!hasUnits) return hasOthers ? undefined : { is: "numeral", collation: "amount" };
      // Times of day, and names such as 1A and 2C.
      if (clocks === fits || (isMixed && known * 2 <= fits)) return undefined;
      const kind: Kind = {
        is: "amount",
        unit: knownUnit ?? first?.unit ?? "",
        isCastable: isCastable && !isMixed,
      };
      const collation = isMixed ? dimensions[0] : "amount";
      if (collation && isReadable && !hasOthers) return { ...kind, collation };
      // Numbers among codes, such as 1, 2 and 2A, are codes too.
      return knownUnit ? { ...kind, unordered: MIXED_UNITS } : undefined;
    },
  };
}

/** The kind that most of the values are. Words for "no value" do not count. */
export function kindOfValues(texts: Iterable<string>, name = ""): Kind {
  const tallies = [booleans(), times(), amounts()].map((tally) => ({ tally, fits: 0 }));
  const isVersion = isVersionName(name);
  let [values, blanks] = [0, 0];
  const leader = () => tallies.find(({ fits }) => fits * 2 > values);
  for (const text of texts) {
    if (text === "" || isMissing(text)) blanks++;
    else if (isVersion && /^v?\d+(\.|$)/i.test(text)) return VERSION;
    else {
      const fitting = tallies.find(({ tally }) => tally.add(text));
      if (fitting) fitting.fits++;
      if (++values === ENOUGH && !leader()) break;
    }
  }
  const { tally, fits = 0 } = leader() ?? {};
  return tally?.kind({ fits, values, blanks }) ?? TEXT;
}

export function kindOfLiteral(value: string | number | null): Kind {
  if (value === null) return { is: "null" };
  if (typeof value === "number") return { is: "number", literal: String(value) };
  if (flagOf(value) !== undefined) return { is: "boolean", literal: value };
  if (isNumeral(value)) return { is: "numeral", literal: value };
  if (!instantOf(value)) return { is: "text", literal: value };
  return { is: "time", literal: value, shape: shapeOf(value) };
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
  const stored = kinds.filter(({ literal }) => literal === undefined);
  const find = (wanted: Kind["is"]): Kind | undefined => stored.find(({ is }) => is === wanted);
  const chosen = find("collated") ?? find("hostname") ?? stored.find(({ unordered }) => unordered);
  if (chosen) return chosen;
  if (find("time") || every("time")) {
    const hasClock = kinds.some((kind) => kind.hasClock);
    const isOneShape = first.shape && kinds.every(({ shape }) => shape === first.shape);
    return isOneShape
      ? { is: "time", shape: first.shape, hasClock }
      : { is: "time", collation: "time", hasClock };
  }
  const [one] = stored;
  if (!one || one.is === "number" || stored.some(({ is }) => is !== one.is)) return COMPUTED;
  if (one.is === "boolean") return { is: "boolean", collation: "boolean" };
  const isAlike = stored.every(({ unit, collation }) => unit === one.unit && collation === one.collation);
  return isAlike ? one : { is: "amount", unit: one.unit, unordered: MIXED_UNITS };
}
