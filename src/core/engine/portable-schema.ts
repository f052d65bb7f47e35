// A provider refuses a whole request over one tool's schema, and each objects to something else. So an outside
// schema is written anew in the few keywords that all of them take. Its server still checks the arguments.

import { isPlainObject, omit, pick, uniq, uniqBy } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { asText } from "../models/api.ts";

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const PROPERTY_NAME = /^[\w.-]{1,64}$/;
const MAX_DEPTH = 10;
/** References can make a small schema stand for a huge one. */
const MAX_NODES = 500;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const fieldsOf = (value: unknown): JsonObject => (isPlainObject(value) ? value : {});

/** Where the parts give a property in different ways, `keyword` joins those. */
function merged(base: JsonObject, parts: JsonObject[], keyword: "allOf" | "anyOf"): JsonObject {
  const given = [...parts, base].flatMap((part) => Object.entries(fieldsOf(part.properties)));
  const properties = [...Map.groupBy(given, ([name]) => name)].map(([name, entries]) => {
    const ways = uniqBy(
      entries.map(([, schema]) => schema),
      (schema) => JSON.stringify(schema),
    );
    return [name, ways.length === 1 ? ways[0] : { [keyword]: ways }];
  });
  const required = [base, ...(keyword === "allOf" ? parts : [])].flatMap((part) => listOf(part.required));
  return { ...base, properties: Object.fromEntries(properties), required };
}

export function portableSchema(root: JsonObject): JsonObject {
  let nodes = 0;

  const referredTo = (ref: string): unknown =>
    ref
      .split("/")
      .slice(1)
      .reduce<unknown>(
        (at, key) => Object(at)[key.replaceAll("~1", "/").replaceAll("~0", "~")],
        ref[0] === "#" && root,
      );

  /** Follows a reference, and folds `allOf` in. */
  function resolved(given: unknown, depth: number): JsonObject {
    if (depth > MAX_DEPTH || ++nodes > MAX_NODES) return {};
    const { $ref, allOf, ...own } = fieldsOf(given);
    const parts = [...(typeof $ref === "string" ? [referredTo($ref)] : []), ...listOf(allOf)].map((part) =>
      resolved(part, depth + 1),
    );
    const all: JsonObject = Object.assign({}, ...parts, own);
    return all.properties
      ? merged({ ...all, properties: own.properties, required: own.required }, parts, "allOf")
      : all;
  }

  /** An object that has several forms gets the properties of them all. */
  function objectFields(given: JsonObject, depth: number): JsonObject {
    const forms = listOf(given.anyOf ?? given.oneOf).map((form) => resolved(form, depth + 1));
    const schema = merged(given, forms, "anyOf");
    const all = Object.entries(fieldsOf(schema.properties));
    const named = all.filter(([name]) => PROPERTY_NAME.test(name));
    const others = all.filter(([name]) => !PROPERTY_NAME.test(name)).map(([name]) => JSON.stringify(name));
    const required = uniq(listOf(schema.required)).filter((name) => named.some(([known]) => known === name));
    return {
      properties: Object.fromEntries(named.map(([name, value]) => [name, rewritten(value, depth + 1)])),
      ...(required.length > 0 && { required }),
      ...((others.length > 0 || (depth > 0 && all.length === 0)) && { additionalProperties: true }),
      ...(others.length > 0 && {
        description: `${asText(schema.description)} It also takes ${others.join(", ")}.`.trim(),
      }),
    };
  }

  function rewritten(given: unknown, depth: number): JsonObject {
    const schema = resolved(given, depth);
    const format = typeof schema.format === "string" && `(${schema.format})`;
    const words = [schema.description, format].filter((each) => typeof each === "string");
    const about = words.length > 0 ? { description: words.join(" ") } : {};
    const types = uniq([schema.type].flat()).filter((type) => TYPES.some((known) => known === type));
    const type = types[0] ?? (schema.properties ? "object" : schema.items ? "array" : undefined);
    const choices =
      types.length > 1
        ? types.map((each) => ({ ...omit(schema, ["description", "format"]), type: each }))
        : listOf(type !== "object" && (schema.anyOf ?? schema.oneOf)).map((each) => ({
            ...pick(schema, ["type", "items"]),
            ...fieldsOf(each),
          }));
    if (choices.length > 0) return { ...about, anyOf: choices.map((choice) => rewritten(choice, depth + 1)) };

    const values = ("const" in schema ? [schema.const] : listOf(schema.enum)).filter(
      (value) => typeof value !== "object",
    );
    const bounds = ["minimum", "maximum"].filter((keyword) => typeof schema[keyword] === "number");
    return {
      ...(type !== undefined && { type }),
      ...about,
      ...(values.length > 0 && type !== "null" && { enum: uniq(values) }),
      ...pick(schema, [...bounds, "default"]),
      ...(type === "array" && { items: rewritten(schema.items, depth + 1) }),
      ...(type === "object" && objectFields(schema, depth)),
    };
  }

  // At the top only a plain object will do.
  return { type: "object", ...objectFields(resolved(root, 0), 0) };
}
