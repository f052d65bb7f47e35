// Infers the kind of a text column from its values, so that it does not matter how or when the table was made.
import { secrecyOf } from "../../../../../shared/secrets/names.ts";
import { isMissing, isVersionName } from "../../tables/numbers.ts";
import { type Amount, DIMENSIONS, isKnownUnit, measure, readAmount } from "./amounts.ts";
import { CLOCK, type Kind, MIXED_UNITS, TEXT, VERSION } from "./kinds.ts";
import { flagOf, instantOf, isNumeral, MIDNIGHT, offsetOf, secondsOf, shapeOf } from "./spellings.ts";

const AMBIGUOUS_DATES =
  "holds dates that can be read day first or month first. Import it again with date_order=dmy or date_order=mdy. To compare them as text, add COLLATE BINARY.";
const NUMBERS_OR_VERSIONS =
  "holds values like 17.9 and 17.10, which could be numbers or versions. Write CAST(x AS REAL) for numbers, or x COLLATE version for versions.";

/** A column that starts with this many values, most of them plain text, is read no further. */
const SAMPLE_VALUES = 1000;

/** A column with no more words than this may be a state, such as up and down. */
const FEW_WORDS = 5;
const MAX_UNITS = 50;

/** Tests a column's values, one at a time, against one kind. */
interface Tally {
  /** Whether the value is of this kind. */
  add(text: string): boolean;
  kind(counts: { fits: number; values: number; blanks: number }): Kind | undefined;
}

function booleans(): Tally {
  const spellings = new Set<string>();
  return {
    add: (text) => flagOf(text) !== undefined && Boolean(spellings.add(text)),
    kind({ fits, values, blanks }) {
      const meanings = new Set([...spellings].map(flagOf));
      const has = (words: RegExp): boolean => [...spellings].some((text) => words.test(text));
      // A column of only F may hold grades, and NO among other words may be Norway.
      const isSure = meanings.size > 1 || has(/^(yes|no|enabled|disabled|是|否)$/i);
      if (!has(/^(true|false)$/i) && (fits < values || !isSure)) return undefined;
      return {
        is: "boolean",
        collation: spellings.size > meanings.size ? "boolean" : undefined,
        words: fits === values + blanks ? [...spellings] : undefined,
      };
    },
  };
}

function times(): Tally {
  const shapes = new Set<string | undefined>();
  const offsets = new Set<string>();
  let [hasClock, isAmbiguous, isIso] = [false, false, true];
  return {
    add(text) {
      const instant = instantOf(text);
      if (instant === undefined) {
        // SQLite would take a number for a Julian day.
        isIso &&= !isNumeral(text);
        return false;
      }
      const shape = shapeOf(text);
      if (offsets.size < 2 && !(shape && shapes.has(shape))) offsets.add(offsetOf(text));
      if (shapes.size < 2) shapes.add(shape);
      isIso &&= shape !== undefined && !shape.includes(".");
      isAmbiguous ||= instant === null;
      hasClock ||= !instant?.endsWith(MIDNIGHT);
      return true;
    },
    kind({ fits, values, blanks }) {
      if (isAmbiguous) return { is: "time", unordered: AMBIGUOUS_DATES };
      const [shape] = shapes.size === 1 ? shapes : [];
      const [offset] = offsets.size === 1 ? offsets : [];
      return {
        is: "time",
        shape,
        collation: shape ? undefined : "time",
        offset: offset === "" && hasClock ? "Z" : offset,
        hasClock: hasClock || /^[-+]/.test(offset ?? ""),
        hasWords: fits < values + blanks,
        isIso,
      };
    },
  };
}

/** Whether numbers and versions would put these in different orders, and they are spelled as versions are. */
function mayBeVersions(decimals: string[]): boolean {
  const highest = new Map<string, number>();
  const parts = decimals.map((text) => text.split("."));
  for (const [whole = "", minor = ""] of parts)
    if (minor.length === 1) highest.set(whole, Math.max(Number(minor), highest.get(whole) ?? 0));
  return (
    decimals.some((text) => /\.\d0$/.test(text)) &&
    parts.some(
      ([whole = "", minor = ""]) => minor.length === 2 && Number(minor) <= 10 * (highest.get(whole) ?? 0),
    )
  );
}

function amounts(): Tally {
  let first: Amount | undefined;
  let knownUnit: string | undefined;
  let dimensions = DIMENSIONS;
  let decimals: Set<string> | undefined = new Set();
  const units = new Set<string>();
  const knownUnits = new Set<string>();
  const widths = new Set<number>();
  let [isMixed, hasUnits, hasOthers, hasCodes] = [false, false, false, false];
  let [isCastable, isReadable] = [true, true];
  return {
    add(text) {
      const amount = readAmount(text);
      hasOthers ||= !amount && /\d/.test(text);
      if (!amount) return false;
      if (amount.value !== 0) {
        first ??= amount;
        isMixed ||= amount.unit !== first.unit;
      }
      hasUnits ||= !isNumeral(text);
      isReadable &&= !Number.isNaN(amount.value);
      isCastable &&= Number.parseFloat(text) === amount.value;
      dimensions = dimensions.filter((dimension) => !Number.isNaN(measure(amount, dimension)));
      if (amount.unit && isKnownUnit(amount.unit)) {
        knownUnit ??= amount.unit;
        knownUnits.add(amount.unit);
      } else hasCodes ||= amount.unit !== "";
      if (units.size < MAX_UNITS) units.add(amount.unit && text.replace(/[\d.,]/g, ""));
      widths.add(/^\d+$/.test(text) ? text.length : -text.length);
      if (/^\d+(\.(0|[1-9]\d?))?$/.test(text)) decimals?.add(text);
      else decimals = undefined;
      return true;
    },
    kind({ fits, values, blanks }) {
      if (!hasUnits) {
        if (hasOthers) return undefined;
        const words = [...(decimals ?? [])];
        if (mayBeVersions(words)) return { is: "numeral", unordered: NUMBERS_OR_VERSIONS, words };
        const isWhole = fits === values + blanks;
        const [width = 0] = widths;
        return {
          is: "numeral",
          // Codes of one length, such as 007, are in order as they are.
          collation: isWhole && widths.size === 1 && width > 0 ? undefined : "amount",
          isNumeric: isWhole && [...widths].every((length) => Math.abs(length) <= 15),
        };
      }
      const collation = isMixed ? dimensions[0] : "amount";
      const areLetters = !collation && [...knownUnits].every((unit) => /^[A-Z]$/.test(unit));
      // Codes, such as 2960X, 3850 and 3750G.
      if (hasOthers || (isMixed && (hasCodes || areLetters)))
        return knownUnits.size > 1 && !areLetters ? { is: "text", units: [...units] } : undefined;
      const kind: Kind = {
        is: "amount",
        unit: knownUnit ?? first?.unit ?? "",
        units: isCastable && !isMixed ? undefined : [...units],
      };
      if (collation && isReadable) return { ...kind, collation };
      return knownUnit ? { ...kind, unordered: MIXED_UNITS } : undefined;
    },
  };
}

/** The kind that most of the values are. Words for "no value" do not count. */
export function kindOfValues(texts: Iterable<string>, name = ""): Kind {
  const tallies = [booleans(), times(), amounts()].map((tally) => ({ tally, fits: 0 }));
  const isVersion = isVersionName(name);
  const words = new Set<string>();
  let [values, blanks, dotted, clocks] = [0, 0, 0, 0];
  let hasTwoDots = false;
  const leader = () => tallies.find(({ fits }) => fits * 2 > values);
  for (const text of texts) {
    if (text === "" || isMissing(text)) blanks++;
    else if (isVersion && /^v?\d+(\.|$)/i.test(text)) return VERSION;
    else {
      const fitting = tallies.find(({ tally }) => tally.add(text));
      if (fitting) fitting.fits++;
      if (secondsOf(text) !== undefined) clocks++;
      // Not an address, whether IP or MAC.
      if (/^v?\d{1,3}(\.\d+){1,2}[^.]*$/i.test(text)) {
        dotted++;
        hasTwoDots ||= !fitting && /\.\d+\./.test(text);
      }
      if (words.size <= FEW_WORDS) words.add(text);
      if (++values === SAMPLE_VALUES && !leader() && clocks === 0 && words.size > FEW_WORDS) break;
    }
  }
  const { tally, fits = 0 } = leader() ?? {};
  // Values such as 10:30:00 are times of day, unless they are mixed with durations such as 1w2d.
  if (clocks * 2 > values && clocks >= (tallies.at(-1)?.fits ?? 0)) return CLOCK;
  const kind = tally?.kind({ fits, values, blanks });
  if (kind) return kind;
  if (hasTwoDots && dotted * 2 > values) return VERSION;
  const isState = words.size <= FEW_WORDS && [...words].every((word) => /^[\p{L} -]{1,24}$/u.test(word));
  return isState && words.size > 0
    ? { is: "text", words: [...words], isSecret: secrecyOf(name) !== undefined }
    : TEXT;
}
