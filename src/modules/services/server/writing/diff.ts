import { isEqual, isPlainObject, mapValues } from "es-toolkit";
import type { FieldChange } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import { clip, jsonBytes } from "../../../../shared/text.ts";

const DIFF_BYTES = 24_000;
const VALUE_CHARS = 2000;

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

const join = (prefix: string, field: string): string => (prefix ? `${prefix}.${field}` : field);

/** The fields that differ, down through nested objects. */
export function differences(before: unknown, after: unknown, prefix = ""): FieldChange[] {
  const isNested = [before, after].every((side) => isPlainObject(side) || side === undefined);
  const fields = isNested ? Object.keys({ ...(before as object), ...(after as object) }) : [];
  if (fields.length === 0)
    return isEqual(before, after) ? [] : [{ field: prefix || "(body)", before, after }];
  return fields.flatMap((field) =>
    differences((before as JsonObject)?.[field], (after as JsonObject)?.[field], join(prefix, field)),
  );
}

function shortened(value: unknown): unknown {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return text.length > VALUE_CHARS ? clip(text, VALUE_CHARS) : value;
}

/** A diff for display: redacted, and small enough to store with an approval. A changed secret still has its line. */
export function shownDiff(
  changes: FieldChange[],
  { pathname }: URL,
): { diff: FieldChange[]; isWhole: boolean } {
  const diff = hideInData(changes, pathname);
  if (jsonBytes(diff) <= DIFF_BYTES) return { diff, isWhole: true };
  let bytes = 0;
  const start = diff
    .map(({ field, before, after }) => ({ field, before: shortened(before), after: shortened(after) }))
    .filter((change) => {
      bytes += jsonBytes(change);
      return bytes <= DIFF_BYTES;
    });
  return { diff: start, isWhole: false };
}
