import { expect, test } from "vitest";
import { check } from "../../../src/modules/services/sandbox/check.ts";
import { compile } from "../../../src/modules/services/sandbox/compile.ts";

const checker = (document) => (method, path, body) =>
  check(compile(document), { basePath: "", method, path, params: {}, body });
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const taking = (schema) => ({
  paths: { "/x": { post: { requestBody: { content: { "application/json": { schema } } } } } },
});
const closed = (name) => object({ [name]: {} }, { additionalProperties: false });

test.each([
  [{ oneOf: [object({}), object({})] }, {}, []],
  [
    { oneOf: [{ type: "string" }, { type: "integer" }] },
    true,
    ["body: expected string or integer, got true."],
  ],
  [{ oneOf: [{ const: "a" }, { const: "b" }] }, "c", ['body: "c" is not one of "a", "b".']],
  [{ allOf: [closed("a"), closed("b")] }, { a: 1, b: 2 }, []],
  [closed("name"), { nmae: 1 }, ["body.nmae: no such field is allowed. Did you mean name?"]],
  [object({ a: { type: ["string", "null"] } }), { a: null }, []],
  [{ type: "string", pattern: "(?P<a>x)", format: "odd" }, "y", []],
  [{ type: "string", pattern: "^(a+)+$" }, `${"a".repeat(60)}!`, []],
  [{ type: "string", pattern: "^\\w+$" }, "北京", []],
  [{ type: "string", pattern: "^\\w+$" }, "a b", ['body: "a b" does not match the pattern ^\\w+$']],
  [{ $ref: "other.json#/A" }, 1, []],
])("%j given %j", (schema, body, problems) => {
  expect(checker(taking(schema))("POST", "/x", body).problems).toEqual(problems);
});

test("reads Swagger's body and form parameters", () => {
  const schema = object({ due: { type: "string", "x-nullable": true }, id: { readOnly: true } });
  const ask = checker({
    swagger: "2.0",
    basePath: "/v2/",
    parameters: { count: { name: "count", in: "formData", type: "integer", required: true } },
    paths: {
      "/a": {
        put: { parameters: [{ name: "b", in: "body", schema }] },
        post: { parameters: [{ $ref: "#/parameters/count" }] },
      },
    },
  });
  const put = ask("PUT", "/a", { due: null });
  expect(put).toMatchObject({
    path: "/v2/a",
    problems: [],
    doubts: [],
    operation: { contentType: "application/json", writableFields: ["due"] },
  });
  const post = ask("POST", "/a", { count: "3" });
  expect(post).toMatchObject({
    problems: [],
    operation: { contentType: "application/x-www-form-urlencoded" },
  });
  expect(ask("POST", "/a").problems).toContain("body.count: required (integer), but missing.");
});
