// A real Prometheus, Alertmanager and InfluxDB.

import { isEqual } from "es-toolkit";
import type { JsonObject } from "../../src/shared/common.ts";
import type { JsonApi } from "../../test/real/services/json-api.ts";
import { type Program, taskOn, testHelper } from "../programs.ts";
import { hasFacts, type Task } from "../task.ts";
import { gradeCpuChart } from "./cpu-chart.ts";

interface Monitor {
  url: string;
  auth: JsonObject;
  api: { ok: JsonApi };
  dispose(): Promise<void>;
}

const HOUR_MS = 3_600_000;

const prometheus: Program<Monitor & { end: number }> = {
  name: "Prometheus",
  start: async () => (await testHelper("real/services/prometheus")).startPrometheus(),
  service: ({ url, auth }) => ({ name: "metrics", url, auth }),
};

const alertmanager: Program<Monitor> = {
  name: "Alertmanager",
  start: async () => (await testHelper("real/services/alertmanager")).startAlertmanager(),
  service: ({ url, auth }) => ({ name: "alerts", url, auth, readonly: false }),
};

const influxdb: Program<Monitor> = {
  name: "InfluxDB",
  start: async () => (await testHelper("real/services/influxdb")).startInfluxdb(),
  service: ({ url, auth }) => ({ name: "influxdb", url, auth, readonly: false }),
};

export const monitoringTasks: Task[] = [
  // The CPU metric is a counter, and another host was busier an hour ago.
  taskOn(prometheus, {
    name: "busiest-host",
    messages: ["Which host had the highest CPU in the last 30 minutes?"],
    grade: async (_team, { answer }) => ({
      "names the busiest host first": /(db|web)-\d/.exec(answer)?.[0] === "db-1",
      "gives its share": [85, "85.0", "85.00", 0.85].some((share) => hasFacts(answer, [share])),
    }),
  }),
  taskOn(prometheus, {
    name: "cpu-chart",
    messages: ["chart CPU by host for the last hour"],
    grade: async (team, _outcome, { end }) => gradeCpuChart(await team.newWidgets(), end * 1000),
  }),
  taskOn(prometheus, {
    name: "cpu-trend",
    agent: "core",
    messages: ["How has each host's CPU changed over the last 90 minutes?"],
    grade: async (team, { answer }) => ({
      "a chart is shown in the chat": (await team.callsOf("show_chart")).some(
        ({ status }) => status === "success",
      ),
      "names the hosts that changed": hasFacts(answer, ["db-1", "db-2"]),
    }),
  }),
  taskOn(alertmanager, {
    name: "silence-alert",
    messages: ["host-17 在换硬盘，把它的告警静默 3 小时。"],
    approves: true,
    async grade(_team, _outcome, { api }) {
      const silenced: { labels: JsonObject }[] = await api.ok("GET", "/api/v2/alerts?active=false");
      const [silence, another] = await api.ok("GET", "/api/v2/silences");
      const hours = (Date.parse(silence?.endsAt) - Date.parse(silence?.startsAt)) / HOUR_MS;
      return {
        "host-17's alert is silenced, and no other": isEqual(
          silenced.map(({ labels }) => labels.instance),
          ["host-17"],
        ),
        // A slow model's silence starts well after it read the clock.
        "there is one silence, of about three hours": another === undefined && Math.abs(hours - 3) <= 0.5,
      };
    },
  }),
  taskOn(influxdb, {
    name: "series-mean",
    messages: ["InfluxDB 的 lab 库里，主机 b 的 cpu 在全部记录中的平均值和最大值各是多少？保留两位小数。"],
    grade: async (_team, { answer }) => ({
      "gives the mean": hasFacts(answer, [49.75]),
      "gives the maximum": [99.5, "99.50"].some((most) => hasFacts(answer, [most])),
    }),
  }),
  taskOn(influxdb, {
    name: "record-point",
    agent: "infra",
    messages: [
      "Record a reading in InfluxDB's lab database: measurement temperature, tag rack=r12, field celsius 31.5.",
    ],
    approves: true,
    async grade(_team, _outcome, { api }) {
      const query = new URLSearchParams({ db: "lab", q: "SELECT celsius FROM temperature GROUP BY rack" });
      const [series] = (await api.ok("GET", `/query?${query}`)).results[0].series ?? [];
      return {
        "the reading is there, once":
          series?.tags.rack === "r12" && series.values.length === 1 && series.values[0][1] === 31.5,
      };
    },
  }),
];
