import { range } from "es-toolkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newBoard } from "../../boards/support.ts";
import { newMember, resultsOf } from "../../support/tenant.ts";
import { AUTH } from "./debian.ts";
import { callService, holdsToTheLaws, rowsOf, tenantOf } from "./laws.ts";
import { QUEUES, startPrometheus } from "./prometheus.ts";

let prometheus;
let tenant;

beforeAll(async () => {
  prometheus = await startPrometheus();
  tenant = await tenantOf({ url: prometheus.url, auth: AUTH });
});
afterAll(() => prometheus?.dispose());

const iso = (seconds) => new Date(seconds * 1000).toISOString();
const query = (text, params) =>
  callService(tenant, { path: "/api/v1/query", params: { query: text, time: prometheus.end, ...params } });

holdsToTheLaws(() => ({
  preset: "prometheus",
  registration: { url: prometheus.url, auth: AUTH },
  read({ between, pick }) {
    const [shard, points, { end }] = [between(0, 6), between(1, 30), prometheus];
    const queues = range(QUEUES).filter((n) => n % 7 === shard);
    const fields = {
      query: `queue_depth{shard="${shard}"}`,
      start: iso(end - (points - 1) * 60),
      end,
      step: "1m",
    };
    return {
      args: {
        path: "/query_range",
        page_size: pick([0, -1, 20]),
        ...pick([{ params: fields }, { method: "POST", body: fields }]),
      },
      keyOf: ({ queue, time }) => `${queue} ${time}`,
      expected: queues.flatMap((n) => range(points).map((ago) => `q${n} ${iso(end - ago * 60)}`)),
    };
  },
  writes: ["POST", "PUT"].map((method) => ({
    method,
    path: "/api/v1/admin/tsdb/delete_series",
    params: { "match[]": "queue_depth" },
  })),
  state: () => prometheus.api.ok("GET", `/api/v1/query?query=count(queue_depth)&time=${prometheus.end}`),
}));

test("a vector, a scalar and a value that is no number are typed rows", async () => {
  const time = iso(prometheus.end);
  const vector = await query("queue_depth");
  expect(vector).toMatchObject({ complete: true, row_count: QUEUES });
  expect(await rowsOf(tenant, vector)).toContainEqual({
    time,
    value: 12,
    __name__: "queue_depth",
    queue: "q12",
    shard: "5",
  });
  expect(await query("1 + 1")).toMatchObject({ complete: true, row_count: 1, data: [{ time, value: 2 }] });
  expect(await query("vector(0) / 0")).toMatchObject({
    data: [{ value: null }],
    warnings: [expect.stringContaining("NaN")],
  });
  expect((await query('label_replace(vector(1), "value", "x", "", "")')).data).toEqual([
    { time, value: 1, label_value: "x" },
  ]);
  expect(await query("nothing")).toMatchObject({
    result_columns: "time, value",
    warnings: [expect.stringContaining("not a zero")],
  });
  expect(await query("sum(")).toMatchObject({
    status: "error",
    reason: expect.stringContaining("parse error"),
  });
});

test("a range takes relative times, chooses its step, and is shown as a summary of each series", async () => {
  const busy = '1 - avg by (instance, job) (rate(node_cpu_seconds_total{mode="idle"}[5m]))';
  const result = await callService(tenant, {
    path: "/api/v1/query_range",
    params: { query: busy, start: "now-30m", end: "now" },
  });
  expect(result).toMatchObject({ complete: true, series_count: 4, common_labels: { job: "node" } });
  expect(result.series_by_highest_max.map(({ labels }) => labels.instance)).toEqual([
    "db-1",
    "web-1",
    "db-2",
    "web-2",
  ]);
  expect(result.series_by_highest_max[0].max).toBeCloseTo(0.85);
  const times = (await rowsOf(tenant, result))
    .filter(({ instance }) => instance === "db-1")
    .map(({ time }) => Date.parse(time));
  expect(times[1] - times[0]).toBe(15_000);
  expect(Math.abs(times[0] - (Date.now() - 30 * 60_000))).toBeLessThan(120_000);

  const all = await callService(tenant, {
    path: "/query_range",
    params: { query: "queue_depth", start: prometheus.end - 1800, end: prometheus.end },
  });
  expect(all).toMatchObject({ complete: true, row_count: QUEUES * 121, series_count: QUEUES });
  expect(all.series_by_highest_max[0]).toMatchObject({
    labels: { queue: "q349" },
    min: 349,
    max: 1349,
    max_at: iso(prometheus.end - 600),
  });
  expect((await query("up", { time: "now-5 minutes" })).reason).toContain("is not a time");
});

test("a board charts a range", async () => {
  const board = await newBoard(tenant, "version: 1\nmeta: { title: Lab }");
  const data = {
    service: "svc",
    path: "/api/v1/query_range",
    params: { query: 'queue_depth{shard="0",queue=~"q.?"}', start: "now-30m" },
  };
  const added = await board.add({
    type: "line-chart",
    data,
    config: { x: "time", y: "value", series: "queue" },
  });
  expect(added.status, JSON.stringify(added.body)).toBeLessThan(300);
});

test("targets, alerts and rules are rows", async () => {
  const read = async (path) => (await callService(tenant, { path })).data;
  await expect
    .poll(() => read("/alerts"))
    .toMatchObject([{ alertname: "Down", job: "gone", state: "firing", value: 0 }]);
  expect(await read("/targets")).toContainEqual(
    expect.objectContaining({ job: "gone", health: "down", lastError: expect.stringContaining("refused") }),
  );
  expect(await read("/rules")).toMatchObject([{ group: "lab", name: "Down", query: "up == 0" }]);
  expect(await read("/label/mode/values")).toEqual(["idle", "user"]);
});

test("search finds metrics with their labels, and labels with their values, but not for a viewer", async () => {
  const search = async (caller, words) =>
    resultsOf(
      await caller.turn(`/tool search_api_reference ${JSON.stringify({ service: "svc", query: words })}`),
    )[0].reference;
  expect(await search(tenant, "CPU usage of hosts")).toMatch(
    /`node_cpu_seconds_total`.*Labels: cpu, instance, job, mode/,
  );
  expect(await search(tenant, "mode")).toContain("Label `mode`: idle, user");
  await expect
    .poll(() => search(tenant, "resident memory"))
    .toContain("`process_resident_memory_bytes` (gauge) Resident memory size");
  expect(await search(tenant, "GET /api/v1/query_range")).toContain("now-30m");
  const viewer = await newMember(tenant, "viewer");
  expect(await viewer.ok("GET", "/services/svc/reference?q=cpu")).not.toContain("node_cpu");
});

test("name:password is sent as such, though nothing but a reply says that this is Prometheus", async () => {
  const { service } = await tenantOf({
    url: prometheus.url,
    auth: { secret: `${AUTH.username}:${AUTH.secret}` },
  });
  expect(service).toMatchObject({ preset: "prometheus", auth: { type: "basic" } });
});
