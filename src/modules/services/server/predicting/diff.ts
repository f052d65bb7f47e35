import { isEqual, isPlainObject, union } from "es-toolkit";
import type { FieldChange } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";

/** The name of the one field of a value that is not an object. */
export const WHOLE = "(body)";

export const joinField = (prefix: string, field: string): string => (prefix ? `${prefix}.${field}` : field);

export const isWithinField = (field: string, outer: string): boolean =>
  field === outer || field.startsWith(`${outer}.`);

export const overlap = (a: string, b: string): boolean =>
  a === WHOLE || b === WHOLE || isWithinField(a, b) || isWithinField(b, a);

const own = (value: unknown, field: string): unknown =>
  isPlainObject(value) && Object.hasOwn(value, field) ? value[field] : undefined;

/** The fields that differ, down through nested objects. */
export function differences(before: unknown, after: unknown, prefix = ""): FieldChange[] {
  const isNested = [before, after].every((side) => isPlainObject(side) || side === undefined);
  const fields = isNested ? Object.keys({ ...(before as object), ...(after as object) }) : [];
  if (fields.length === 0) return isEqual(before, after) ? [] : [{ field: prefix || WHOLE, before, after }];
  return fields.flatMap((field) =>
    differences(own(before, field), own(after, field), joinField(prefix, field)),
  );
}

/** The value that a diff calls `field`. A key may have dots of its own. */
export function valueAt(state: unknown, field: string): unknown {
  if (field === WHOLE) return state;
  if (!isPlainObject(state)) return undefined;
  if (Object.hasOwn(state, field)) return state[field];
  return Object.keys(state)
    .filter((key) => isWithinField(field, key))
    .map((key) => valueAt(state[key], field.slice(key.length + 1)))
    .find((value) => value !== undefined);
}

/** `over` on top of `base`, down through nested objects. */
export function merged(base: unknown, over: unknown): unknown {
  if (!isPlainObject(base) || !isPlainObject(over)) return over;
  const inner = Object.entries(over).map(([field, value]) => [field, merged(own(base, field), value)]);
  return { ...base, ...Object.fromEntries(inner) };
}

/** The JSON merge patch (RFC 7386) that turns one object into another. */
export function mergePatch(from: JsonObject, to: JsonObject): JsonObject {
  const changed = Object.keys({ ...from, ...to }).filter((key) => !isEqual(own(from, key), own(to, key)));
  return Object.fromEntries(
    changed.map((key) => {
      const [was, is] = [own(from, key), own(to, key)];
      return [key, isPlainObject(was) && isPlainObject(is) ? mergePatch(was, is) : (is ?? null)];
    }),
  );
}

export const isBlank = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === "" ||
  (typeof value === "object" && Object.keys(value).length === 0);

/** The JSON Patch (RFC 6902) that turns one object into another. A list that differs is replaced whole, since its indexes may shift. */
export function jsonPatch(from: JsonObject, to: JsonObject, pointer = ""): JsonObject[] {
  return union(Object.keys(from), Object.keys(to)).flatMap((key) => {
    const [was, value] = [from[key], to[key]];
    const path = `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    if (isEqual(was, value)) return [];
    if (isPlainObject(was) && isPlainObject(value)) return jsonPatch(was, value, path);
    return value === undefined ? { op: "remove", path } : { op: "add", path, value };
  });
}
