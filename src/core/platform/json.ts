import { isPlainObject } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { LIMITS } from "../../shared/limits.ts";

/** Whether a parsed value nests no deeper than the limit, so that recursive code may walk it. */
export function withinDepth(value: unknown, levels: number = LIMITS.jsonDepth): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((child) => withinDepth(child, levels - 1));
}

/** An id past 2^53 would otherwise be rounded, and name something else. */
const keepLongIntegers = (
  _name: string,
  value: unknown,
  { source = "" }: { source?: string } = {},
): unknown =>
  typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? source : value;

/** Gives `undefined` for text that is not JSON, or nests too deeply. A whole number past 2^53 becomes text. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text, /[:,[]\s*-?\d{16}/.test(text) ? keepLongIntegers : undefined);
    return withinDepth(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function parseJsonObject(text: string): JsonObject | undefined {
  const value = parseJson(text);
  return isPlainObject(value) ? value : undefined;
}

/** Whether `value` has every field of `filter`. Objects match field by field, and the rest exactly. */
export function contains(value: unknown, filter: unknown): boolean {
  if (!isPlainObject(filter)) return JSON.stringify(value) === JSON.stringify(filter);
  return isPlainObject(value) && Object.entries(filter).every(([key, part]) => contains(value[key], part));
}

/** Keeps the fields that a client selected, or all of them if it selected none. */
export function selectFields<T extends object>(item: T, fields: string[] | null | undefined): Partial<T> {
  if (!fields?.length) return item;
  return Object.fromEntries(Object.entries(item).filter(([key]) => fields.includes(key))) as Partial<T>;
}

/** What `JSON.stringify` gives for plain data, with each value at `depth` as a piece of its own. */
export function* jsonPieces(value: unknown, depth: number): Generator<string> {
  const isList = Array.isArray(value);
  if (depth === 0 || !(isList || isPlainObject(value))) return yield JSON.stringify(value);
  yield isList ? "[" : "{";
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  for (const [at, [key, inner]] of entries.entries()) {
    yield `${at > 0 ? "," : ""}${isList ? "" : `${JSON.stringify(key)}:`}`;
    yield* jsonPieces(inner, depth - 1);
  }
  yield isList ? "]" : "}";
}
