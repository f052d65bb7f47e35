import { isPlainObject } from "es-toolkit";
import type { JsonObject } from "../api/common.ts";
import { LIMITS } from "../api/limits.ts";

/** Whether a parsed value nests no deeper than the limit, so that recursive code may walk it. */
export function withinDepth(value: unknown, levels: number = LIMITS.jsonDepth): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((child) => withinDepth(child, levels - 1));
}

export function parseJsonObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isPlainObject(value) && withinDepth(value) ? value : undefined;
  } catch {
    return undefined;
  }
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
