import { isPlainObject, mapValues } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { parseJson } from "../platform/json.ts";

const formsOf = (schema: unknown): JsonObject[] => {
  if (!isPlainObject(schema)) return [{}];
  const choices: unknown = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(choices)) return choices.flatMap(formsOf);
  return [schema.type].flat().map((type) => ({ ...schema, type }));
};

function hasType(value: unknown, { type }: JsonObject): boolean {
  // An id past 2^53 would be rounded, and name something else.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return false;
  if (type === "integer") return Number.isInteger(value);
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

function decoded(given: unknown, schema: unknown): unknown {
  const forms = formsOf(schema);
  const takesText = forms.some(({ type }) => type === "string" || type === undefined);
  const value = typeof given === "string" && !takesText ? parseJson(given) : given;
  const form = forms.find((each) => hasType(value, each));
  if (!form) return given;
  if (Array.isArray(value)) return value.map((item) => decoded(item, form.items));
  if (!isPlainObject(value)) return value;
  return mapValues(value, (field, name) =>
    decoded(field, Object(form.properties)[name] ?? form.additionalProperties),
  );
}

/** Small models send an object, a list or a number as JSON text. It is decoded only where text is not allowed. */
export const decodeArgs = (args: JsonObject, parameters: JsonObject): JsonObject =>
  decoded(args, parameters) as JsonObject;
