import * as fc from "fast-check";
import { expect, test } from "vitest";
import { portableSchema } from "../../../src/core/engine/portable-schema.ts";
import { sampling } from "../../support/seed.ts";

const TEXT = { type: "string" };
const object = (properties, ...required) => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
});

test.each([
  [
    "a choice at the top",
    { oneOf: [object({ id: TEXT }, "id"), object({ url: TEXT }, "url")] },
    object({ id: TEXT, url: TEXT }),
  ],
  [
    "allOf at the top",
    { allOf: [object({ id: TEXT }, "id"), { $ref: "#/$defs/more" }], $defs: { more: object({ url: TEXT }) } },
    object({ id: TEXT, url: TEXT }, "id"),
  ],
  [
    "forms that one field tells apart",
    { oneOf: [object({ action: { const: "list" } }), object({ action: { const: "delete" }, id: TEXT })] },
    object({ action: { anyOf: [{ enum: ["list"] }, { enum: ["delete"] }] }, id: TEXT }),
  ],
  [
    "choices beside a type",
    object({
      by: { type: "object", oneOf: [object({ id: TEXT })] },
      state: { ...TEXT, oneOf: [{ const: "open" }] },
    }),
    object({ by: object({ id: TEXT }), state: { anyOf: [{ ...TEXT, enum: ["open"] }] } }),
  ],
  [
    "a list of nothing stated",
    object({ tags: { type: "array" } }),
    object({ tags: { type: "array", items: {} } }),
  ],
  [
    "several types",
    object({ id: { type: ["string", "null"] } }),
    object({ id: { anyOf: [TEXT, { type: "null" }] } }),
  ],
  [
    "an old draft",
    object({ n: { type: "number", minimum: 0, exclusiveMinimum: true, required: true } }),
    object({ n: { type: "number", minimum: 0 } }),
  ],
  [
    "a pattern and a format",
    object({ at: { ...TEXT, pattern: "(?<=a)", format: "uri" } }),
    object({ at: { ...TEXT, description: "(uri)" } }),
  ],
  [
    "a reference to nowhere",
    object({ a: { $ref: "https://schemas.invalid/a" } }, "a", "b"),
    object({ a: {} }, "a"),
  ],
  [
    "a name that Anthropic refuses",
    object({ "filter[id]": TEXT }, "filter[id]"),
    { ...object({}), additionalProperties: true, description: 'It also takes "filter[id]".' },
  ],
])("a schema with %s is put in words that every provider takes", (_name, given, expected) => {
  expect(portableSchema(given)).toEqual(expected);
});

test("any schema, even one that refers to itself, gives a plain object of bounded size", () => {
  const keyword = fc.constantFrom(
    "type",
    "properties",
    "items",
    "anyOf",
    "oneOf",
    "allOf",
    "required",
    "enum",
    "const",
    "$ref",
    "a",
  );
  const schema = fc.object({
    key: keyword,
    values: [fc.constantFrom("#", "#/properties", "object", "array", null, 1, true)],
  });
  fc.assert(
    fc.property(schema, (given) => {
      const portable = portableSchema(given);
      expect(portable).toMatchObject({ type: "object", properties: {} });
      expect(JSON.stringify(portable).length).toBeLessThan(100_000);
    }),
    sampling(500),
  );
});
