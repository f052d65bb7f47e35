export type DateOrder = "dmy" | "mdy" | "ymd";

/** The ISO date that a text gives in each order of day, month and year, where that is a valid date. */
export interface DateReading extends Record<DateOrder, string | undefined> {
  /** `1/2/12` is as likely a port, and `17.12.04` or `2026.1.10` a version. */
  isDoubtful: boolean;
}

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
const LAST_SERIAL = 2_958_465;

const TIME =
  /(?:T|,? +|(?<=日))(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([AP]M)? ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?(?:(?<=[-+]\d{4}) [A-Z]{3,5})?$/i;
/** Dates that need neither a check nor a change. */
const USUAL_ISO = /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)| ?年 ?(\d\d?) ?月 ?(\d\d?) ?日?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]([a-z]{3,9})\.?,?[-/ ](\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[- ](\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})$/i;

const two = (part: number | string): string => String(part).padStart(2, "0");

function isoOf(yearText = "", monthText = "", dayText = "", time: string): string | undefined {
  // Two digits are read as spreadsheets read them: 30 is 1930, and 29 is 2029.
  const year = Number(yearText) + (yearText.length > 2 ? 0 : Number(yearText) < 30 ? 2000 : 1900);
  const [month, day] = [Number(monthText), Number(dayText)];
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lastDay = month === 2 && !isLeap ? 28 : (DAYS_IN_MONTH[month - 1] ?? 0);
  return day >= 1 && day <= lastDay && year >= 1000 ? `${year}-${two(month)}-${two(day)}${time}` : undefined;
}

function timeOf([, hours, minutes, seconds = "00", fraction, half, zone]: RegExpExecArray):
  | string
  | undefined {
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  const digits = zone?.replace(":", "");
  const offset = digits && (/\d/.test(digits) ? `${digits.slice(0, 3)}:${digits.slice(3) || "00"}` : "Z");
  return `T${two(hour)}:${minutes}:${seconds}${fraction ? `.${fraction}` : ""}${offset ?? ""}`;
}

const monthOf = (name = ""): string =>
  String(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1);

const certain = (iso: string | undefined): DateReading | undefined =>
  iso === undefined ? undefined : { dmy: iso, mdy: iso, ymd: iso, isDoubtful: false };

export function readDate(text: string): DateReading | undefined {
  if (text.length < 6 || text.length > 60) return undefined;
  if (USUAL_ISO.test(text)) return certain(text);
  const clock = text.includes(":") ? TIME.exec(text) : null;
  const time = clock ? timeOf(clock) : "";
  if (time === undefined) return undefined;
  const day = clock ? text.slice(0, clock.index) : text;

  const first = YEAR_FIRST.exec(day);
  if (first) {
    const reading = certain(isoOf(first[1], first[3] ?? first[5], first[4] ?? first[6], time));
    return reading && { ...reading, isDoubtful: first[2] === "." && text.length < 10 };
  }

  const last = YEAR_LAST.exec(day);
  if (last) {
    const [, a, mark, b, c = ""] = last;
    const dmy = isoOf(c, b, a, time);
    // Where dates are written with points, the day comes first.
    const mdy = mark === "." && dmy && c.length > 2 ? dmy : isoOf(c, a, b, time);
    const ymd = c.length === 2 && a?.length === 2 ? isoOf(a, b, c, time) : undefined;
    return (dmy ?? mdy ?? ymd) ? { dmy, mdy, ymd, isDoubtful: c.length === 2 && !clock } : undefined;
  }

  const named = day.replace(WEEKDAY, "");
  const [, dayBefore, monthAfter, year] = DAY_THEN_NAME.exec(named) ?? [];
  if (year) return certain(isoOf(year, monthOf(monthAfter), dayBefore, time));
  const match = NAME_THEN_DAY.exec(named);
  return match ? certain(isoOf(match[3], monthOf(match[1]), match[2], time)) : undefined;
}

/** A spreadsheet's count of days as an ISO date. */
export function fromSerial(serial: number, withTime: boolean, decimals = 0): string | undefined {
  if (serial < 1 || serial > LAST_SERIAL) return undefined;
  // Spreadsheets count a 29 February 1900, which did not exist.
  const days = (serial < 60 ? serial + 1 : serial) - SERIAL_OF_1970;
  const stepMs = 1000 / 10 ** decimals;
  const date = new Date(Math.round((days * DAY_MS) / stepMs) * stepMs);
  if (withTime) return date.toISOString().slice(0, 19 + (decimals && decimals + 1));
  // Several times quicker than toISOString.
  return `${date.getUTCFullYear()}-${two(date.getUTCMonth() + 1)}-${two(date.getUTCDate())}`;
}
