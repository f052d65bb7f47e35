import { expect, test } from "vitest";
import { LIMITS } from "../../src/shared/limits.ts";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { refusal, teamOn } from "../support/model-server.ts";
import { resultsOf, textsOf } from "../support/tenant.ts";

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
