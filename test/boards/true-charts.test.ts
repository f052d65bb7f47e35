import { beforeAll, expect, test } from "vitest";
import { newTenant, stranger, tokenOf } from "../support/tenant.ts";
import { counting, node, records } from "./charts-support.ts";
import { newBoard, set } from "./support.ts";

let tenant;
beforeAll(async () => {
  tenant = await newTenant();
});

const emptyBoard = () => newBoard(tenant, "version: 1\nmeta: { title: Charts }");

const CPU = records("host core cpu", ["r1", "a", 60], ["r1", "b", 70], ["r2", "a", 90]);
const CHOICES = "sum, avg, min, max, count, first or last";

test.for([
  [
    "bar-chart",
    { x: "host", y: "cpu" },
    `(host = r1). Set series to "core" to draw them apart, or aggregate to ${CHOICES}`,
  ],
  ["line-chart", { x: "host", y: "cpu" }, 'Set series to "core"'],
  ["area-chart", { x: "host", y: ["cpu"], stacked: true }, 'Set series to "core"'],
  ["pie-chart", { label: "host", value: "cpu" }, `(host = r1). Set aggregate to ${CHOICES}`],
  ["heatmap", { x: "host", y: "host", value: "cpu" }, "2 rows fall on one point"],
  ["stat", { value: "cpu" }, `the data has 3 rows. Set aggregate to ${CHOICES}`],
])(
  "a %s of rows on one point is refused with the choices, and saved with one",
  async ([type, config, told]) => {
    const board = await emptyBoard();
    const refused = await board.add(node("w", type, CPU, config));
    expect([refused.status, refused.body.message]).toEqual([422, expect.stringContaining(told)]);
    expect((await board.get()).board.nodes).toEqual([]);
    expect((await board.add(node("w", type, CPU, { ...config, aggregate: "avg" }))).status).toBe(200);
    const edited = await board.edit(2, { path: "nodes[0].config.aggregate", action: "delete" });
    expect(edited.body.message).toContain(told);
  },
);

test.for([
  ["a late pair", counting(3000, "min(i, 2999) AS x, 1 AS y"), "2 rows fall on one point (x = 2999)"],
  ["late text", counting(3000, "i AS x, iif(i = 2999, 'n/a', 1) AS y"), 'must hold numbers, but has "n/a"'],
  ["more rows than a widget reads", counting(60_000, "i AS x, 1 AS y"), "rows could be read"],
])("an edit is checked on all its rows: %s", async ([, sql, told]) => {
  const { body } = await (await emptyBoard()).add(node("w", "bar-chart", sql, { x: "x", y: "y" }));
  expect(body.message).toContain(told);
});

test("a pie is refused for a slice that is negative once its rows are joined", async () => {
  const board = await emptyBoard();
  const rows = records("r v", ["East", 100], ["East", -20], ["North", 5]);
  const config = { label: "r", value: "v", aggregate: "sum" };
  expect((await board.add(node("w", "pie-chart", rows, config))).status).toBe(200);
  const { body } = await board.edit(2, set("nodes[0].config.aggregate", "min"));
  expect(body.message).toContain('negative slice, and "East" is -20');
});

const SAMPLES = ["10:00", "10:01"].flatMap((clock) =>
  ["a", "b"].flatMap((instance) =>
    ["0", "1"].map((cpu) => ({
      time: `2026-04-01T${clock}:00Z`,
      value: 1,
      __name__: "busy",
      cpu,
      instance,
      job: "node",
    })),
  ),
);

test.for([
  ["line-chart", SAMPLES, { x: "time", y: "value", series: ["cpu", "instance"] }],
  ["line-chart", SAMPLES.filter(({ cpu }) => cpu === "0"), { x: "time", y: "value", series: "instance" }],
  ["bar-chart", SAMPLES.slice(0, 4), { x: "cpu", y: "value", series: "instance" }],
  ["pie-chart", SAMPLES.slice(0, 2), { label: "cpu", value: "value" }],
  ["area-chart", records("host n day", ["a", 1, "2026-04-01"], ["a", 2, "2026-04-02"]), { x: "day", y: "n" }],
  ["line-chart", records("ts n", [1775000000, 1], [1775000060, 2]), { x: "ts", y: "n" }],
])("a %s with no config gets columns that draw its rows apart", async ([type, rows, config]) => {
  const board = await emptyBoard();
  await board.add(node("w", type, rows));
  expect((await board.get()).board.nodes[0].config).toEqual(config);
});

test("no aggregate is ever chosen, and no series that only names each row", async () => {
  const rows = records("host note cpu", ["r1", "x", 60], ["r1", "y", 70], ["r2", "z", 90]);
  for (const type of ["bar-chart", "stat"])
    expect((await (await emptyBoard()).add(node("w", type, rows))).body.message).toContain(CHOICES);
});

test("a link gets joined rows, and not the rows that went into them", async () => {
  const board = await emptyBoard();
  await board.add(node("stat", "stat", CPU, { value: "cpu", aggregate: "max" }));
  await board.add(node("bars", "bar-chart", CPU, { x: "host", y: "cpu", aggregate: "avg" }));
  await board.add(node("count", "pie-chart", CPU, { label: "host", value: "host", aggregate: "count" }));
  const token = tokenOf(await tenant.ok("POST", `${board.path}/links`, {}));
  const { widgets, sources } = await stranger().ok("POST", "/shared/board/data", { token });
  const shown = (id) => `${sources[widgets[id]].rows.join(" ")} of ${sources[widgets[id]].joined.most}`;
  expect(["stat", "bars", "count"].map(shown)).toEqual(["90 of 3", "r1,65 r2,90 of 2", "r1,2 r2,1 of 2"]);
});

test("an agent is told the numbers that its widget draws, and that a table is cut", async () => {
  const many =
    "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n <= 20000) SELECT n FROM c";
  const config = { x: "host", y: "cpu", aggregate: "avg" };
  const [chart, table] = await (await emptyBoard()).viz([
    [
      "create_widget",
      { type: "bar-chart", data: { sql: "SELECT 'r1' host, 60 cpu UNION SELECT 'r1', 70" }, config },
    ],
    ["create_widget", { type: "table", data: { sql: many } }],
  ]);
  expect(chart.shows).toEqual({ row_count: 1, columns: ["host", "cpu"], first: [["r1", 65]] });
  expect(table.shows).toMatchObject({ row_count: 20_000, complete: false });
});
