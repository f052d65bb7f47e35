import { isPlainObject, mapValues } from "es-toolkit";
import { clip, plural } from "../../shared/text.ts";

/** Below this, a text is a cell, and its start says what it is. */
const LONG_CHARS = 1000;

/** The end gets more, since a log or a trace ends with what went wrong. */
const START_SHARE = 0.4;

export const lineCount = (text: string): number => text.replace(/\n$/, "").split("\n").length;

/** Keeps a long text's start and end, in whole lines where they are short, and says how much lies between. */
export function startAndEnd(text: string, maxChars: number): string {
  if (text.length <= maxChars || maxChars < LONG_CHARS) return clip(text, maxChars);
  const startChars = Math.floor(maxChars * START_SHARE);
  const start = text.slice(0, startChars).replace(/\n[^\n]{0,300}$|[\ud800-\udbff]$/, "");
  const end = text.slice(startChars - maxChars).replace(/^[^\n]{0,300}\n|^[\udc00-\udfff]/, "");
  const [lines, shown] = [lineCount(text), lineCount(start)];
  const last = lines - lineCount(end);
  const gap = last > shown ? `lines ${shown + 1} to ${last} are` : "the middle is";
  const size = `${plural(lines, "line")} and ${plural(text.length, "character")}`;
  return `${start}\n[… Of ${size}, ${gap} left out …]\n${end}`;
}

/** Keeps `maxItems` of each outermost list, so that a row keeps all of its cells. */
export function shorten(value: unknown, maxItems: number, maxChars: number): unknown {
  if (typeof value === "string") return startAndEnd(value, maxChars);
  if (Array.isArray(value)) {
    return value.slice(0, maxItems).map((item) => shorten(item, Number.POSITIVE_INFINITY, maxChars));
  }
  return isPlainObject(value) ? mapValues(value, (field) => shorten(field, maxItems, maxChars)) : value;
}
