import { afterAll, expect, test } from "vitest";
import { attempt } from "../../../eval/attempt.ts";
import { gradeCpuChart } from "../../../eval/tasks/cpu-chart.ts";
import { newTeam } from "../../../eval/team.ts";
import { call, script } from "../../support/scripted-model.ts";
import { shared } from "../../support/tenant.ts";
import { startPrometheus } from "./prometheus.ts";

const prometheus = await startPrometheus();
afterAll(() => prometheus.dispose());

const cpu = (mode) => `avg by (instance) (rate(node_cpu_seconds_total{mode="${mode}"}[5m]))`;
const IN_USE = `1 - ${cpu("idle")}`;

test.each([
  [{ query: IN_USE }, "ratio", []],
  [{ query: `100 * (${IN_USE})`, start: "now-1h" }, "%", []],
  [{ query: IN_USE }, "%", ["each host has its own line, with its share"]],
  [{ query: cpu("idle") }, "ratio", ["each host has its own line, with its share"]],
  [{ query: IN_USE, start: "now-90m" }, "ratio", ["it covers the last hour"]],
  [{ query: IN_USE, start: prometheus.end - 3600 }, "ratio", ["it reads Prometheus at each refresh"]],
])("the evaluation's chart of CPU, from %j in %s, misses %j", async (params, unit, missed) => {
  const team = await newTeam(shared());
  const { url, auth, end } = prometheus;
  await team.client.request("POST", "/services", { body: { name: "metrics", url, auth } });
  const data = { service: "metrics", path: "/api/v1/query_range", params };
  const task = {
    agent: "viz",
    messages: [script(call("create_widget", { type: "line-chart", data, config: { unit } }), "Added")],
    grade: async () => gradeCpuChart(await team.newWidgets(), end * 1000),
  };
  expect((await attempt(team, task)).missed).toEqual(missed);
});
