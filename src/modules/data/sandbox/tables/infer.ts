import { maxBy } from "es-toolkit";
import type { Cell, Column } from "../../../../shared/tables.ts";
import { plural } from "../../../../shared/text.ts";
import type { ReadOptions } from "../../contract/imports.ts";
import { type DateOrder, fromSerial, readDate } from "./dates.ts";
import { type Decimal, isVersionName, plainNumber, readNumber, wordsOf } from "./numbers.ts";
import { type Example, isBoolean, type Profile, tidy } from "./profile.ts";
import { Padded, quoted, refusal } from "./source.ts";

export interface Surveyed {
  name: string;
  profile: Profile;
  /** Named in `text_columns`, or in `date_columns`. */
  wanted?: "text" | "date";
  /** What the column already is, in an append. */
  existing?: Column;
}

type Filled = string | number | Padded;

export interface Typed extends Column {
  convert(cell: Filled): Cell;
}

/** What is known of the whole file, for a column whose own values are ambiguous. */
interface Context {
  options: ReadOptions;
  delimiter: string | undefined;
  decimals: Set<Decimal>;
  orders: Set<DateOrder>;
  notes: Set<string>;
}

const DECIMALS: Decimal[] = ["point", "comma"];
const ORDERS: DateOrder[] = ["dmy", "mdy", "ymd"];

// A column's name can keep its values as text, or settle an ambiguity. It never changes a number's value.
const CODE = /\b(zip|zipcode|postcode|(zip|postal|post) code)$|邮编$/;
const PHONE = /(\b(phone|telephone|mobile|tel|fax|msisdn)( (number|no))?|电话|手机|号码|手机号)$/;
const IDENTIFIER = /(\b(serial|sn|asn|as|sku|code|part|model|id)( (number|no))?|序列号|编号|型号)$/;
const LIST = /\b(vlans?|vids?|tagged|allowed|trunk)\b|\b(ports|ids|tags|list|members)$/;
const MONEY =
  /\b(prices?|costs?|amount|total|fee|revenue|sales|salary|preis|betrag|prix|precio)\b|[$€£¥价]|金额/;
const DATE = /\b(date|datum|fecha|dob|birthday|created|updated|installed|expires)\b|^day$|日期/;

const at = (example: Example | undefined): string => `${quoted(example?.text)} on line ${example?.line}`;

const decimalsOf = ({ numbers, values }: Profile): Decimal[] =>
  DECIMALS.filter((mark) => values > 0 && numbers[mark].fits === values);

function ordersOf({ dates, values }: Profile): DateOrder[] {
  const orders = ORDERS.filter((order) => values > 0 && dates[order].fits === values);
  // A two-digit year is taken to come last unless it cannot.
  return orders.length > 1 ? orders.filter((order) => order !== "ymd") : orders;
}

function asText(cell: Filled): Cell {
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

/** Whether values that look like numbers are identifiers, such as postcodes, which must stay text. */
function isCode({ name, profile }: Surveyed): boolean {
  const words = wordsOf(name);
  const { doubtful, values, first, hasPoint, numbers, grouped, mayBeLists } = profile;
  return (
    doubtful === values ||
    CODE.test(words) ||
    (PHONE.test(words) && /^\d{7}/.test(first?.text ?? "")) ||
    (IDENTIFIER.test(words) && (doubtful > 0 || !numbers.point.isWhole)) ||
    (LIST.test(words) && mayBeLists && grouped !== undefined) ||
    (isVersionName(name) && hasPoint === true)
  );
}

/** `100,200` and `10,20` may be lists. Only a file with semicolons between its cells makes `1,5` plainly a number. */
function mayBeLists({ name, profile }: Surveyed, delimiter: string | undefined): boolean {
  if (!profile.mayBeLists || !profile.grouped) return false;
  const [decimal, another] = decimalsOf(profile);
  if (another || delimiter !== ";" || decimal !== "comma") return true;
  return Boolean(profile.mayBeVersions && profile.padded) && !MONEY.test(wordsOf(name));
}

function chooseDecimal({ name, profile }: Surveyed, context: Context): Decimal | undefined {
  const possible = decimalsOf(profile);
  const { options, decimals, delimiter, notes } = context;
  if (options.decimal) return possible.find((mark) => mark === options.decimal);
  if (possible.length < 2 || !profile.ambiguous) return possible[0];
  if (decimals.size === 1) return [...decimals][0];
  const { point, comma } = readNumber(profile.ambiguous.text) ?? {};
  const either = `In ${quoted(name)}, ${at(profile.ambiguous)}`;
  // `1.234` is usually a decimal. It means thousands only if the file shows other signs of decimal commas.
  if (profile.ambiguous.text.includes(".") && delimiter !== ";" && decimals.size === 0) {
    notes.add(`${either} was read as ${point}. If it is ${comma}, give decimal=comma.`);
    return "point";
  }
  throw refusal(
    `${either} could be ${point} or ${comma}. Give decimal=point for the first, or decimal=comma for the second.`,
  );
}

/** Dates that a spreadsheet has turned into counts of days, or that are written as `20260304`. */
function numberedDates({ name, profile }: Surveyed, decimal: Decimal): Typed {
  const convert = (cell: Filled): Cell => {
    const value = numberIn(cell, decimal);
    if (value === null) return null;
    const iso =
      fromSerial(value, !profile.numbers[decimal].isWhole) ??
      readDate(String(value).replace(/^(\d{4})(\d\d)/, "$1-$2-"))?.ymd;
    if (iso) return iso;
    throw refusal(`In ${quoted(name)}, ${quoted(cell)} is not a date. Leave it out of date_columns.`);
  };
  return { name, type: "TEXT", convert };
}

function numberIn(cell: Filled, decimal: Decimal): number | null {
  if (typeof cell === "number" || cell instanceof Padded) return Number(cell);
  return (decimal === "point" ? plainNumber(cell) : undefined) ?? readNumber(tidy(cell))?.[decimal] ?? null;
}

function asNumbers(column: Surveyed, context: Context): Typed | undefined {
  const { name, profile, wanted, existing } = column;
  const { options, notes } = context;
  const [possible] = decimalsOf(profile);
  if (!possible || profile.units.size > 1) return undefined;
  if (wanted !== "date" && (existing ? existing.type === "TEXT" : isCode(column))) return undefined;
  if (!options.decimal && wanted !== "date" && mayBeLists(column, context.delimiter)) {
    const marks = decimalsOf(profile).map(
      (mark) => `decimal=${mark} for ${numberIn(profile.grouped?.text ?? "", mark)}`,
    );
    throw refusal(
      `In ${quoted(name)}, ${at(profile.grouped)} could be a number or a list. Give ${marks.join(" or ")}. To keep it as it is, give text_columns=${name}.`,
    );
  }
  const decimal = chooseDecimal(column, context);
  if (!decimal) return undefined;
  if (
    !options.decimal &&
    !wanted &&
    !existing &&
    decimal === "point" &&
    profile.mayBeVersions &&
    profile.padded &&
    profile.keepsZeros &&
    !MONEY.test(wordsOf(name))
  ) {
    notes.add(
      `${quoted(name)} stays text, which SQL can still sum, since ${at(profile.padded)} would lose its last zero, as a version must not. For numbers, give decimal=point.`,
    );
    return undefined;
  }
  noteMissing(column, context);
  if (wanted === "date") return numberedDates(column, decimal);
  if (DATE.test(wordsOf(name)) && /^([34]\d{4}|(19|20)\d{6})\b/.test(profile.first?.text ?? ""))
    notes.add(
      `${quoted(name)} was read as numbers. If ${at(profile.first)} is a date, give date_columns=${name}.`,
    );

  const [unit] = profile.units;
  if (existing && unit && unit !== existing.unit && (existing.unit || !options.decimal)) {
    throw refusal(
      `In ${quoted(name)}, ${at(profile.first)} is not in the table's unit. ${existing.unit ? `Convert it to ${existing.unit}.` : `The table names none. To add the numbers as they are, give decimal=${decimal}.`}`,
    );
  }
  if (unit) notes.add(`In ${quoted(name)}, the unit ${quoted(unit)} was left off the numbers.`);
  if (decimal === "comma" && profile.ambiguous)
    notes.add(`In ${quoted(name)}, ${at(profile.ambiguous)} was read with a decimal comma.`);
  const type = profile.numbers[decimal].isWhole ? "INTEGER" : "REAL";
  return { name, type, unit: unit || undefined, convert: (cell) => numberIn(cell, decimal) };
}

function asDates(column: Surveyed, context: Context): Typed | undefined {
  const { name, profile, wanted } = column;
  const possible = ordersOf(profile);
  const given = context.options.date_order;
  if (possible.length === 0) return undefined;
  if (wanted !== "date" && (isVersionName(name) || (profile.doubtful > 0 && !DATE.test(wordsOf(name))))) {
    if (/^\d\d?\/\d\d\/|^\d{4}\./.test(profile.first?.text ?? "") && !isVersionName(name)) {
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
  if (possible.length === 1 || !profile.ambiguous) order ??= possible[0];
  if (context.orders.size === 1) order ??= possible.find((one) => context.orders.has(one));
  if (!order) {
    const { dmy, mdy } = readDate(profile.ambiguous?.text ?? "") ?? {};
    throw refusal(
      `In ${quoted(name)}, ${at(profile.ambiguous)} could be ${dmy} or ${mdy}. Give date_order=dmy for the first, or date_order=mdy for the second.`,
    );
  }
  const convert = (cell: Filled): Cell => readDate(tidy(String(cell)))?.[order] ?? null;
  const example = profile.ambiguous ?? profile.first;
  const iso = convert(example?.text ?? "");
  if (iso !== example?.text)
    context.notes.add(`In ${quoted(name)}, dates such as ${at(example)} became ${iso}.`);
  noteMissing(column, context);
  return { name, type: "TEXT", convert };
}

/** The value that kept a column from being numbers or dates, if most of its values are. */
function outlierOf(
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
  const isNumeric = existing !== undefined && existing.type !== "TEXT";
  if (isNumeric && profile.values === 0) {
    noteMissing(column, context);
    return { name, type: existing.type, convert: () => null };
  }
  const typed = wanted === "text" ? undefined : (asNumbers(column, context) ?? asDates(column, context));
  const outlier = outlierOf(profile, context.options);
  if (isNumeric && (typed?.type ?? "TEXT") === "TEXT") {
    const misfit = outlier ?? profile.numbers.point.misfit ?? profile.first;
    throw refusal(
      `The table's ${quoted(name)} holds numbers, but the file has ${at(misfit)}. Correct it, or give mode=replace.`,
    );
  }
  if (typed) return typed;
  if (wanted === "text") return { name, type: "TEXT", convert: (cell) => String(cell) || null };
  if (wanted === "date" && profile.values > 0) {
    throw refusal(
      `In ${quoted(name)}, ${at(outlier ?? profile.first)} is not a date. Correct it, or leave it out of date_columns.`,
    );
  }
  if (profile.values > 0 && profile.booleans === profile.values) {
    const convert = (cell: Filled): Cell => {
      const text = tidy(String(cell));
      return isBoolean(text) ? text.toLowerCase() : asText(text);
    };
    return { name, type: "TEXT", convert };
  }
  if (existing === undefined && outlier)
    context.notes.add(`${quoted(name)} stays text because of ${at(outlier)}.`);
  else if (profile.units.size > 1 && profile.texts === 0)
    context.notes.add(`${quoted(name)} stays text because its units differ.`);
  return { name, type: "TEXT", convert: asText };
}

/** Gives each column a type, and the way to convert its cells. */
export function inferColumns(
  columns: Surveyed[],
  file: Pick<Context, "options" | "delimiter" | "notes">,
): Typed[] {
  const informative = columns.filter(
    ({ name, profile, wanted }) =>
      wanted !== "text" &&
      profile.doubtful === 0 &&
      !isVersionName(name) &&
      !mayBeLists({ name, profile }, file.delimiter),
  );
  const settled = <T>(choicesOf: (profile: Profile) => T[]): Set<T> =>
    new Set(
      informative
        .map(({ profile }) => choicesOf(profile))
        .filter(({ length }) => length === 1)
        .flat(),
    );
  const context = { ...file, decimals: settled(decimalsOf), orders: settled(ordersOf) };
  return columns.map((column) => inferColumn(column, context));
}
