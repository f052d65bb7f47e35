// An object in the form that a diff compares.

import { isEqual, isPlainObject, mapValues, omit, uniq } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { isBlank, isWithinField, joinField } from "../../predicting/diff.ts";

const SET_BY_THE_SERVER = [
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "managedFields",
  "selfLink",
];

const ORDER = "(order)";

/** An object less what changes by itself. */
export const manifestOf = ({ status, ...object }: JsonObject, withStatus = false): JsonObject => ({
  ...object,
  metadata: omit(Object(object.metadata), SET_BY_THE_SERVER),
  ...(withStatus && { status }),
});

type Named = { name: string } & JsonObject;

/** A list such as `containers` or `env`, whose items go by their names. */
function isNamedList(value: unknown): value is Named[] {
  if (!Array.isArray(value) || value.length === 0) return false;
  const names = value.map((item) => (isPlainObject(item) ? item.name : undefined));
  return (
    names.every((name) => typeof name === "string" && name !== "") && uniq(names).length === names.length
  );
}

const namesIn = (list: unknown): string[] => (isNamedList(list) ? list.map(({ name }) => name) : []);

const itemOf = (list: unknown, name: string): unknown =>
  isNamedList(list) ? list.find((item) => item.name === name) : undefined;

/**
 * Keys each named list by name, so that a diff says `containers.web.image` and `env.LOG_LEVEL`. A list gets its order as
 * a field if that differs from `other`, the same value on the diff's other side.
 */
export function keyed(value: unknown, other: unknown): unknown {
  if (isPlainObject(value)) return mapValues(value, (inner, field) => keyed(inner, Object(other)[field]));
  if (!isNamedList(value)) return value;
  const [names, otherNames] = [namesIn(value), namesIn(other)];
  const shared = names.filter((name) => otherNames.includes(name));
  const isReordered = !isEqual(
    shared,
    otherNames.filter((name) => names.includes(name)),
  );
  const items = value.map((item) => {
    const isVariable = isEqual(Object.keys(item).sort(), ["name", "value"]) && typeof item.value === "string";
    return [item.name, isVariable ? item.value : keyed(item, itemOf(other, item.name))];
  });
  return { ...Object.fromEntries(items), ...(isReordered && { [ORDER]: shared }) };
}

/** `wanted` at the given fields of a diff, and `current` everywhere else. */
export function onlyAt(fields: string[], current: unknown, wanted: unknown, prefix = ""): unknown {
  if (fields.includes(prefix)) return wanted;
  if (prefix && !fields.some((field) => isWithinField(field, prefix))) return current;
  const at = (key: string, is: unknown, to: unknown): unknown =>
    onlyAt(fields, is, to, joinField(prefix, key));
  let result: unknown;
  if (isNamedList(current) || isNamedList(wanted)) {
    const [kept, other] = fields.includes(joinField(prefix, ORDER)) ? [wanted, current] : [current, wanted];
    const names = namesIn(kept);
    for (const [index, name] of namesIn(other).entries())
      if (!names.includes(name)) names.splice(index, 0, name);
    result = names.flatMap((name) => at(name, itemOf(current, name), itemOf(wanted, name)) ?? []);
  } else {
    const [is, to]: JsonObject[] = [Object(current), Object(wanted)];
    const entries = Object.keys({ ...is, ...to }).map((key) => [key, at(key, is?.[key], to?.[key])]);
    result = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  return wanted === undefined && isBlank(result) ? undefined : result;
}

/** What tells an object that was made from one that has been replaced or added to since. */
export const identityOf = ({ metadata, data, binaryData }: JsonObject): JsonObject => ({
  uid: Object(metadata).uid,
  keys: Object.keys({ ...Object(data), ...Object(binaryData) }).sort(),
});
