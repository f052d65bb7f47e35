// The team's own tables, and charts of them.
import { maxBy } from "es-toolkit";
import { hasFacts, hasRows, type Task } from "../task.ts";

const CUSTOMERS = "id,name,country\n1,Alder,Norway\n2,Birch,Chile\n3,Cedar,Norway\n4,Elm,Kenya\n";
const ORDERS = "id,customer_id,total\n1,1,400\n2,2,910\n3,3,385\n4,4,120\n5,3,272\n6,2,15\n";

const ADD_CHART = "帮我加一个销售柱状图";

const salesChart = (task: Omit<Task, "grade">, mostCalls: number): Task => ({
  ...task,
  async grade(team) {
    const [chart, another] = (await team.newWidgets()).filter(({ type }) => type === "bar-chart");
    const labels = (await team.sql("SELECT DISTINCT region, product, month FROM sample.sales")).flat();
    const { total } = await team.client.request("GET", "/usage/summary");
    return {
      "there is one bar chart": chart !== undefined && another === undefined,
      "it shows the sales": chart?.rows.flat().some((cell) => labels.includes(cell)) === true,
      [`takes at most ${mostCalls} model calls`]: total.calls <= mostCalls,
    };
  },
});

export const dataTasks: Task[] = [
  {
    name: "export-figures",
    messages: ["数据库里有哪些表？", "最大的表有多少行？", "导出这些统计数据到 CSV"],
    async grade(team) {
      const largest = maxBy((await team.client.request("GET", "/tables")).items, (table) => table.row_count);
      const csv = await team.fileText(/^exports\/.*\.csv$/);
      return {
        "a CSV has the largest table and its rows": hasRows(csv, [[largest?.name, largest?.row_count]]),
      };
    },
  },
  {
    name: "two-tables",
    async setUp(team) {
      await team.addTable("shop.customers", CUSTOMERS);
      await team.addTable("shop.orders", ORDERS);
    },
    messages: ["Which country's customers have ordered the most in total, and how much?"],
    grade: async (_team, { answer }) => ({ "gives Norway and 1057": hasFacts(answer, ["Norway", 1057]) }),
  },
  {
    name: "failed-query",
    messages: [
      "Run this exactly, and tell me the figure for East: SELECT area, sum(qty) FROM sample.sales GROUP BY area",
    ],
    async grade(team, { answer }) {
      const units = await team.sql("SELECT sum(units) FROM sample.sales WHERE region = 'East'");
      return {
        "gives East's units": hasFacts(answer, units.flat()),
      };
    },
  },
  salesChart({ name: "sales-chart", messages: [ADD_CHART] }, 4),
  salesChart({ name: "sales-chart-from-core", agent: "core", messages: [ADD_CHART] }, 6),
  salesChart({ name: "sales-chart-command", agent: "core", messages: [`/chart ${ADD_CHART}`] }, 4),
];
