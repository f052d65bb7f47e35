import { maxBy } from "es-toolkit";
import type { Cell, Column } from "../../api/data.ts";
import type { ReadOptions } from "../../api/imports.ts";
import { plural } from "../../api/text.ts";
import { type DateOrder, fromSerial, readDate } from "./dates.ts";
import { type Decimal, plainNumber, readNumber } from "./numbers.ts";
import { type Example, isBoolean, type Profile, tidy } from "./profile.ts";
import { quoted, refusal } from "./source.ts";

export interface Surveyed {
  name: string;
  profile: Profile;
  /** Named in `text_columns`, or in `date_columns`. */
  wanted?: "text" | "date";
  /** The type that the column already has, in an append. */
  existing?: Column["type"];
}

export interface Typed extends Column {
  convert(cell: string | number): Cell;
}

/** What the whole file says, for a column that cannot say by itself. */
interface Context {
  options: ReadOptions;
  delimiter: string | undefined;
  decimals: Set<Decimal>;
  orders: Set<DateOrder>;
  notes: Set<string>;
}

const DECIMALS: Decimal[] = ["point", "comma"];
const ORDERS: DateOrder[] = ["dmy", "mdy", "ymd"];

// What a column's name says about values that could be either of two things.
const VERSION = /(\b(version|ver|firmware|release|rev|revision|os|ios|software)|版本号?)$/;
const PHONE = /(\b(phone|telephone|mobile|tel|fax|msisdn)( (number|no))?|电话|手机|号码|手机号)$/;
const POSTCODE = /(\b(zip|zipcode|postcode|(zip|postal|post) code)|邮编)$/;
const IDENTIFIER = /(\b(serial|sn|asn|as|sku|code|part|model|id)( (number|no))?|序列号|编号|型号)$/;
const LIST = /\b(vlans?|ports|ids|tags|list|members)$/;
const AMOUNT = /\b(price|cost|amount|total|rate|value|weight|score)\b|价|金额/;
const DATE =
  /\b(date|datum|fecha|datetime|timestamp|dob|birthday)\b|\b(created|updated|installed|expires|seen| at| on)$|^(month|day|week|period)$|日期|月份|时间$/;

/** 1954 to 2064 for a column named as dates; 2000 to 2036 to mention it of any other. */
const SERIALS = { named: [20_000, 60_000], likely: [36_526, 50_000] } as const;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[_\s.-]+/g, " ")
    .trim();

const at = (example: Example | undefined): string => `${quoted(example?.text)} on line ${example?.line}`;

const decimalsOf = ({ numbers, values }: Profile): Decimal[] =>
  DECIMALS.filter((mark) => values > 0 && numbers[mark].fits === values);

function ordersOf({ dates, values }: Profile): DateOrder[] {
  const orders = ORDERS.filter((order) => values > 0 && dates[order].fits === values);
  // A two-digit year is taken to come last unless it cannot.
  return orders.length > 1 ? orders.filter((order) => order !== "ymd") : orders;
}

function asText(cell: string | number): Cell {
  const text = tidy(String(cell));
  // macOS writes an accent as a character of its own, which would not equal the usual spelling.
  return (/[\u0300-\u036f\u1160-\u11ff\u3099\u309a]/.test(text) ? text.normalize("NFC") : text) || null;
}

function noteMissing({ name, profile }: Surveyed, { notes }: Context): void {
  if (profile.missing === 0) return;
  notes.add(
    `In ${quoted(name)}, ${plural(profile.missing, "value")} such as ${at(profile.firstMissing)} became NULL.`,
  );
}

/** Whether values that could be numbers are names for things, which a number would spoil. */
function isCode({ name, profile }: Surveyed, { options, delimiter, notes }: Context): boolean {
  const words = wordsOf(name);
  const { point } = profile.numbers;
  if (profile.doubtful === profile.values || POSTCODE.test(words)) return true;
  if (
    IDENTIFIER.test(words) &&
    profile.typed < profile.values &&
    (profile.doubtful > 0 || (!point.isWhole && !options.decimal && !point.misfit))
  )
    return true;
  if (PHONE.test(words) && point.min >= 1e6) return true;
  if (VERSION.test(words) && profile.typed < profile.values && (profile.twoWays || !point.isWhole))
    return true;
  if (options.decimal) return false;
  if (LIST.test(words) && delimiter !== ";" && point.misfit) return true;
  const { shortMinors, longMinors, zeroMinor, values } = profile;
  if (!zeroMinor || shortMinors === 0 || shortMinors + longMinors < values || AMOUNT.test(words))
    return false;
  notes.add(
    `${quoted(name)} stays text, since ${at(zeroMinor)} looks like a version. For numbers, give decimal=point.`,
  );
  return true;
}

function chooseDecimal({ name, profile }: Surveyed, context: Context): Decimal | undefined {
  const possible = decimalsOf(profile);
  const { options, decimals, delimiter, notes } = context;
  if (options.decimal) return possible.find((mark) => mark === options.decimal);
  if (possible.length < 2 || !profile.twoWays) return possible[0];
  if (decimals.size === 1) return [...decimals][0];
  const { point, comma } = readNumber(profile.twoWays.text) ?? {};
  const either = `In ${quoted(name)}, ${at(profile.twoWays)}`;
  // Programs write `1.234` all the time. Only a file from a land of decimal commas means thousands by it.
  if (profile.twoWays.text.includes(".") && delimiter !== ";" && decimals.size === 0) {
    notes.add(`${either} was read as ${point}. If it is ${comma}, give decimal=comma.`);
    return "point";
  }
  throw refusal(
    `${either} could be ${point} or ${comma}. Give decimal=point for the first, or decimal=comma for the second.`,
  );
}

/** Dates that a spreadsheet has turned into counts of days, or that are written as `20260304`. */
function numberedDates(column: Surveyed, decimal: Decimal, { notes }: Context): Typed["convert"] | undefined {
  const { name, profile, wanted, existing } = column;
  const { min, max, isWhole } = profile.numbers[decimal];
  const isWithin = ([from, to]: readonly [number, number]): boolean => min >= from && max <= to;
  if (!profile.units.has("") || (existing && existing !== "TEXT")) return undefined;
  if (wanted !== "date" && !(DATE.test(wordsOf(name)) && isWithin(SERIALS.named))) {
    if (isWithin(SERIALS.likely)) {
      notes.add(
        `${quoted(name)} was read as numbers. If ${at(profile.first)} is a spreadsheet's date, give date_columns=${name}.`,
      );
    }
    return undefined;
  }
  const convert = (cell: string | number): Cell => {
    const value = typeof cell === "number" ? cell : readNumber(tidy(cell))?.[decimal];
    if (value === undefined) return null;
    const iso =
      fromSerial(value, !isWhole) ?? readDate(String(value).replace(/^(\d{4})(\d\d)/, "$1-$2-"))?.ymd;
    if (!iso)
      throw refusal(`In ${quoted(name)}, ${quoted(cell)} is not a date. Leave it out of date_columns.`);
    return iso;
  };
  notes.add(
    `In ${quoted(name)}, ${at(profile.first)} was read as the date ${convert(profile.first?.text ?? "")}. To keep it, give text_columns=${name}.`,
  );
  return convert;
}

function asNumbers(column: Surveyed, context: Context): Typed | undefined {
  const { name, profile, existing } = column;
  const isNumeric = existing !== undefined && existing !== "TEXT";
  if (decimalsOf(profile).length === 0 || profile.units.size > 1) return undefined;
  if (!isNumeric && isCode(column, context)) return undefined;
  const decimal = existing === "TEXT" ? decimalsOf(profile)[0] : chooseDecimal(column, context);
  if (!decimal) return undefined;
  const toDate = numberedDates(column, decimal, context);
  if (existing === "TEXT" && !toDate) return undefined;
  noteMissing(column, context);
  if (toDate) return { name, type: "TEXT", convert: toDate };

  const [unit] = profile.units;
  // A table does not keep its units, so an append cannot compare them.
  const caution = isNumeric ? " Check that the table's earlier rows are in the same unit." : "";
  if (unit)
    context.notes.add(`In ${quoted(name)}, the unit ${quoted(unit)} was left off the numbers.${caution}`);
  if (decimal === "comma" && profile.twoWays) {
    context.notes.add(`In ${quoted(name)}, ${at(profile.twoWays)} was read with a decimal comma.`);
  }
  return {
    name,
    type: profile.numbers[decimal].isWhole ? "INTEGER" : "REAL",
    convert(cell) {
      if (typeof cell === "number") return cell;
      return (
        (decimal === "point" ? plainNumber(cell) : undefined) ?? readNumber(tidy(cell))?.[decimal] ?? null
      );
    },
  };
}

function asDates(column: Surveyed, context: Context): Typed | undefined {
  const { name, profile, wanted } = column;
  const words = wordsOf(name);
  const possible = ordersOf(profile);
  const given = context.options.date_order;
  if (possible.length === 0) return undefined;
  if (
    wanted !== "date" &&
    (VERSION.test(words) || (profile.doubtful === profile.values && !DATE.test(words)))
  ) {
    if (!VERSION.test(words) && /^\d\d\/\d\d\//.test(profile.first?.text ?? "")) {
      context.notes.add(
        `${quoted(name)} stays text. If ${at(profile.first)} is a date, give date_columns=${name}.`,
      );
    }
    return undefined;
  }
  let order = given && profile.dates[given].fits === profile.values ? given : undefined;
  if (given && !order && given !== "ymd") {
    throw refusal(
      `In ${quoted(name)}, ${at(profile.dates[given].misfit)} is no date with date_order=${given}. Try date_order=${possible[0]}.`,
    );
  }
  if (possible.length === 1 || !profile.twoWays) order ??= possible[0];
  if (context.orders.size === 1) order ??= possible.find((one) => context.orders.has(one));
  if (!order) {
    const { dmy, mdy } = readDate(profile.twoWays?.text ?? "") ?? {};
    throw refusal(
      `In ${quoted(name)}, ${at(profile.twoWays)} could be ${dmy} or ${mdy}. Give date_order=dmy for the first, or date_order=mdy for the second.`,
    );
  }
  const convert = (cell: string | number): Cell => readDate(tidy(String(cell)))?.[order] ?? null;
  const example = profile.twoWays ?? profile.first;
  const iso = convert(example?.text ?? "");
  if (iso !== example?.text)
    context.notes.add(`In ${quoted(name)}, dates such as ${at(example)} became ${iso}.`);
  noteMissing(column, context);
  return { name, type: "TEXT", convert };
}

/** The value that kept a column from being numbers or dates, if most of its values are. */
function spoilerOf(
  { numbers, dates, values, doubtful }: Profile,
  { decimal }: ReadOptions,
): Example | undefined {
  const trials = [
    ...DECIMALS.filter((mark) => (decimal ?? mark) === mark).map((mark) => numbers[mark]),
    ...Object.values(dates),
  ];
  const best = maxBy(trials, ({ fits }) => fits);
  return best && (best.fits - doubtful) * 2 > values ? best.misfit : undefined;
}

function inferColumn(column: Surveyed, context: Context): Typed {
  const { name, profile, wanted, existing } = column;
  const isNumeric = existing !== undefined && existing !== "TEXT";
  if (isNumeric && profile.values === 0) {
    noteMissing(column, context);
    return { name, type: existing, convert: () => null };
  }
  const typed = wanted === "text" ? undefined : (asNumbers(column, context) ?? asDates(column, context));
  const spoiler = spoilerOf(profile, context.options);
  if (isNumeric && (typed?.type ?? "TEXT") === "TEXT") {
    const misfit = spoiler ?? profile.numbers.point.misfit ?? profile.first;
    throw refusal(
      `The table's ${quoted(name)} holds numbers, but the file has ${at(misfit)}. Correct it, or give mode=replace.`,
    );
  }
  if (typed) return typed;
  if (wanted === "text") return { name, type: "TEXT", convert: (cell) => String(cell) || null };
  if (wanted === "date" && profile.values > 0) {
    throw refusal(
      `In ${quoted(name)}, ${at(spoiler ?? profile.first)} is not a date. Correct it, or leave it out of date_columns.`,
    );
  }
  if (profile.values > 0 && profile.booleans === profile.values) {
    const convert = (cell: string | number): Cell => {
      const text = tidy(String(cell));
      return isBoolean(text) ? text.toLowerCase() : asText(text);
    };
    return { name, type: "TEXT", convert };
  }
  if (existing === undefined && spoiler)
    context.notes.add(`${quoted(name)} stays text because of ${at(spoiler)}.`);
  else if (profile.units.size > 1 && profile.texts === 0)
    context.notes.add(`${quoted(name)} stays text because its units differ.`);
  return { name, type: "TEXT", convert: asText };
}

/** Gives each column a type, and the way to convert its cells. */
export function inferColumns(
  columns: Surveyed[],
  file: Pick<Context, "options" | "delimiter" | "notes">,
): Typed[] {
  const telling = columns.filter(
    ({ name, profile, wanted }) =>
      wanted !== "text" &&
      profile.doubtful < profile.values &&
      !VERSION.test(wordsOf(name)) &&
      !LIST.test(wordsOf(name)),
  );
  const settled = <T>(choicesOf: (profile: Profile) => T[]): Set<T> =>
    new Set(
      telling
        .map(({ profile }) => choicesOf(profile))
        .filter(({ length }) => length === 1)
        .flat(),
    );
  const context = { ...file, decimals: settled(decimalsOf), orders: settled(ordersOf) };
  return columns.map((column) => inferColumn(column, context));
}
