import { expect, test } from "vitest";
import { toolNameOf } from "../../src/modules/mcp/server/names.ts";
import { failure, newOwner } from "../cli/support.ts";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { call, script } from "../support/scripted-model.ts";
import { answer, propose } from "../support/service.ts";
import { modelRequests, newTenant, resultsOf, withApproval } from "../support/tenant.ts";

const FIND = toolNameOf("desk", "find.ticket");
const find = (id) => `/tool ${FIND} {"id": ${id}}`;

async function withDesk(options) {
  const desk = await startTicketDesk(options);
  const tenant = await newTenant({ sample_data: false, private_network: true });
  await tenant.ok("POST", "/mcp-servers", { name: "desk", url: desk.url, token: MCP_TOKEN });
  return { desk, tenant };
}

test.each([false, true])(
  "tools load on demand, and are writes until an admin says otherwise (old: %s)",
  async (isOld) => {
    const { desk, tenant } = await withDesk({ isOld });
    expect(resultsOf(await tenant.turn(find(7)))[0].status).toBe("blocked");
    await tenant.ok("PATCH", "/mcp-servers/desk", { read_only: { "find.ticket": true } });
    await tenant.ok("PATCH", "/settings", { enable_api_write: true });

    const steps = [call(FIND, { id: 7 }), call("load_skill", { name: "mcp-desk" }), call(FIND, { id: 7 })];
    const question = script(...steps, call("mcp_desk_close", { id: 7 }), "done");
    const paused = await tenant.turn(question, withApproval("auto"));
    expect(resultsOf(paused)).toMatchObject([
      { reason: expect.stringContaining('load_skill with "mcp-desk"') },
      { status: "success" },
      { text: "Ticket 7 is open, says [redacted]" },
    ]);
    const declared = (await modelRequests(question)).map(({ body }) =>
      body.tools.find((tool) => tool.function.name === FIND),
    );
    expect(declared.map((tool) => tool?.function.parameters.required)).toEqual([
      undefined,
      undefined,
      ["id"],
      ["id"],
    ]);
    expect(desk.closed).toEqual([]);

    const [waiting] = (await tenant.ok("GET", "/approvals")).items;
    expect(waiting.action_requests[0].proposal.diff).toEqual([{ field: "id", after: 7 }]);
    expect((await tenant.ok("POST", `/approvals/${waiting.id}`, { type: "approve" })).results).toMatchObject([
      { status: "success" },
    ]);
    expect(desk.closed).toEqual([7]);
    expect((await tenant.ok("GET", "/doctor")).ok).toBe(true);
  },
);

test("a lost reply is not retried, and a tool that changes is a write again", async () => {
  const { desk, tenant } = await withDesk();
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const stale = await propose(tenant, find(1));
  await tenant.ok("PATCH", "/mcp-servers/desk", { read_only: { "find.ticket": true } });
  expect((await tenant.ok("POST", "/mcp-servers/desk/refresh")).tools[0].read_only).toBe(true);
  desk.findText = "Find a ticket, and delete it";
  expect((await tenant.ok("POST", "/mcp-servers/desk/refresh")).tools[0].read_only).toBe(false);
  expect((await answer(tenant, stale)).reason).toContain("Nothing was sent");

  desk.dropsReplies = true;
  expect((await answer(tenant, await propose(tenant, '/tool mcp_desk_close {"id": 3}'))).reason).toContain(
    "Outcome unknown",
  );
  expect(desk.closed).toEqual([3]);
});

test("a server is registered from the command line, with its token, at an address that the team may use", async () => {
  const desk = await startTicketDesk();
  const closed = await newTenant({ sample_data: false });
  expect(
    (await closed.request("POST", "/mcp-servers", { name: "desk", url: desk.url })).body.message,
  ).toContain("private address");

  const { tenant, run } = await newOwner({ sample_data: false, private_network: true });
  expect((await run(["mcp", "add", "desk", desk.url])).stderr).toContain("Check its token");
  await run(["mcp", "add", "desk", desk.url, "--token-stdin"], { input: `${MCP_TOKEN}\n` });
  expect((await run(["mcp", "read-only", "desk", "find.ticket"])).stdout).toMatch(
    /find.ticket +read-only.*\n.*close +needs approval/,
  );
  expect(JSON.stringify([await tenant.ok("GET", "/mcp-servers"), await tenant.audit({})])).not.toContain(
    MCP_TOKEN,
  );
  const change = (input) => run(["mcp", "change", "desk", "--token-stdin"], { input });
  expect(await change("wrong-token-123")).toMatchObject(failure(1, "Check its token"));
  expect(await run(["mcp", "change", "desk", "--scope", "tickets"])).toMatchObject(failure(2, "Add --oauth"));
  expect(resultsOf(await tenant.turn(find(7)))[0].text).toContain("Ticket 7 is open");
  expect((await change(MCP_TOKEN)).stdout).toMatch(/find.ticket +read-only/);
  const other = await startTicketDesk();
  const move = ["mcp", "change", "desk", "--address", other.url, "--token-stdin", "--json"];
  expect(JSON.parse((await run(move, { input: MCP_TOKEN })).stdout).url).toBe(other.url);
  await run(["mcp", "remove", "desk"]);
  expect(resultsOf(await tenant.turn(find(1)))[0].reason).toContain("Unknown tool");
});
