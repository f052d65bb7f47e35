import * as fc from "fast-check";
import { expect, test } from "vitest";
import { portableSchema } from "../../src/core/engine/portable-schema.ts";
import { LIMITS } from "../../src/shared/limits.ts";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { refusal, teamOn } from "../support/model-server.ts";
import { sampling } from "../support/seed.ts";
import { resultsOf, textsOf } from "../support/tenant.ts";

const TEXT = { type: "string" };
const object = (properties, ...required) => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
});
const load = (server) => ({ call: [`load_${server}`, "load_skill", { name: `mcp-${server}` }] });
const namesIn = ({ body }) => body.tools.map((tool) => tool.function.name);

async function addServer(tenant, name, options) {
  await tenant.ok("POST", "/mcp-servers", {
    name,
    url: (await startTicketDesk(options)).url,
    token: MCP_TOKEN,
  });
}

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

test("a schema that the provider still refuses is sent as words, and the tool still works", async () => {
  const picky = (answer) => (body) =>
    body.tools.some(({ function: { parameters } }) => parameters.properties.odd)
      ? refusal(400, "Invalid schema for function")
      : answer;
  const use = picky({ call: ["use", "mcp_desk_odd", { odd: '{"n": 1}' }] });
  const { tenant, calls } = await teamOn({}, [load("desk"), use, use, picky({ text: "done" })]);
  await addServer(tenant, "desk", { schemas: { odd: object({ odd: object({ n: { type: "number" } }) }) } });
  await tenant.ok("PATCH", "/mcp-servers/desk", { read_only: { odd: true } });
  const values = await tenant.turn("go");
  expect([resultsOf(values)[1].text, textsOf(values).at(-1)]).toEqual(['{"odd":{"n":1}}', "done"]);
  expect(calls.at(-1).body.tools.at(-1).function.description).toContain('"odd"');
});

test("too many tools leave out the oldest skill's, which can still be called", async () => {
  const { tenant, calls } = await teamOn({}, [
    load("a"),
    load("b"),
    { call: ["use", "mcp_a_t89", { a: "x" }] },
    { text: "done" },
  ]);
  for (const name of ["a", "b"]) await addServer(tenant, name, { moreTools: Array(90).fill("An argument") });
  await tenant.ok("PATCH", "/mcp-servers/a", { read_only: { t89: true } });
  expect(resultsOf(await tenant.turn("go")).at(-1).text).toBe("ok");
  const [crowded, after] = calls.slice(2).map(namesIn);
  expect([crowded.length, after.length]).toEqual([LIMITS.toolsPerRequest, LIMITS.toolsPerRequest]);
  expect(crowded).toEqual(expect.arrayContaining(["execute_sql", "mcp_b_t0", "mcp_b_t89"]));
  expect([crowded.includes("mcp_a_t89"), after.includes("mcp_a_t89")]).toEqual([false, true]);
});

test("tools that would fill the context take only a part of it", async () => {
  const { tenant, calls } = await teamOn({ context_tokens: 16_000 }, [load("desk"), { text: "done" }]);
  await addServer(tenant, "desk", { moreTools: Array(90).fill("word ".repeat(400)) });
  expect(textsOf(await tenant.turn("go")).at(-1)).toBe("done");
  expect(namesIn(calls[1])).toContain("mcp_desk_t0");
  expect(JSON.stringify(calls[1].body).length / 4).toBeLessThan(16_000 * 0.8);
});
