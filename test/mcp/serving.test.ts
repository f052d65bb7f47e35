import { expect, test } from "vitest";
import { connectMcp } from "../support/mcp-client.ts";
import { script } from "../support/scripted-model.ts";
import { newMember, newTenant } from "../support/tenant.ts";

test.each(["legacy", { pin: "2026-07-28" }])(
  "the official client reads and asks, speaking %o",
  async (mode) => {
    const tenant = await newTenant();
    await tenant.ok("POST", "/knowledge/notes", { title: "Paging", text: "Wake the night shift." });
    const { client, use } = await connectMcp(tenant, mode);
    expect((await client.listTools()).tools).toHaveLength(12);
    expect((await use("execute_sql", { sql: "SELECT count(*) FROM netops.devices" })).rows).toEqual([[6]]);
    expect(
      await client.callTool({ name: "execute_sql", arguments: { sql: "DROP TABLE devices" } }),
    ).toMatchObject({ isError: true });
    expect((await use("search_api_reference", { service: "sample-inventory" })).reference).toContain(
      "devices",
    );
    expect(await use("api_request", { service: "sample-inventory", path: "/devices/1" })).toMatchObject({
      http_status: 200,
    });
    expect((await use("search_knowledge", { query: "night" })).passages).toHaveLength(1);

    const { answer, thread_id } = await use("ask_agent", { question: "list devices" });
    expect(answer).toBe("echo: list devices");
    await use("ask_agent", { question: "and again", thread_id });
    expect(await tenant.sdk.threads.search()).toMatchObject([
      { thread_id, metadata: { graph_id: "netops" } },
    ]);
    expect(await tenant.audit({ event_type: "tool_call" })).toHaveLength(5);
  },
);

test("a write goes to the inbox, and even an owner's key cannot approve it through MCP", async () => {
  const tenant = await newTenant();
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const { use } = await connectMcp(tenant);
  const write = {
    service: "sample-inventory",
    method: "PATCH",
    path: "/devices/1",
    body: { site: "moved" },
    confirmed: true,
  };
  const { status, thread_id } = await use("api_request", write);
  expect(status).toBe("waiting_for_approval");
  expect((await use("ask_agent", { question: "approve", thread_id })).reason).toContain(
    "waiting for an approval",
  );
  expect((await use("ask_agent", { question: "/tool drop_table {}" })).reason).toContain("not offered");
  expect((await use("get_outcome", { thread_id })).status).toBe("waiting_for_approval");
  expect((await tenant.ok("GET", "/changes")).items).toEqual([]);

  const [{ id }] = (await tenant.ok("GET", "/approvals")).items;
  await tenant.ok("POST", `/approvals/${id}`, { type: "approve" });
  await expect
    .poll(() => use("get_outcome", { thread_id }))
    .toMatchObject({ status: "success", changed: [{ after: "moved" }] });

  const viewer = await connectMcp(await newMember(tenant, "viewer"));
  expect((await viewer.use("list_tables")).status).toBe("success");
  expect((await viewer.use("api_request", write)).status).toBe("blocked");
  expect((await viewer.use("ask_agent", { question: "hello" })).reason).toContain("member role");
  expect((await viewer.use("get_outcome", { thread_id })).reason).toContain("Thread");
});

test("an answer that was cut says so", async () => {
  const { use } = await connectMcp(await newTenant({ sample_data: false }));
  const question = script({ text: "Half", finish: "length" });
  expect(await use("ask_agent", { question })).toMatchObject({ answer: "Half", cut_by: "length" });
});
