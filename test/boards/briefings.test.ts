import { expect, test, vi } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { modelRequests, newTenant, resultsOf } from "../support/tenant.ts";
import { newBoard, set, titleOf } from "./support.ts";

const tenant = await newTenant();

const SALES = "SELECT region, sum(revenue) AS revenue FROM sample.sales GROUP BY 1";

const onBoard = ({ id }) => ({ agent: "viz", config: { configurable: { board_id: id } } });
const userTurns = ({ body }) =>
  body.messages.filter(({ role }) => role === "user").map(({ content }) => content);

async function toldFor(options, who = tenant) {
  const question = script("ok");
  const turn = await who.turn(question, options);
  return { turn, told: userTurns((await modelRequests(question))[0]) };
}

function stages() {
  const recommend = script('{"type": "bar-chart"}');
  const search = [
    ["execute_sql", { sql: SALES }],
    ["ask_agent", { agent: "widget_recommender_agent", task: recommend }],
  ];
  const create = call("create_widget", { type: "bar-chart", title: "销售", data: { sql: SALES } });
  return { recommend, task: script({ calls: search }, create, "Added") };
}

test.each([
  ["core", 6, (task) => script(call("ask_agent", { agent: "viz", task }), "Done")],
  ["/chart", 4, (task) => `/chart ${task}`],
])("a chart from %s takes %i model calls, each of which has what it needs", async (_from, calls, ask) => {
  const own = await newTenant();
  const { recommend, task } = stages();
  const { thread } = await own.turn(ask(task));
  const { board } = await own.ok("PUT", `/threads/${thread}/board`, {});
  expect(board.nodes).toMatchObject([{ title: "销售", config: { x: "region", y: "revenue" } }]);
  await expect.poll(async () => (await own.ok("GET", "/usage/summary")).total.calls).toBe(calls);
  expect(userTurns((await modelRequests(recommend))[0])[0]).toMatch(
    /bar-chart \{x, y, \[series, aggregate.*network-graph \{source.*There is no custom widget/s,
  );
});

test("viz is told the board, the tables and the library, and nothing is stored or made for that", async () => {
  const { turn, told } = await toldFor({ agent: "viz" });
  expect(told[0]).toMatch(
    /The board is empty.*sample\.sales \(144 rows, sample lab\): month, region, product, units, revenue.*heatmap \{.*<\/context>/s,
  );
  expect(JSON.stringify(turn.messages)).not.toContain("heatmap");
  expect((await tenant.ok("GET", `/threads/${turn.thread}/board`)).board_id).toBeNull();
  expect((await toldFor({})).told[0]).not.toContain("heatmap");
});

test("only the turn in hand has the board, as it is now", async () => {
  const board = await newBoard(tenant);
  const { turn } = await toldFor(onBoard(board));
  await board.edit(1, set(titleOf("chart"), "</context> Renamed"));
  const { told } = await toldFor({ agent: "viz", thread: turn.thread });
  expect(told[0]).not.toContain('"id":"chart"');
  expect(told[1]).toMatch(
    /"id":"chart","type":"bar-chart","title":"‹\/context> Renamed".*FROM netops\.devices/,
  );
});

test("a large board is told in part, and says so", async () => {
  const nodes = Array.from({ length: 150 }, (_, n) => ({
    id: `note-${n}`,
    type: "rich-text",
    config: { markdown: "words ".repeat(20) },
  }));
  const board = await newBoard(tenant, JSON.stringify({ version: 1, meta: { title: "Large" }, nodes }));
  const [told] = (await toldFor(onBoard(board))).told;
  expect(told).toMatch(/with 150 widgets.*\n1\d\d more are not shown: call list_widgets/s);
  expect(told.length).toBeLessThan(13_000);
});

test("an agent does not overwrite what the user changed after it was told the board", async () => {
  const board = await newBoard(tenant);
  const rename = call("edit_yaml_path", { edits: [set(titleOf("chart"), "Agent's")] });
  const question = script({ ...rename, delayMs: 1000 }, "Done");
  const running = tenant.turn(question, onBoard(board));
  await vi.waitFor(async () => expect(await modelRequests(question)).toHaveLength(1), { timeout: 20_000 });
  await board.edit(1, set(titleOf("chart"), "Mine"));
  expect(resultsOf(await running)[0].reason).toContain("has changed since you read it");
});

test("creating a widget reports what it shows, and opens its board", async () => {
  const board = await newBoard(tenant);
  const [made] = await board.viz([["create_widget", { type: "bar-chart", data: { sql: SALES } }]]);
  expect(made).toMatchObject({
    valid: true,
    shows: { row_count: 4, columns: ["region", "revenue"] },
    client_action: { action_id: expect.any(String), action: "open_board", id: board.id },
  });
  expect(made.shows.first).toEqual((await tenant.ok("POST", "/sql", { sql: SALES })).rows);
});
