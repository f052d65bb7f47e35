// Checks a value against the keywords that need no recursion: enum, bounds, pattern and format.
import { validate } from "@cfworker/json-schema";
import { attempt } from "es-toolkit";
import { clip } from "../../../shared/text.ts";
import { isRecord } from "./raw.ts";
import type { Shape } from "./shape.ts";
import { listed, shown } from "./words.ts";

export interface Finding {
  level: "problem" | "doubt";
  text: string;
  /** The types that the value should have had, if it has none of them. */
  expected?: string[];
  at?: string;
}

export const problem = (text: string): Finding => ({ level: "problem", text });

export const doubt = (text: string): Finding => ({ level: "doubt", text });

export const isProblem = ({ level }: Finding): boolean => level === "problem";

const FORMATS = ["date", "date-time", "email", "uuid", "ipv4", "ipv6"];

export function hasType(value: unknown, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isRecord(value);
  return type === "null" ? value === null : typeof value === type;
}

export const wrongType = (at: string, expected: string[], value: unknown): Finding => ({
  ...problem(`${at}: expected ${expected.join(" or ")}, got ${shown(value)}.`),
  expected,
  at,
});

/** Reads text from a URL or a form as the type that is wanted, if it can be. */
export function fromText(value: unknown, types: string[]): unknown {
  if (types.length === 0 || types.some((type) => hasType(value, type))) return value;
  if (types.includes("array")) return [value];
  if (typeof value !== "string")
    return types.includes("string") && typeof value !== "object" ? String(value) : value;
  if (types.includes("boolean") && /^(true|false|[01])$/i.test(value)) return /^[t1]/i.test(value);
  return value.trim() && Number.isFinite(Number(value)) && !types.includes("boolean") ? Number(value) : value;
}

export function checkScalar(
  value: unknown,
  { values, bounds, pattern, format }: Shape,
  at: string,
  isText = false,
): Finding[] {
  // Compared as text, because YAML authors write `enum: [1, 2]` for strings. Some put an item's enum on its list.
  if (values && typeof value !== "object" && !values.some((allowed) => String(allowed) === String(value))) {
    // Filters often ignore case, and accept "null" or "" to mean "has no value".
    const near = [...values, "null", ""].map((allowed) => String(allowed).toLowerCase());
    const level = isText && near.includes(String(value).toLowerCase()) ? doubt : problem;
    return [level(`${at}: ${shown(value)} is not one of ${listed(values.map(shown), 25)}.`)];
  }
  if (bounds && !isRecord(value)) {
    const [broken] = validate(Array.isArray(value) ? value.map(() => 0) : value, { ...bounds }).errors;
    if (broken) return [problem(`${at}: ${broken.error}`)];
  }
  if (typeof value !== "string") return [];
  if (pattern && value.length < 2000 && compilePattern(pattern)?.test(value) === false) {
    // In Python and .NET, `\w` takes letters of every script.
    const level = /[^ -~]/.test(value) && /\\[wdb]/.test(pattern) ? doubt : problem;
    return [level(`${at}: ${shown(value)} does not match the pattern ${clip(pattern, 100)}`)];
  }
  // A wrong format is only a doubt, because services accept more spellings than the standards do.
  const isMisspelt =
    value && format && FORMATS.includes(format) && !validate(value.slice(0, 300), { format }).valid;
  return isMisspelt ? [doubt(`${at}: ${shown(value)} does not look like a ${format}.`)] : [];
}

function compilePattern(pattern: string): RegExp | null {
  const isForeign = /\\[AZzhQ]|\[:\w+:\]|&&|^\/.*\/[a-z]*$/.test(pattern);
  // Nested repeats and repeated alternatives can backtrack catastrophically.
  const isExplosive = /[*+}|].*\)[*+{]/.test(pattern.slice(0, 500));
  if (isForeign || isExplosive || pattern.length > 500) return null;
  return attempt(() => new RegExp(pattern, /\\[pP]\{/.test(pattern) ? "u" : ""))[1];
}
