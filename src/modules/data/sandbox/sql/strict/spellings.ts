// Reads booleans, numbers, times and versions from text, in any of their spellings.
import { readDate } from "../../tables/dates.ts";

const FLAGS = new Map(
  ["false no n f off disabled 否 禁用 停用", "true yes y t on enabled 是 启用"].flatMap((words, value) =>
    words.split(" ").map((word) => [word, value] as const),
  ),
);

export const flagOf = (text: string): number | undefined =>
  text.length > 8 ? undefined : FLAGS.get(text.toLowerCase());

export const isNumeral = (text: string): boolean => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?$/i.test(text);

export const MIDNIGHT = "T00:00:00";

/** The common ISO form, which is always a valid date and has no offset to apply. */
const USUAL = /^[12]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])([T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ?)?$/;
export const OFFSET = /(Z|[-+]\d\d:\d\d)$/;
const ISO = /^(.{10})(T.{8})?(?:(\.\d*[1-9])0*|\.0+)?(?:Z|([-+]\d\d:\d\d))?$/;

/**
 * A time in UTC, spelled so that the order of bytes is the order of time. As in SQLite's own functions, a time
 * with no offset is UTC, and a date is its midnight. `03/04/2026` gives null, since it could be two.
 */
export function instantOf(text: string): string | null | undefined {
  if (USUAL.test(text)) return `${text.slice(0, 10)}T${text.slice(11, 19) || MIDNIGHT.slice(1)}`;
  const reading = readDate(text);
  if (!reading || reading.isDoubtful) return undefined;
  const { dmy, mdy } = reading;
  if (dmy && mdy && dmy !== mdy) return null;
  const [, day, clock = MIDNIGHT, fraction = "", offset] = ISO.exec(dmy ?? mdy ?? "") ?? [];
  if (!day) return undefined;
  return ((offset && new Date(day + clock + offset).toJSON()?.slice(0, 19)) || day + clock) + fraction;
}

/** A time's offset. It is `Z` for UTC, and empty if the time has none. */
export function offsetOf(text: string): string {
  const reading = text.includes(":") ? readDate(text) : undefined;
  const [offset = ""] = OFFSET.exec(reading?.dmy ?? reading?.mdy ?? "") ?? [];
  return offset.endsWith("00:00") ? "Z" : offset;
}

/** An ISO time's format: its digits as 0, then its offset. Times of one shape compare correctly as plain text. */
export function shapeOf(text: string): string | undefined {
  const [, digits, zone = ""] =
    /^(\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?)(Z|[-+]\d\d:\d\d)?$/.exec(text) ?? [];
  return digits && (!zone || digits.includes(":")) ? digits.replace(/\d/g, "0") + zone : undefined;
}

export const DAY_SHAPE = "0000-00-00";
export const SECOND_SHAPE = `${DAY_SHAPE} 00:00:00`;

/** Puts 17.9 before 17.10. */
export const versionKey = (text: string): string =>
  text.replace(/\d+/g, (digits) => digits.padStart(12, "0"));

/** `9:30`, `09:30:00`, `1:00 PM` or `36:00:00`, in seconds. */
export function secondsOf(text: string): number | undefined {
  const [, hours, minutes, seconds = 0, half] =
    /^(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?:\s?([ap])\.?m\.?)?$/i.exec(text) ?? [];
  if (!hours) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return hour * 3600 + Number(minutes) * 60 + Number(seconds);
}
