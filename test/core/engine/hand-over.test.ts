import { expect, test } from "vitest";
import { starterFiles } from "../../../src/modules/agents/contract/starter-files.ts";
import { call, saidIn, script } from "../../support/scripted-model.ts";
import { decide, modelRequests, newTenant, resultsOf, textsOf } from "../../support/tenant.ts";

const tenant = await newTenant({ private_network: true });
await tenant.ok("POST", "/packages", { files: starterFiles("agent", "ours") });
await tenant.ok("POST", "/services", { name: "cluster", url: tenant.url });
const others = (await tenant.ok("GET", "/agents")).map(({ id }) => id).filter((id) => id !== "core");

const toCore = (task) => call("ask_agent", { agent: "core", task });
const toolsIn = ({ body }) => body.tools.map((tool) => tool.function.name);

async function routeOf(question) {
  const { runId } = await tenant.turn(question, { agent: "auto" });
  const [{ agent_id, payload }] = await tenant.audit({ run_id: runId, event_type: "agent_routed" });
  return [agent_id, payload.reason];
}

test.each(others)("%s is told to hand a task to core, and can", async (agent) => {
  const question = script(toCore(script(call("list_services"))));
  const [{ answer }] = resultsOf(await tenant.turn(question, { agent }));
  expect(answer).toContain("sample-inventory");
  expect((await modelRequests(question))[0].body.messages[0].content).toContain('no tool for to "core"');
});

test.each(["infra", "netops", "devops", "audit"])(
  "%s searches knowledge and reads services itself",
  async (agent) => {
    const question = script(
      call("search_knowledge", { query: "bgp" }),
      call("api_request", { service: "sample-inventory", path: "/devices" }),
    );
    const results = resultsOf(await tenant.turn(question, { agent }));
    expect(results.map(({ status }) => status)).toEqual(["success", "success"]);
    expect(toolsIn((await modelRequests(question))[0])).toEqual(
      expect.arrayContaining(["read_document", "list_services", "search_api_reference"]),
    );
  },
);

test("core is given the conversation, its handles and the run's instructions", async () => {
  const first = await tenant.turn(
    `Do not touch db-1. ${script(call("execute_sql", { sql: "SELECT * FROM sample.sales" }), "Saved backup.sh")}`,
    { agent: "devops" },
  );
  const options = {
    thread: first.thread,
    agent: "devops",
    config: { configurable: { instructions: "Write in Norwegian." } },
  };
  const task = script(call("list_agents"), "Opened.");
  await tenant.turn(`now open a gitea issue ${script(toCore(task))}`, options);
  const [{ body }] = await modelRequests(task);
  expect(body.messages[0].content).toMatch(/You are Core.*Write in Norwegian/s);
  for (const part of [
    "Do not touch db-1",
    resultsOf(first)[0].result_id,
    "Saved backup.sh",
    "now open a gitea issue",
  ])
    expect(saidIn(body.messages[1])).toContain(part);
});

test("core sees both ends of a long message", async () => {
  const task = script("ok");
  await tenant.turn(
    `Here is the log. ${"a line of it\n".repeat(5000)} Open an issue. ${script(toCore(task))}`,
    { agent: "devops" },
  );
  const told = saidIn((await modelRequests(task))[0].body.messages[1]);
  expect(told).toMatch(/Here is the log.*The middle is left out.*Open an issue/);
  expect(told.length).toBeLessThan(20_000);
});

test("a task cannot be handed back and forth", async () => {
  const task = script(toCore("yours"));
  const [{ answer }] = resultsOf(await tenant.turn(script(call("ask_agent", { agent: "netops", task }))));
  expect(answer).toContain('Unknown tool \\"ask_agent\\"');
});

test("what core does for another agent still waits for approval", async () => {
  const task = script(call("drop_table", { table: "netops.show_version" }), "Dropped.");
  const { thread, __interrupt__ } = await tenant.turn(script(toCore(task), "Done."), { agent: "topology" });
  expect(__interrupt__[0].value.action_requests).toMatchObject([{ name: "drop_table" }]);
  expect(
    textsOf(await tenant.ok("POST", `/threads/${thread}/runs/wait`, decide({ type: "approve" }))).at(-1),
  ).toBe("Done.");
  expect(await tenant.tableNames()).not.toContain("netops.show_version");
});

const STORY =
  "Since this morning customers tell us that the checkout page is slow and sometimes shows an error. We rolled back yesterday's release, which changed nothing, and the payment provider says that all is well on their side. Someone mentioned a link in an email and a port number, but that may be unrelated. What should we look at first?";

test.each([
  ["Which interfaces does the Cluster report as down?", "core", "service"],
  ["sample-inventory里有哪些设备？", "core", "service"],
  ["Is the clustered router up?", "netops", "keywords"],
  ["plot the vlan", "core", "tie"],
  [STORY, "core", "active_agent"],
  [`Hi, sorry to switch topics.\n${STORY}`, "core", "active_agent"],
  [
    `Why is checkout slow?\n${"GET /cart failed: link to port 80 reset by the network\n".repeat(30)}`,
    "core",
    "active_agent",
  ],
  [
    `Write a parser for this\n${"Gi0/1 interface is up, link on port 1\n".repeat(30)}`,
    "command_learner",
    "keywords",
  ],
  [
    "Could you please tell me which of the routers at the branch site have an interface that has been down since we did the upgrade last week?",
    "netops",
    "keywords",
  ],
])("%j goes to %s (%s)", async (question, ...route) => {
  expect(await routeOf(question)).toEqual(route);
});

test.each([
  ["What's our runbook for a BGP flap?", "search_knowledge"],
  ["Is the network latency alert in Alertmanager still firing?", "api_request"],
  ["Open a ticket for the down interface on R2", "api_request"],
  ["Why did the cron job fail last night?", "api_request"],
  ["Query prometheus for disk usage and save it as a table", "api_request"],
  ["把设备 R3 的站点改成 warehouse", "api_request"],
  ["交换机端口故障的处理手册是什么？", "search_knowledge"],
])("whoever gets %j has %s, and a way on", async (question, tool) => {
  await routeOf(question);
  expect(toolsIn((await modelRequests(question))[0])).toEqual(expect.arrayContaining([tool, "ask_agent"]));
});
