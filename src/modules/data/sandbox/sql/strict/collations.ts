import type { Sqlite } from "../../../../../core/sandbox/sqlite/engine.ts";
import { isMissing } from "../../tables/numbers.ts";
import { type Amount, DIMENSIONS, measure, readAmount } from "./amounts.ts";
import { readText, VALUE_CHARS } from "./read-text.ts";
import { flagOf, instantOf, secondsOf, versionKey } from "./spellings.ts";

type Key = string | number | null;

const amountKey =
  (toNumber: (amount: Amount) => number) =>
  (text: string): Key => {
    const amount = readAmount(text);
    const value = amount ? toNumber(amount) : Number.NaN;
    return Number.isNaN(value) ? null : value;
  };

export const COLLATIONS: Record<string, (text: string) => Key | undefined> = {
  boolean: flagOf,
  time: instantOf,
  clock: secondsOf,
  version: versionKey,
  amount: amountKey(({ value }) => value),
  ...Object.fromEntries(DIMENSIONS.map((name) => [name, amountKey((amount) => measure(amount, name))])),
};

/** Keys are cached, since a sort compares each value many times. */
const KEPT_KEYS = 150_000;

const caches: Map<string, Key>[] = [];

/** Called after each query, so that no tenant's values stay behind. */
export function forgetKeys(): void {
  for (const keys of caches) keys.clear();
}

const compare = <T>(a: T, b: T): number => (a < b ? -1 : Number(a > b));

export function comparerOf(engine: Sqlite, name: string): (...args: number[]) => number {
  const keys = new Map<string, Key>();
  caches.push(keys);

  function keyOf(text: string): Key {
    const known = text.length > VALUE_CHARS ? null : keys.get(text);
    if (known !== undefined) return known;
    if (keys.size > KEPT_KEYS) keys.clear();
    const key = COLLATIONS[name]?.(text.trim()) ?? null;
    keys.set(text, key);
    return key;
  }

  // Two spellings of a time or a boolean compare as equal, but `007` and `7` stay distinct.
  const keepsApart = !["time", "clock", "boolean"].includes(name);
  // Text with no key sorts after the values, as words do in byte order. Among numbers, `n/a` sorts first, as NULL does.
  const sideOf = (text: string): number => (text < "0" || (keepsApart && isMissing(text)) ? -1 : 1);
  return (_context, leftBytes = 0, leftStart = 0, rightBytes = 0, rightStart = 0) => {
    const left = readText(engine, leftStart, leftBytes);
    const right = readText(engine, rightStart, rightBytes);
    if (left === right) return 0;
    const a = keyOf(left);
    const b = keyOf(right);
    if (a === null && b === null) return compare(sideOf(left), sideOf(right)) || compare(left, right);
    if (a === null || b === null) return a === null ? sideOf(left) : -sideOf(right);
    return compare(a, b) || (keepsApart ? compare(left, right) : 0);
  };
}
