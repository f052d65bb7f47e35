import { beforeAll, expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import { modelRequests, newTenant, resultsOf, sampleTablesBut } from "../../support/tenant.ts";

let tenant;

beforeAll(async () => {
  tenant = await newTenant();
});

const boundTo = async (thread) => (await tenant.sdk.threads.get(thread)).metadata.graph_id;
const routing = async ({ runId }, of = tenant) =>
  (await of.audit({ run_id: runId, event_type: "agent_routed" }))[0];

test("/agents lists core first, as the default", async () => {
  const agents = await tenant.ok("GET", "/agents");
  expect(agents[0]).toMatchObject({ id: "core", default: true, source: "builtin", version: "1.0.0" });
  expect(agents.find(({ id }) => id === "netops").default).toBe(false);
});

test("naming an agent binds the thread, and naming another rebinds it for good", async () => {
  const { thread } = await tenant.turn("hello", { agent: "netops" });
  expect(await boundTo(thread)).toBe("netops");
  expect(await routing(await tenant.turn("hello", { thread, agent: "core" }))).toMatchObject({
    agent_id: "core",
    payload: { reason: "named", previous: "netops" },
  });
  for (const agent of ["auto", null]) {
    const run = await tenant.turn("list the routers", { thread, agent });
    expect(await routing(run)).toMatchObject({ agent_id: "core", payload: { reason: "bound" } });
  }
});

test.each([
  ["list devices", "netops"],
  ["Which SWITCHES run OSPF?", "netops"],
  ["R1的BGP邻居", "netops"],
  ["有多少台路由器？", "netops"],
  ["列出所有 Agent", "core"],
  ["数据库里有哪些表？", "core"],
  ["执行一次健康检查", "core"],
  ["tell me about switchgrass", "core"],
])("a new thread routes %s to %s", async (question, agent) => {
  const run = await tenant.turn(question, { agent: "auto" });
  expect([await boundTo(run.thread), (await routing(run)).agent_id]).toEqual([agent, agent]);
  expect(await tenant.usage(run.runId)).toHaveLength(1);
});

test("with no keyword, the user's active agent takes the thread", async () => {
  const own = await newTenant({ sample_data: false });
  await own.ok("PATCH", "/me", { active_agent: "netops" });
  expect(await routing(await own.turn("good morning", { agent: null }), own)).toMatchObject({
    agent_id: "netops",
    payload: { reason: "active_agent" },
  });
  expect(await routing(await own.turn("数据库里有哪些表？", { agent: null }), own)).toMatchObject({
    agent_id: "core",
    payload: { reason: "keywords", keywords: ["数据库", "哪些表"] },
  });
});

test("a slash command neither rebinds a thread nor uses up its routing", async () => {
  const { thread } = await tenant.turn("/sql SELECT 1", { agent: "auto" });
  expect(await boundTo(thread)).toBeUndefined();
  await tenant.turn("list devices", { thread, agent: "auto" });
  const values = await tenant.turn("/tool list_agents", { thread, agent: "core" });
  expect(resultsOf(values).at(-1).status).toBe("success");
  expect((await tenant.sdk.threads.get(thread)).metadata).toMatchObject({
    graph_id: "netops",
    title: "list devices",
  });
});

test("concurrent threads on different agents never mix", async () => {
  await Promise.all(
    Array.from({ length: 12 }, async (_, index) => {
      const [agent, name] = index % 2 ? ["netops", "NetOps"] : ["core", "Core"];
      const question = script({ words: 5, delayMs: 10 });
      const run = await tenant.turn(question, { agent });
      expect((await modelRequests(question))[0].body.messages[0].content).toContain(`You are ${name}`);
      expect(new Set((await tenant.audit({ run_id: run.runId })).map(({ agent_id }) => agent_id))).toEqual(
        new Set([agent]),
      );
    }),
  );
});

test("core can list the agents and the tables", async () => {
  const [agents, tables] = resultsOf(await tenant.turn(script(call("list_agents"), call("list_tables"))));
  expect(agents.agents.map(({ id }) => id)).toEqual((await tenant.ok("GET", "/agents")).map(({ id }) => id));
  const counts = Object.fromEntries(tables.rows);
  expect(Object.keys(counts)).toEqual(sampleTablesBut());
  expect(counts).toMatchObject({ "netops.devices": 6, "netops.topology_links": 7, "sample.sales": 144 });
});
