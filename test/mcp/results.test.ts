import { expect, test } from "vitest";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { call, script } from "../support/scripted-model.ts";
import { modelRequests, newTenant, resultsOf } from "../support/tenant.ts";

test("a long list in an envelope reaches the model as rows, and SQL as a table that is not proven complete", async () => {
  const { url } = await startTicketDesk({ schemas: { echo: { type: "object" } } });
  const tenant = await newTenant({ sample_data: false, private_network: true });
  await tenant.ok("POST", "/mcp-servers", { name: "desk", url, token: MCP_TOKEN });
  await tenant.ok("PATCH", "/mcp-servers/desk", { read_only: { echo: true } });
  const tickets = Array.from({ length: 40 }, (_, id) => ({ id, body: `${"words ".repeat(80)}${id}` }));
  const steps = [call("load_skill", { name: "mcp-desk" }), call("mcp_desk_echo", { total: 900, tickets })];
  const question = script(...steps, "done");
  const { result_id } = resultsOf(await tenant.turn(question)).at(-1);

  const shown = JSON.parse((await modelRequests(question)).at(-1).body.messages.at(-1).content);
  expect(shown).toMatchObject({ envelope: { total: 900 }, columns: ["id", "body"] });
  expect(shown.rows.map(([id]) => id)).toEqual(tickets.map(({ id }) => id));
  const query = { sql: "SELECT max(id) FROM t", inputs: { t: result_id } };
  expect(await tenant.ok("POST", "/sql", query)).toMatchObject({ rows: [[39]], complete: false });
});
