export type Decimal = "point" | "comma";

/** A text's value under each decimal mark. `1,234` is valid under both. */
export interface Reading extends Record<Decimal, number | undefined> {
  unit: string;
  /** Written in a way that phone numbers and codes share: `555 123 456`, `12E3`. */
  isDoubtful: boolean;
}

export const UNITS =
  "[$€£¥￥₹%‰元]|USD|EUR|GBP|CHF|CNY|RMB|°[CF]?|[kmc]?m|[km]?g|[mµμn]?s|min|h|[kKMGT]i?B|[kKMG]bps|[kMG]?Hz|[km]?W|kWh|dBm?|km/h|m/s|mph|lbs?|pcs";

/** `10m` and `5s` are as often names as amounts, so a unit of letters needs a space before it. */
const WITH_UNIT = new RegExp(`^([-+(]?)([$€£¥₹]) ?(.+)$|^(.*[\\d)])(?: ?([$€£¥₹%‰元])| (${UNITS}))$`);

const SPELLINGS: Record<Decimal, RegExp> = {
  point: /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(\d+))?(e[-+]?\d{1,3})?$/i,
  comma: /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)?(?:,(\d+))?(e[-+]?\d{1,3})?$/i,
};

/** A number holds 15 digits exactly, so anything longer is an id. */
const MAX_DIGITS = 15;

const MISSING =
  /^(n\/?a|n\.a\.|nan|null|none|[-–—]|--|[-+]?inf(inity)?|#(n\/a|(div\/0|value|ref|num|null|spill|calc)!|name\?))$/i;

/** Stands for "no value" among numbers or dates. Among text it may be meant: NA is Namibia. */
export const isMissing = (text: string): boolean => MISSING.test(text);

export const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[_\s.-]+/g, " ")
    .trim();

export const isVersionName = (name: string): boolean =>
  /(\b(version|ver|firmware|fw|release|train|revision|os|ios|xe|xr|junos|eos|nxos|vrp|software)|版本号?)$/.test(
    wordsOf(name),
  );

export const isAddress = (text: string): boolean =>
  /^(?:(?:25[0-5]|2[0-4]\d|[01]?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|[01]?\d?\d)$/.test(text);

function parseDigits(digits: string, decimal: Decimal, sign: number): number | undefined {
  const match = SPELLINGS[decimal].exec(digits);
  if (!match || (match[1] ?? match[2]) === undefined) return undefined;
  const whole = match[1]?.replace(/\D/g, "") ?? "0";
  const value = sign * Number(`${whole}.${match[2] ?? 0}${match[3] ?? ""}`);
  return whole.length <= MAX_DIGITS && Number.isFinite(value) ? value : undefined;
}

const POWERS_OF_TEN = Array.from({ length: MAX_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** Nearly every number is like `-12.5`, and reading those with no pattern makes an import twice as fast. */
export function plainNumber(text: string): number | undefined {
  const start = text.charCodeAt(0) === 45 ? 1 : 0;
  if (text.length === start || text.length - start > MAX_DIGITS) return undefined;
  let digits = 0;
  let point = -1;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const followsLeadingZero = digits === 0 && point < 0 && at > start;
    if (code === 46 && point < 0 && at < text.length - 1) point = at;
    else if (code >= 48 && code <= 57 && !followsLeadingZero) digits = digits * 10 + (code - 48);
    else return undefined;
  }
  // Both are exact, so the quotient is rounded just as `Number` would round it.
  const value = point < 0 ? digits : digits / (POWERS_OF_TEN[text.length - 1 - point] as number);
  return start ? -value : value;
}

export function readNumber(written: string): Reading | undefined {
  const plain = plainNumber(written);
  if (plain !== undefined) {
    const at = written.indexOf(".");
    const mayBeThousands = at === written.length - 4 && /^-?[1-9]\d{0,2}\./.test(written);
    const comma = at < 0 ? plain : mayBeThousands ? Math.round(plain * 1000) : undefined;
    return { point: plain, comma, unit: "", isDoubtful: false };
  }
  if (/^[a-z]|^\d{4}-\d\d-/i.test(written)) return undefined;
  // Folds full-width digits and every kind of space.
  const text = /[^ -~]/.test(written) ? written.normalize("NFKC").replace(/[−–]/g, "-") : written;
  if (!/^[-+(.,\d$€£¥₹]/.test(text) || text.length > 60 || /[²³¹½¼¾①-⑳]/.test(written)) return undefined;

  const [, lead = "", before, after, amount, symbol, word] = WITH_UNIT.exec(text) ?? [];
  const signed = before ? lead + after : (amount ?? text);
  const negative = /^-(.+)$|^\((.+)\)$|^(.+)-$/.exec(signed);
  const digits = negative ? (negative[1] ?? negative[2] ?? negative[3] ?? "") : signed.replace(/^\+/, "");
  if (/^\+[\d ]{7,}$/.test(signed) || isAddress(digits)) return undefined;

  const unit = before ?? symbol ?? word ?? "";
  const [point, comma] = [
    parseDigits(digits, "point", negative ? -1 : 1),
    parseDigits(digits, "comma", negative ? -1 : 1),
  ];
  if (point === undefined && comma === undefined) return undefined;
  return { point, comma, unit, isDoubtful: /^\d+(( \d+)+|e\d+)$/i.test(written) };
}
