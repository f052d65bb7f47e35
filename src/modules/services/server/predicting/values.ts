import { isPlainObject } from "es-toolkit";
import { parseJson } from "../../../../core/platform/json.ts";
import { isBlank } from "./diff.ts";

/** `unseen` if the service does not give the field, or gives it in a form that says nothing either way. */
export type Likeness = "same" | "different" | "unseen";

const MOMENT = /^\d{4}-\d\d-\d\dT/;

/** Services give back 3 for "3", trim text, and write a time in their own zone. */
function isSameScalar(expected: unknown, observed: unknown): boolean {
  const [a = "", b = ""] = [expected, observed].map((value) => String(value).trim());
  if (a === b) return true;
  if (MOMENT.test(a) && MOMENT.test(b)) return Math.abs(Date.parse(a) - Date.parse(b)) < 1000;
  return [expected, observed].some((value) => typeof value === "number") && Number(a) === Number(b);
}

const worstOf = (all: Likeness[]): Likeness =>
  all.find((each) => each === "different") ?? all.find((each) => each === "unseen") ?? "same";

/** Whether a value that was read back is the one that was expected. */
export function compareValues(expected: unknown, observed: unknown): Likeness {
  if (isBlank(expected)) return isBlank(observed) ? "same" : "different";
  if (observed === undefined) return "unseen";
  if (isBlank(observed)) return "different";
  if (Array.isArray(expected) && Array.isArray(observed)) {
    if (expected.length !== observed.length) return "different";
    return worstOf(expected.map((item, index) => compareValues(item, observed[index])));
  }
  if (isPlainObject(expected) && isPlainObject(observed))
    return worstOf(Object.keys(expected).map((field) => compareValues(expected[field], observed[field])));
  if (typeof expected === "object" || typeof observed === "object") return "unseen";
  return isSameScalar(expected, observed) ? "same" : "different";
}

export function tidied(value: unknown): unknown {
  if (typeof value === "string") return value.toLowerCase();
  return Array.isArray(value) && value.every((item) => typeof item !== "object")
    ? value.map(tidied).sort()
    : value;
}

const BOOLEANS: Record<string, boolean> = {
  true: true,
  yes: true,
  1: true,
  false: false,
  no: false,
  0: false,
};

/** Gives nothing if the cell cannot be of that type with all that it says. */
export function converted(cell: unknown, type: string): unknown {
  if (type === "string") return String(cell ?? "");
  const text = String(cell ?? "").trim();
  if (type === "boolean")
    return Object.hasOwn(BOOLEANS, text.toLowerCase()) ? BOOLEANS[text.toLowerCase()] : undefined;
  const value = parseJson(text);
  if (type === "array") return Array.isArray(value) ? value : undefined;
  if (type === "object") return isPlainObject(value) ? value : undefined;
  return typeof value === "number" ? value : undefined;
}
