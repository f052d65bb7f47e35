import { isPlainObject, mapValues } from "es-toolkit";
import type { JsonObject } from "../../../../shared/common.ts";

/** The fields of a related object that a request may use to refer to it, the likeliest first. */
const REFERENCES = {
  number: ["id", "value"],
  string: ["value", "id", "slug", "name", "login", "username"],
  any: ["value", "login", "id"],
};

/** Whether an object is an enum choice or a reference to another record, as opposed to nested data. */
function isReference(read: JsonObject): boolean {
  const hasOnly = (...names: string[]): boolean => Object.keys(read).every((field) => names.includes(field));
  if ("value" in read) return "label" in read && hasOnly("value", "label");
  return (
    "id" in read &&
    (["display", "html_url", "login"].some((field) => field in read) || hasOnly("id", "name", "slug", "url"))
  );
}

/**
 * A value that was read, in the form in which it is written. APIs read back `{"id": 3, "name": "hq"}` where
 * they take `3`, so `written`, a value for the same field, shows which form that is. Anything that is not
 * such a reference stays whole, because a write may replace it whole.
 */
export function asWritten(read: unknown, written: unknown): unknown {
  if (Array.isArray(read))
    return read.map((item) => asWritten(item, Array.isArray(written) ? written[0] : undefined));
  if (!isPlainObject(read)) return read;
  if (isPlainObject(written)) {
    const named = mapValues(written, (inner, field) => asWritten(read[field], inner));
    return isReference(read) ? named : { ...read, ...named };
  }
  const kind = typeof written;
  if (kind === "number" || kind === "string")
    return read[REFERENCES[kind].find((field) => typeof read[field] === kind) ?? ""] ?? read;
  return isReference(read) ? read[String(REFERENCES.any.find((field) => field in read))] : read;
}
