import { expect, test, vi } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { modelRequests, newTenant, resultsOf } from "../support/tenant.ts";
import { BY_PLATFORM, newBoard, set, titleOf } from "./support.ts";

const tenant = await newTenant();

const CHART = { type: "bar-chart", title: "销售", data: { sql: BY_PLATFORM } };

const boardOf = async ({ thread }) =>
  tenant.ok("GET", `/boards/${(await tenant.ok("GET", `/threads/${thread}/board`)).board_id}`);
const agentOf = async ({ thread }) => (await tenant.ok("GET", `/threads/${thread}`)).metadata.graph_id;

test("core hands a chart to viz, which asks the recommender, and the thread gets a board but stays core's", async () => {
  const recommend = script(call("list_widget_types", { type: "bar-chart" }));
  const task = script(
    call("read_yaml_path", { path: "nodes" }),
    call("ask_agent", { agent: "widget_recommender_agent", task: recommend }),
    call("create_widget", CHART),
    call("validate_board"),
  );
  const turn = await tenant.turn(script(call("ask_agent", { agent: "viz", task }), "Done"));
  expect(resultsOf(turn)[0].answer).toMatch(/Compares numbers.*"valid":true/s);
  expect((await boardOf(turn)).board.nodes).toMatchObject([
    { title: "销售", config: { x: "platform", y: "n" } },
  ]);
  expect(await agentOf(turn)).toBe("core");
});

test("core can hand a task to every other agent", async () => {
  const others = (await tenant.ok("GET", "/agents")).map(({ id }) => id).filter((id) => id !== "core");
  const turn = await tenant.turn(
    script({ calls: others.map((agent) => ["ask_agent", { agent, task: "hi" }]) }, "Done"),
  );
  expect(resultsOf(turn)).toMatchObject(others.map((agent) => ({ agent, answer: "echo: hi" })));
});

test("/chart starts viz from any thread", async () => {
  const turn = await tenant.turn(`/chart ${script(call("create_widget", CHART), "Added")}`, {
    agent: "netops",
  });
  expect((await boardOf(turn)).widgets).toBe(1);
  expect(await agentOf(turn)).toBe("netops");
});

test.each(["帮我加一个销售柱状图", "add a bar chart of devices by platform"])(
  "%s is routed to viz",
  async (request) => {
    expect(await agentOf(await tenant.turn(request, { agent: "auto" }))).toBe("viz");
  },
);

test("with a widget in focus, the model is given it and can edit nothing else", async () => {
  const board = await newBoard(tenant);
  const results = await board.viz(
    [
      ["edit_yaml_path", { edits: [set(titleOf("note"), "No")] }],
      ["edit_yaml_path", { edits: [set("nodes", []), set("edges", [])] }],
      ["create_widget", CHART],
      ["remove_widget", { id: "note" }],
      ["edit_yaml_path", { edits: [set(titleOf("chart"), "Yes")] }],
    ],
    { focus_widget_id: "chart" },
  );
  expect(results[0].value).toMatchObject({ id: "chart", type: "bar-chart" });
  expect(results.slice(1).map(({ status }) => status)).toEqual([...Array(4).fill("blocked"), "success"]);
  expect((await board.get()).board.nodes.map(({ title }) => title)).toEqual(["Yes", undefined]);
});

test("an agent does not overwrite what the user changed after it read", async () => {
  const board = await newBoard(tenant);
  const rename = (id) => call("edit_yaml_path", { edits: [set(titleOf(id), "Agent's")] });
  const question = script(
    call("read_yaml_path"),
    { ...rename("chart"), delayMs: 500 },
    rename("note"),
    "Done",
  );
  const running = tenant.turn(question, { agent: "viz", config: { configurable: { board_id: board.id } } });
  await vi.waitFor(async () => expect(await modelRequests(question)).toHaveLength(2), { timeout: 20_000 });
  await board.edit(1, set(titleOf("chart"), "User's"));
  expect(resultsOf(await running)[1].reason).toContain("nodes.chart.title has changed");
  expect((await board.get()).board.nodes.map(({ title }) => title)).toEqual(["User's", "Agent's"]);
});

test("the calls of one step build on each other", async () => {
  const board = await newBoard(tenant);
  const calls = [
    ...["a", "b"].map((id) => ["create_widget", { ...CHART, id }]),
    ["connect_widgets", { source: "a", target: "b" }],
    ["list_widgets", {}],
  ];
  expect((await board.viz([{ calls }])).map(({ revision }) => revision)).toEqual([2, 3, 4, 4]);
});

test("client actions are a closed list", async () => {
  const board = await newBoard(tenant);
  const results = await board.viz(
    [{ action: "open_board" }, { action: "open_url" }, { action: "show_toast" }].map((args) => [
      "emit_client_action",
      args,
    ]),
  );
  expect(results).toMatchObject([
    { id: board.id, action_id: expect.any(String) },
    { status: "error" },
    { reason: "show_toast needs message." },
  ]);
});

test("a run cannot name another tenant's board", async () => {
  const board = await newBoard(tenant);
  const results = await board.as(await newTenant()).viz([["read_yaml_path"], ["create_widget", CHART]]);
  expect(results.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.stringContaining("not found")));
});
