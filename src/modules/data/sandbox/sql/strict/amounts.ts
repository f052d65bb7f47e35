// Text that is a number with a unit, such as `950 MiB`.
import { UNITS } from "../../tables/numbers.ts";

type Scale = Map<string, number>;

const AMOUNT = /^([-+]?)([$€£¥₹]?) ?(\d[\d,.]*|\.\d+)(e[-+]?\d+)? ?([^\d\s,.]{0,12})$/i;
const DIGITS = /^(\d+|\d{1,3}(,\d{3})+)?(\.\d*)?$/;
const DURATION_PART = /(\d+(?:\.\d+)?) ?([a-zµμ]+),? ?/gy;
const CLOCK = /^(\d+):(\d\d):(\d\d)$/;

const PREFIXES = [..."KMGTP"].flatMap((letter, at): [string, number][] => [
  [letter, 1000 ** (at + 1)],
  [`${letter}i`, 1024 ** (at + 1)],
]);

const prefixed = (...units: string[]): [string, number][] =>
  units.flatMap((unit) =>
    [["", 1] as const, ["k", 1000] as const, ...PREFIXES].map(([prefix, factor]): [string, number] => [
      prefix + unit,
      factor,
    ]),
  );

const SECONDS = {
  ns: 1e-9,
  "us µs μs": 1e-6,
  "ms msec": 1e-3,
  "s sec secs second seconds": 1,
  "m min mins minute minutes": 60,
  "h hr hrs hour hours": 3600,
  "d day days": 86_400,
  "w week weeks": 7 * 86_400,
  "y year years": 365 * 86_400,
};

/** The units that convert into each other. `m` is a thousandth beside `2`, and a minute beside `2h`. */
const SCALES = {
  count: new Map([...prefixed(""), ["m", 1e-3]]),
  bytes: new Map([...prefixed("B"), ...PREFIXES, ["bytes", 1]]),
  rate: new Map([
    ...prefixed("bps", "b/s", "bit/s"),
    ...prefixed("B/s").map(([unit, bytes]) => [unit, 8 * bytes] as const),
  ]),
  duration: new Map(
    Object.entries(SECONDS).flatMap(([units, factor]) => units.split(" ").map((unit) => [unit, factor])),
  ),
} satisfies Record<string, Scale>;

export type Dimension = keyof typeof SCALES;
export const DIMENSIONS = Object.keys(SCALES) as Dimension[];

const OTHER_UNIT = new RegExp(
  `^(?:${UNITS}|[kmgtp]i?(?:b|bits?|bytes?)(?:/s)?|months?|秒|分钟|小时|天|万|亿)$`,
  "i",
);

export const isKnownUnit = (unit: string): boolean =>
  OTHER_UNIT.test(unit) || DIMENSIONS.some((dimension) => SCALES[dimension].has(unit));

export interface Amount {
  /** NaN if the digits can be read in two ways, as `1,5` can. */
  value: number;
  unit: string;
}

/** `1w2d` and `1 day, 3 hours`, in seconds. */
function readDuration(text: string): Amount | undefined {
  let [value, length] = [0, 0];
  for (const [part, digits, unit = ""] of text.matchAll(DURATION_PART)) {
    value += Number(digits) * (SCALES.duration.get(unit) ?? Number.NaN);
    length += part.length;
  }
  return length === text.length && value > 0 ? { value, unit: "s" } : undefined;
}

export function readAmount(text: string): Amount | undefined {
  const [, sign, currency, digits, exponent = "", unit = ""] = AMOUNT.exec(text) ?? [];
  if (digits === undefined) {
    const [, hours, minutes, seconds] = CLOCK.exec(text) ?? [];
    if (!hours) return readDuration(text);
    return { value: Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds), unit: "s" };
  }
  const value = DIGITS.test(digits) ? Number(sign + digits.replaceAll(",", "") + exponent) : Number.NaN;
  // With no unit, `10,20` is a list and `17.12.4` a version.
  return Number.isNaN(value) && !currency && !unit ? undefined : { value, unit: currency + unit };
}

/** An amount in the dimension's base unit, or NaN if its unit is of another dimension. Zero fits every dimension. */
export const measure = ({ value, unit }: Amount, dimension: Dimension): number =>
  value === 0 ? 0 : value * (SCALES[dimension].get(unit) ?? Number.NaN);

/** How many of `unit` an amount is, or NaN. */
export function convert(amount: Amount, unit: string): number {
  if (amount.unit === unit || amount.value === 0) return amount.value;
  const values = DIMENSIONS.map(
    (dimension) => measure(amount, dimension) / measure({ value: 1, unit }, dimension),
  );
  return values.find((value) => !Number.isNaN(value)) ?? Number.NaN;
}
