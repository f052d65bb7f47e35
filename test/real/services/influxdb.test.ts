import { range } from "es-toolkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newBoard } from "../../boards/support.ts";
import { answer, propose } from "../../support/service.ts";
import { AUTH, HEADERS } from "./debian.ts";
import { HOSTS, MAX_ROWS, START, startInfluxdb } from "./influxdb.ts";
import { callService, holdsToTheLaws, rowsOf, tenantOf } from "./laws.ts";

const iso = (minute) => new Date((START + minute * 60) * 1000).toISOString().replace(".000", "");

let influx;

const run = (q) => influx.run(q);

beforeAll(async () => {
  influx = await startInfluxdb();
});
afterAll(() => influx?.dispose());

const get = (q, params) => ({ path: "/query", params: { db: "lab", q, ...params } });
const post = (q) => ({ method: "POST", path: "/query", body: { db: "lab", q } });

const WRITES = [
  "DROP MEASUREMENT cpu",
  "show databases; delete from cpu",
  "SELECT * INTO copy FROM cpu",
  "/* it's */ DROP MEASUREMENT cpu /* isn't it */",
  "SELECT * FROM cpu WHERE host =~ /'/; DROP MEASUREMENT cpu; SELECT * FROM cpu WHERE host =~ /'/",
  `SELECT * FROM "autogen"/'/; DROP MEASUREMENT cpu; SELECT * FROM "autogen"/'/`,
  `SELECT mean(v)/2 AS "a" INTO copy FROM cpu`,
  "SELECT mean(v)/2 FROM cpu; DROP MEASUREMENT cpu; SELECT mean(v)/2 FROM cpu",
  "-- it's\rDROP MEASUREMENT cpu -- isn't it",
  "-- look\nDROP MEASUREMENT cpu",
  ...["\u00a0", "\f", "\v", "\u3000", "\u0085"].map((space) => `${space}DROP MEASUREMENT cpu`),
];

holdsToTheLaws(() => ({
  preset: "influxdb",
  registration: { url: influx.url, auth: AUTH },
  read({ between, pick }) {
    const page_size = pick([0, -1]);
    // Only a read of one page may pass the server's limit, since nothing can fetch what lies beyond it.
    const minutes = between(1, page_size === 0 ? 200 : 130);
    const q = `SELECT ${pick(["*", "v"])} FROM cpu WHERE time < '${iso(minutes)}' GROUP BY host`;
    return {
      args: { ...pick([get(q), get(q, { chunked: true, chunk_size: 10 }), post(q)]), page_size },
      keyOf: ({ host, time, v }) => `${host} ${time} ${v}`,
      expected: HOSTS.flatMap((host) =>
        range(minutes).map((minute) => `${host} ${iso(minute)} ${minute / 2}`),
      ),
    };
  },
  writes: [
    ...WRITES.flatMap((q) => [get(q), post(q)]),
    { method: "POST", path: "/write", params: { db: "lab" }, body: "extra v=1" },
  ],
  state: () => run("SHOW MEASUREMENTS; SELECT count(v) FROM cpu"),
}));

test("series are typed rows, and an error or a limit inside a 200 is noticed", async () => {
  const tenant = await tenantOf({ url: influx.url, auth: { secret: `${AUTH.username}:${AUTH.secret}` } });
  expect(await rowsOf(tenant, await callService(tenant, get("SELECT * FROM net")))).toEqual([
    { time: iso(0), host: "a", note: "x", octets: "9007199254740993", up: "true", measurement: "net" },
  ]);
  expect((await callService(tenant, get("SHOW MEASUREMENTS"))).data).toMatchObject([
    { name: "cpu" },
    { name: "net" },
  ]);
  expect(await callService(tenant, get("SELECT v FROM cpu"))).toMatchObject({
    cut: true,
    row_count: MAX_ROWS,
  });
  const three = HOSTS.map((host) => `SELECT v FROM cpu WHERE host = '${host}'`).join("; ");
  expect(await callService(tenant, get(three))).toMatchObject({ cut: true, row_count: MAX_ROWS });
  expect(await callService(tenant, post("SELECT * FROM net WHERE note = 'a;b'"))).toMatchObject({
    complete: true,
    row_count: 0,
  });
  expect(await callService(tenant, get("SELECT v FROM cpu", { db: "nope" }))).toMatchObject({
    status: "error",
    reason: expect.stringContaining("database not found"),
  });
});

test("tags are listed whole, though the limit falls between two measurements", async () => {
  await run("CREATE DATABASE tags");
  const body = range(3).flatMap((m) => range(MAX_ROWS / 2).map((host) => `m${m},host=h${host} v=1`));
  await fetch(`${influx.url}/write?db=tags`, { method: "POST", headers: HEADERS, body: body.join("\n") });
  const tenant = await tenantOf({ url: influx.url, auth: AUTH });
  const q = 'SHOW TAG VALUES ON tags WITH KEY = "host"';
  for (const args of [get(q), post(q)]) {
    const result = await callService(tenant, args);
    expect(result).toMatchObject({ complete: true, row_count: body.length });
    expect(result.data[0]).toEqual({ key: "host", value: "h0", measurement: "m0" });
    expect(result.warnings).toBeUndefined();
  }
  const inOnePiece = { ...post(q), body: { q, chunked: false } };
  expect(await callService(tenant, inOnePiece)).toMatchObject({ complete: false, row_count: MAX_ROWS });
});

test("a quoted word or a comment is no statement", async () => {
  const tenant = await tenantOf({ url: influx.url, auth: AUTH });
  for (const q of [
    'SELECT mean(v)/2 AS "into" FROM cpu',
    'SELECT v/2 AS "into" FROM cpu LIMIT 1',
    "SELECT count(v) FROM cpu; -- SELECT 2",
    "SELECT count(v) FROM cpu WHERE host =~ /a/; /* SELECT 2 */",
  ])
    for (const args of [get(q), post(q)])
      expect(await callService(tenant, args), q).toMatchObject({ complete: true, row_count: 1 });
});

test("a board's value stays one value in InfluxQL", async () => {
  const tenant = await tenantOf({ url: influx.url, auth: AUTH });
  const preview = (where, v) =>
    tenant.request("POST", "/boards/preview", {
      data: { service: "svc", ...get(`SELECT count(v) FROM cpu WHERE ${where} GROUP BY host -- it's all`) },
      filters: { v },
    });
  const seriesOf = async (...given) => (await preview(...given)).body.rows.length;
  for (const where of ["host = '{{v}}'", "host =~ /^{{v}}$/", `"{{v}}" = 'a'`]) {
    for (const v of [
      "x' OR host != '",
      "x\" = '' OR \"host",
      "x/ OR host =~ /a",
      "x\\/ OR host =~ /a",
      ".*",
      "a\\",
      "x\ny",
    ])
      expect([where, v, await seriesOf(where, v)]).toEqual([where, v, 0]);
    expect(await seriesOf(where, where.startsWith("host") ? "a" : "host")).toBe(1);
  }
  expect(await seriesOf("host =~ /^{{v}}$/", null)).toBe(HOSTS.length);
  expect(await seriesOf("v > {{v}}", 1)).toBe(HOSTS.length);
  expect((await preview("v > {{v}}", "1 OR true")).status).toBe(422);
});

// It drops the measurement that the others read, so it comes last.
test("even when it is not recognised, no GET changes it until a person approves", async () => {
  const tenant = await tenantOf({ url: influx.url, auth: AUTH, preset: null });
  const measurements = async () => (await run("SHOW MEASUREMENTS")).results[0].series[0].values.flat();
  const board = await newBoard(tenant, "version: 1\nmeta: { title: Lab }");
  for (const q of WRITES) {
    expect((await callService(tenant, get(q))).status, q).toBe("blocked");
    const added = await board.add({ type: "table", data: { service: "svc", ...get(q) } });
    expect(added.body.message, q).toContain("would change something");
  }

  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  // A dry run reads its target, with the same parameters.
  await propose(tenant, { ...get(WRITES[0]), method: "DELETE" });
  const drop = await propose(tenant, get(WRITES[0]));
  expect(drop.proposal.diff).toContainEqual({ field: "q", after: WRITES[0] });
  expect(await measurements()).toEqual(["cpu", "net"]);
  await answer(tenant, drop);
  expect(await measurements()).toEqual(["net"]);
  expect((await tenant.ok("GET", "/changes")).items).toMatchObject([{ method: "GET", can_undo: false }]);
});
