import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { imported } from "../data/support.ts";
import { startService, tenantWith } from "../support/service.ts";
import { newMember, newTenant } from "../support/tenant.ts";
import { boardOf, minutesAgo, secondsIn, select } from "./source-support.ts";
import { set } from "./support.ts";
import { newWidget } from "./widgets/support.ts";

const tenant = await newTenant({ sample_data: false });

const list = (results) => ({ count: results.length, next: null, results });

async function serving(answer) {
  const service = await startService((request) =>
    request.path.startsWith("/things") ? answer(request) : undefined,
  );
  const owner = await tenantWith(service);
  const preview = (data, more) =>
    owner.request("POST", "/boards/preview", { data: { service: "svc", ...data }, ...more });
  return { service, owner, preview };
}

test("SQL reshapes the whole of a reply, with its secrets hidden, and no model or handle", async () => {
  const things = range(30_000).map((id) => ({ id, site: { name: id % 3 ? "hq" : "branch" } }));
  const { owner } = await serving(({ query }) =>
    list(query.secret ? [{ id: 1, password: "hunter2-9f3a" }] : things),
  );
  const board = await boardOf(
    owner,
    {
      bySite: {
        service: "svc",
        path: "/things",
        sql: "SELECT site_name, count(*) AS n FROM source WHERE :site IS NULL OR site_name = :site GROUP BY 1",
      },
      secret: { service: "svc", path: "/things?secret=1", sql: "SELECT password AS p FROM source" },
    },
    { filters: [select("site", ["hq", "branch"])] },
  );
  const { of } = await board.read();
  expect(of.bySite).toEqual({
    columns: ["site_name", "n"],
    rows: [
      ["branch", 10_000],
      ["hq", 20_000],
    ],
    complete: true,
  });
  expect(JSON.stringify(of.secret.rows)).toMatch(/redacted/);
  expect((await board.read({ filters: { site: "hq" } })).of.bySite.rows).toEqual([["hq", 20_000]]);
  expect((await owner.ok("GET", "/usage")).items).toEqual([]);
});

test("what is computed from a cut reply is cut, and an empty reply has no rows", async () => {
  const { preview } = await serving(({ query }) =>
    query.cut ? { count: 9, next: null, results: [{ id: 1 }, { id: 2 }] } : list([]),
  );
  const count = { path: "/things?cut=1", sql: "SELECT count(*) AS n FROM source" };
  expect((await preview(count, { type: "stat", config: { value: "n" } })).body).toMatchObject({
    rows: [[2]],
    complete: false,
    problem: { reason: "cut_rows" },
  });
  const ofEmpty = async (sql) => (await preview({ path: "/things", sql })).body;
  expect(await ofEmpty('SELECT s.site, sum("unit cost") AS n FROM source s GROUP BY 1')).toMatchObject({
    columns: ["site", "n"],
    rows: [],
  });
  expect((await ofEmpty("SELECT count(*) FROM source WHERE state = 'open'")).rows).toEqual([[0]]);
  expect((await preview({ path: "/things?cut=1", sql: "SELECT nope FROM source" })).body.message).toContain(
    "source(id)",
  );
});

test("a value stays one segment or one parameter, and nothing chosen leaves a parameter out", async () => {
  const { service, preview } = await serving(() => list([{ id: 1 }]));
  const sent = async (data, filters) => {
    const { status, body } = await preview(data, {
      filters,
      time_range: { from: "2027-01-01T08:00:00+08:00", to: "2027-01-02" },
    });
    return status === 200 ? service.requests.at(-1) : body.message;
  };
  const odd = "a/b?c=1&d#{{site}}";
  expect(
    await sent({ path: "/things/{{site}}?in={{site}}", params: { q: "site:{{site}}" } }, { site: odd }),
  ).toMatchObject({
    path: `/things/${encodeURIComponent(odd)}`,
    query: { in: odd, q: `site:${odd}` },
  });
  for (const site of ["..", ".", ""])
    expect(await sent({ path: "/things/{{site}}" }, { site })).toContain("part of a path");
  expect(await sent({ path: "/things/{{site}}" }, { site: "../admin" })).toContain("leads outside");
  expect(await sent({ path: "/things/{{site}}" }, { site: null })).toContain("Choose a value for site");
  expect(await sent({ path: "/things", params: { q: "name = '{{site}}'" } }, { site: "x' OR '1" })).toContain(
    "could end the quotes",
  );
  const params = {
    site: "{{site}}",
    since: "{{time_from}}",
    until: "{{ time_to_s }}",
    as: "{{ $labels.x }} \\{{other}} \\{{site}}",
  };
  expect((await sent({ path: "/things?also={{site}}", params }, { site: null })).query).toEqual({
    since: "2027-01-01T00:00:00Z",
    until: String(Date.parse("2027-01-02") / 1000),
    as: "{{ $labels.x }} {{other}} {{site}}",
  });
  expect(
    await sent({ path: "/things/query", params: { q: "{{site}}" } }, { site: "DROP DATABASE x" }),
  ).toContain("would change something");
});

test("encoded braces in a path's query stay text, beside a placeholder too", async () => {
  const { service, preview } = await serving(() => list([{ id: 1 }]));
  const path = "/things?a=%7B%7Bsite%7D%7D&b=%7B%7Bsite%7D%7D+{{site}}&c=\\{{site}}";
  await preview({ path }, { filters: { site: "h q" } });
  expect(service.requests.at(-1).query).toEqual({ a: "{{site}}", b: "{{site}} h q", c: "{{site}}" });
});

test.for([
  [{ path: "/things/{{stie}}" }, /\{\{stie\}\} needs the filter stie.* time_from, .* site/],
  [{ path: "/things?at={{ Site }}" }, /needs the filter Site/],
  [{ path: "/things", params: { since: "{{timefrom}}" } }, /needs the filter timefrom/],
  [{ path: "/things", sql: "SELECT * FROM source WHERE id = '{{site}}'" }, /write :site with no quotes/],
])("a placeholder that would be sent as it is, is refused: %j", async ([source, told]) => {
  const { owner, service } = await serving(() => list([{ id: 1 }]));
  const board = await boardOf(owner, {}, { filters: [select("site", ["hq"])] });
  const [data, before] = [{ service: "svc", ...source }, service.requests.length];
  const replies = [
    await board.add({ type: "table", data }),
    await board.edit(1, { path: "filters", action: "append", value: select("other", data) }),
    await owner.request("POST", "/boards/preview", { board_id: board.id, data }),
  ];
  for (const { status, body } of replies)
    expect([status, body.message]).toEqual([422, expect.stringMatching(told)]);
  expect(service.requests).toHaveLength(before);
});

test("an empty reply is no data for a chart, through SELECT * too", async () => {
  const { preview } = await serving(() => list([]));
  const chart = { type: "bar-chart", config: { x: "site", y: "n" } };
  for (const sql of [undefined, "SELECT * FROM source", "SELECT s.* FROM source s WHERE n > 1"])
    expect((await preview({ path: "/things", sql }, chart)).body).toEqual({
      columns: [],
      rows: [],
      complete: true,
    });
});

test("an edit of only a default or the range is refused if it breaks a widget that worked", async () => {
  const csv = `host,cpu,at\na,60,${minutesAgo(5)}\nb,70,${minutesAgo(5)}\na,50,${minutesAgo(500)}\n`;
  await imported(tenant, csv, { name: "loads" });
  const sql = "SELECT cpu FROM loads WHERE (:host IS NULL OR host = :host) AND at > :time_from";
  const board = await boardOf(
    tenant,
    { a: { type: "stat", data: { sql }, config: { value: "cpu" } } },
    { filters: [select("host", ["a", "b"], { default: "a" })] },
  );
  for (const edit of [{ path: "filters[0].default", action: "delete" }, set("meta.time_range", "1d")])
    expect((await board.edit(1, edit)).body.message).toContain("the data has 2 rows");
  expect((await board.edit(1, set("filters[0].default", "b"), set("meta.time_range", "1d"))).status).toBe(
    200,
  );

  await tenant.ok("DELETE", "/tables/data.loads");
  expect((await board.edit(2, set("filters[0].default", "a"), set("meta.time_range", "7d"))).status).toBe(
    200,
  );
});

test("a day's noon is within a range of whole days, in the east and the west", async () => {
  await imported(tenant, "day\n2026-12-31\n2027-01-01\n2027-01-02\n2027-01-03\n", { name: "days" });
  const sql = "SELECT day FROM days WHERE datetime(day, '+12 hours') BETWEEN :time_from AND :time_to";
  const board = await boardOf(tenant, { a: { sql } });
  for (const zone of ["+11:00", "Z", "-10:00"]) {
    const time_range = { from: `2027-01-01T00:00:00${zone}`, to: `2027-01-03T00:00:00${zone}` };
    expect((await board.read({ time_range })).of.a.rows.flat()).toEqual(["2027-01-01", "2027-01-02"]);
  }
});

test("the range reaches SQL, and compares rightly with times in any spelling, and with dates", async () => {
  const spellings = {
    utc: ["2027-01-01T09:59:59Z", "2027-01-01T10:00:00Z", "2027-01-01T12:00:00Z", "2027-01-01T12:00:01Z"],
    east: [
      "2027-01-01T17:59:59+08:00",
      "2027-01-01T18:00:00+08:00",
      "2027-01-01T20:00:00+08:00",
      "2027-01-01T20:00:01+08:00",
    ],
    mixed: [
      "2027-01-01T11:00:00+02:00",
      "2027-01-01T05:00:00-05:00",
      "2027-01-02T00:30:00+13:00",
      "2027-01-01T11:00:00-02:00",
    ],
    bare: ["2027-01-01 09:59", "2027-01-01 10:00", "2027-01-01 12:00", "2027-01-01 12:01"],
    fine: [
      "2027-01-01T09:59:59.500Z",
      "2027-01-01T10:00:00.000Z",
      "2027-01-01T12:00:00.000Z",
      "2027-01-01T12:00:01.500Z",
    ],
  };
  const days = ["2026-12-31", "2027-01-01", "2027-01-02", "2027-01-03"];
  const columns = { n: [0, 1, 2, 3], ...spellings, day: days };
  const csv = [
    Object.keys(columns),
    ...range(4).map((at) => Object.values(columns).map((cells) => cells[at])),
  ];
  await imported(tenant, csv.join("\n"), { name: "events" });
  const between = (name) => ({ sql: `SELECT n FROM events WHERE ${name} BETWEEN :time_from AND :time_to` });
  const apart = (name) => ({
    sql: `SELECT n FROM events WHERE ${name} >= :time_from AND ${name} <= :time_to`,
  });
  const sources = Object.keys(spellings).flatMap((name) => [
    [name, between(name)],
    [`${name}2`, apart(name)],
  ]);
  const time_range = { from: "2027-01-01T11:00:00+01:00", to: "2027-01-01T12:00:00Z" };
  const { of } = await (await boardOf(tenant, Object.fromEntries(sources), { meta: { time_range } })).read();
  for (const [id] of sources) expect([id, of[id].rows]).toEqual([id, [[1], [2]]]);

  const stepped = await boardOf(
    tenant,
    {
      steps: {
        sql: "SELECT datetime(unixepoch(east) / :time_step * :time_step, 'unixepoch') AS time, count(*) FROM events GROUP BY 1",
      },
      days: { sql: "SELECT n FROM events WHERE day >= date(:time_from)" },
    },
    { meta: { time_range } },
  );
  const { steps, days: fromDay } = (await stepped.read()).of;
  expect([steps.rows.join(" "), fromDay.rows]).toEqual([
    "2027-01-01 09:59:30,1 2027-01-01 10:00:00,1 2027-01-01 12:00:00,2",
    [[1], [2], [3]],
  ]);

  const byDay = await boardOf(tenant, { a: between("day"), b: apart("day") });
  const whole = await byDay.read({ time_range: { from: "2027-01-01", to: "2027-01-02T15:00:00Z" } });
  expect([whole.of.a.rows, whole.of.b.rows]).toEqual([
    [[1], [2]],
    [[1], [2]],
  ]);
});

test("a board says which widgets follow its range, and a filter keeps a name that the range also has", async () => {
  const sources = {
    follows: { sql: "SELECT :time_step AS step, :time_span AS span" },
    still: { sql: "SELECT ':time_to' AS t -- :time_to" },
    shadowed: { sql: "SELECT :time_from AS t" },
  };
  const board = await boardOf(tenant, sources, { filters: [{ id: "time_from", type: "date" }] });
  const usual = await board.read();
  expect([secondsIn(usual.time_range), usual.of.follows.rows, usual.of.shadowed.rows]).toEqual([
    3600,
    [[15, 3600]],
    [[null]],
  ]);
  expect(Object.keys(sources).filter((id) => usual.live[id].time_range)).toEqual(["follows"]);
  expect((await board.read({ time_range: "7d" })).of.follows.rows).toEqual([[3600, 604_800]]);
  for (const time_range of [
    "",
    "0m",
    "soon",
    "999y",
    { from: minutesAgo(1), to: minutesAgo(2) },
    { from: "x", to: "y" },
  ])
    expect((await tenant.request("POST", `${board.path}/data`, { time_range })).status).toBe(422);
});

test("options come from a query, follow the table and the filters before them, and are checked", async () => {
  await imported(tenant, "region,shop\nEast,1\nEast,2\nWest,3\nWest,3\n,4\n", { name: "shops" });
  const filters = [
    select("region", { sql: "SELECT region FROM shops" }),
    select("shop", { sql: "SELECT shop FROM shops WHERE :region IS NULL OR region = :region" }),
  ];
  const board = await boardOf(
    tenant,
    { a: { sql: "SELECT :region AS r, :shop AS s" }, b: { sql: "SELECT 1" } },
    { filters },
  );
  expect((await board.read()).options).toEqual({
    region: { values: ["East", "West"], complete: true },
    shop: { values: [1, 2, 3, 4], complete: true },
  });
  const east = await board.read({ filters: { region: "East", shop: "2" } });
  expect([east.options.shop.values, east.of.a.rows]).toEqual([[1, 2], [["East", 2]]]);
  const refused = await tenant.request("POST", `${board.path}/data`, {
    filters: { region: "West", shop: 2 },
  });
  expect(refused).toMatchObject({ status: 422, body: { issues: [{ path: ["filters", "shop"] }] } });

  await imported(tenant, "region,shop\nNorth,5\n", { name: "shops", mode: "replace" });
  expect((await board.read({ filters: { region: "North" } })).options.region.values).toEqual(["North"]);
  await tenant.ok("DELETE", "/tables/data.shops");
  const broken = await board.read({ filters: { region: "Any" } });
  expect(broken.options.region.error).toContain("shops");
  expect([broken.of.a.error, broken.of.b.rows]).toEqual([
    expect.stringContaining("could not be read"),
    [[1]],
  ]);
});

test("an edit is refused for options that cannot be read, and for removing a filter that a request uses", async () => {
  const { owner } = await serving(() => list([{ id: 1 }]));
  const data = { service: "svc", path: "/things", params: { site: "{{site}}" } };
  const board = await boardOf(owner, { a: data }, { filters: [select("site", ["hq"])] });
  const refusal = async (edit) => (await board.edit(1, edit)).body.message;
  expect(await refusal(set("filters[0].options", { sql: "SELECT x FROM nowhere" }))).toContain(
    "no such table",
  );
  expect(await refusal(set("filters[0].options", { result_id: crypto.randomUUID() }))).toContain("options");
  expect(await refusal(set("filters", []))).toContain("needs the filter site");
});

test("a widget whose rows cannot be drawn has the problem, and another of the same rows has the rows", async () => {
  await imported(tenant, "host,cpu\na,60\n", { name: "cpu" });
  const data = { sql: "SELECT * FROM cpu" };
  const board = await boardOf(tenant, {
    bars: { type: "bar-chart", data, config: { x: "host", y: "cpu" } },
    all: data,
  });
  const link = await board.link();
  await imported(tenant, "host,cpu,hidden\na,60,x\na,70,y\n", { name: "cpu", mode: "replace" });
  const { of } = await board.read();
  expect(of.bars).toMatchObject({
    error: expect.stringContaining("hidden"),
    problem: { reason: "same_point" },
  });
  expect([of.bars.rows, of.all.rows.length]).toEqual([undefined, 2]);
  const { bars } = (await link.read()).of;
  expect([bars.problem.reason, JSON.stringify(bars).includes("hidden")]).toEqual(["same_point", false]);
});

test("a custom widget that has lost a column says so, as its edit would", async () => {
  await imported(tenant, "site,load\nOslo,61\n", { name: "gauged" });
  const { type } = await newWidget(tenant);
  const widget = { type, data: { sql: "SELECT * FROM gauged" }, config: { label: "site", value: "load" } };
  const board = await boardOf(tenant, { a: widget });
  await imported(tenant, "site,pct\nOslo,61\n", { name: "gauged", mode: "replace" });
  const problem = { reason: "missing_column", column: "load" };
  expect((await board.read()).of.a).toMatchObject({ problem });
  expect(await tenant.ok("POST", "/boards/preview", widget)).toMatchObject({ problem });
});

test("a preview has its caller's own rights", async () => {
  const { owner } = await serving(() => list([{ id: 1 }]));
  const [viewer, mate] = [await newMember(owner, "viewer"), await newMember(owner)];
  const data = { service: "svc", path: "/things" };
  const board = await boardOf(owner, { a: data });
  const preview = async (who, body) => (await who.request("POST", "/boards/preview", body)).status;
  expect(await preview(mate, { board_id: board.id, data })).toBe(404);
  await owner.ok("PATCH", board.path, { sharing: "view" });
  const { result_id } = await owner.ok("POST", "/sql", { sql: "SELECT 1" });
  expect([
    await preview(mate, { board_id: board.id, data }),
    await preview(viewer, { board_id: board.id, data }),
    await preview(mate, { board_id: board.id, data: { result_id } }),
  ]).toEqual([200, 403, 404]);
});
