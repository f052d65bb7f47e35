// Boards on the real programs: Prometheus, and each database.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { boardOf, secondsIn, select } from "../../boards/source-support.ts";
import { addConnector } from "../../support/connector.ts";
import {
  makeCertificates,
  mariadbDatabase,
  mysqlDatabase,
  PASSWORD,
  postgresDatabase,
  TICKETS,
} from "./databases.ts";
import { AUTH } from "./debian.ts";
import { tenantOf } from "./laws.ts";
import { QUEUES, startPrometheus } from "./prometheus.ts";

describe("prometheus", () => {
  let prometheus;
  let tenant;
  beforeAll(async () => {
    prometheus = await startPrometheus();
    tenant = await tenantOf({ url: prometheus.url, auth: AUTH });
  });
  afterAll(() => prometheus?.dispose());

  const ranged = (query, more) => ({
    service: "svc",
    path: "/api/v1/query_range",
    params: { query, ...more },
  });
  const column = ({ columns, rows }, name) => rows.map((row) => row[columns.indexOf(name)]);
  const spanOf = (source) =>
    secondsIn({ from: column(source, "time")[0], to: column(source, "time").at(-1) });

  test("a range query follows the board with a fitting step, unless it gives its own", async () => {
    const query = 'queue_depth{queue="q1"}';
    const board = await boardOf(tenant, {
      follows: ranged(query),
      step: { service: "svc", path: "query_range?step=5m", params: { query } },
      own: ranged(query, { start: "now-10m", end: "now", step: 60 }),
    });
    const { of, live, time_range } = await board.read({ time_range: "30m" });
    expect([of.follows, of.step, of.own].map((source) => [spanOf(source), source.rows.length])).toEqual([
      [1800, 181],
      [1800, 7],
      [600, 11],
    ]);
    expect(Date.parse(of.follows.rows[0][0])).toBe(Date.parse(time_range.from));
    expect(Object.keys(live).filter((id) => live[id].time_range)).toEqual(["follows", "step"]);
    expect((await board.read({ time_range: "5y" })).of.follows.complete).toBe(true);
  });

  test("many series are read whole, at a longer step unless the query counts on it", async () => {
    const board = await boardOf(tenant, {
      all: ranged("queue_depth"),
      windowed: ranged("max_over_time(queue_depth[{{time_step}}s] offset 1s) or queue_depth"),
    });
    const { all, windowed } = (await board.read()).of;
    expect([all.complete, new Set(column(all, "queue")).size]).toEqual([true, QUEUES]);
    expect(windowed.complete).toBe(false);
  });

  test("a filter takes its options from a label, and nothing chosen matches every series", async () => {
    const busy = (matcher) =>
      ranged(`sum by (instance) (rate(node_cpu_seconds_total{mode="user", ${matcher}}[5m]))`);
    const sources = {
      equal: busy('instance="{{host}}"'),
      like: busy("instance=~'{{host}}'"),
      others: busy("instance!=`{{host}}`"),
    };
    const options = {
      service: "svc",
      path: "/api/v1/label/instance/values",
      params: { "match[]": "node_cpu_seconds_total" },
    };
    const board = await boardOf(tenant, sources, { filters: [select("host", options)] });
    const hosts = async (host) =>
      Object.values((await board.read({ filters: { host } })).of).map((source) =>
        [...new Set(column(source, "instance"))].sort().join(),
      );
    expect((await board.read()).options.host.values).toEqual(["db-1", "db-2", "web-1", "web-2"]);
    expect(await hosts(null)).toEqual(Array(3).fill("db-1,db-2,web-1,web-2"));
    expect(await hosts("db-1")).toEqual(["db-1", "db-1", "db-2,web-1,web-2"]);
  });

  test("a value cannot leave a string of PromQL, or act as a pattern", async () => {
    const instant = (query, v) =>
      tenant.request("POST", "/boards/preview", {
        data: { service: "svc", path: "/api/v1/query", params: { query } },
        filters: { v },
      });
    for (const v of [
      '"} or vector(1) #',
      "'} or vector(1) #",
      "`} or vector(1) #",
      "a\\",
      "x\ny",
      "q.*",
      "北京",
    ]) {
      for (const matcher of ['="{{v}}"', "=~'{{v}}'", "=`{{v}}`"])
        expect((await instant(`# it's a comment\nqueue_depth{queue${matcher}}`, v)).body.rows).toEqual([]);
      expect(column((await instant('label_replace(vector(1), "v", "{{v}}", "", "")', v)).body, "v")).toEqual([
        v,
      ]);
    }
    expect((await instant('queue_depth{queue="q34{{v}}"}', null)).body.rows).toHaveLength(11);
    expect((await instant('queue_depth{queue="q.{{v}}"}', null)).body.rows).toEqual([]);
    expect(
      (await instant("topk({{v}}, max_over_time(queue_depth[{{time_span}}s]))", 3)).body.rows,
    ).toHaveLength(3);
    expect((await instant("topk({{v}}, queue_depth)", "1, up) or (1")).status).toBe(422);
  });

  test("a chart of no series has no data, and lacks no column", async () => {
    const config = { x: "time", y: "value", series: "instance" };
    const board = await boardOf(tenant, {
      a: { type: "line-chart", data: ranged("no_such_metric"), config },
    });
    expect((await board.read()).of.a).toEqual({ columns: [], rows: [], complete: true });
  });

  test("SQL reshapes samples, and no series is no rows", async () => {
    const sql = "SELECT queue, max(value) AS peak FROM source GROUP BY 1 ORDER BY 1";
    const board = await boardOf(tenant, {
      some: { ...ranged('queue_depth{queue=~"q[12]"}'), sql },
      none: { ...ranged("no_such_metric"), sql },
    });
    const { of } = await board.read();
    expect([of.some.rows, of.none.rows]).toEqual([
      [
        ["q1", 1001],
        ["q2", 1002],
      ],
      [],
    ]);
  });
});

const MYSQL = {
  zoned: "timestamp NULL",
  bare: "datetime",
  setUp: "SET GLOBAL time_zone = '+08:00'; SET time_zone = '+00:00'",
  bucket: "floor(unix_timestamp(zoned) / :time_step)",
};

describe.each([
  {
    name: "postgres",
    start: postgresDatabase,
    zoned: "timestamptz",
    bare: "timestamp",
    setUp: "ALTER ROLE writer SET timezone = 'Asia/Taipei'; SET timezone = 'UTC'",
    bucket: "date_bin(:time_step * interval '1 second', zoned, :time_from::date)",
  },
  { name: "mysql", start: mysqlDatabase, ...MYSQL },
  { name: "mariadb", start: mariadbDatabase, ...MYSQL },
])("$name", ({ name, start, zoned, bare, setUp, bucket }) => {
  let database;
  let tenant;
  const auth = { secret: PASSWORD };
  beforeAll(async () => {
    const certificates = makeCertificates();
    database = await start(certificates);
    const rows = ["09:59:59", "10:00:00", "12:00:00", "12:00:01"].map(
      (at, n) => `(${n}, '2027-01-01 ${at}', '2027-01-01 ${at}')`,
    );
    await database.admin(
      `${setUp}; CREATE TABLE events (n int, zoned ${zoned}, bare ${bare}); INSERT INTO events VALUES ${rows}`,
    );
    tenant = await tenantOf({ url: `${database.urlOf()}?sslmode=disable`, auth, readonly: true });
    return certificates.dispose;
  });
  afterAll(() => database?.dispose());

  const on = (sql, service = "svc") => ({ service, sql });
  const preview = (data, more) => tenant.request("POST", "/boards/preview", { data, ...more });
  const time_range = { from: "2027-01-01T18:00:00+08:00", to: "2027-01-01T12:00:00Z" };

  test("filters and the range are bound as parameters", async () => {
    const sources = {
      count: on(`SELECT count(*) AS n, ':site' AS text FROM tickets t JOIN sites s ON s.id = t.site_id
        WHERE (:site IS NULL OR s.name = :site) AND (t.id <= :most OR :most IS NULL) -- :other`),
      zoned: on("SELECT n FROM events WHERE zoned BETWEEN :time_from AND :time_to ORDER BY n"),
      bare: on("SELECT n FROM events WHERE bare>=:time_from AND bare<=:time_to ORDER BY n"),
      buckets: on(`SELECT count(*) AS n, ${bucket} AS b FROM events GROUP BY 2 ORDER BY 2`),
    };
    const filters = [select("site", on("SELECT name FROM sites ORDER BY 1")), select("most", [100])];
    const board = await boardOf(tenant, sources, { filters, meta: { time_range } });
    const { of } = await board.read();
    expect([of.count.rows, of.zoned.rows, of.bare.rows]).toEqual([[[600, ":site"]], [[1], [2]], [[1], [2]]]);
    expect([of.count.complete, of.buckets.rows.map(([n]) => n)]).toEqual([true, [1, 1, 2]]);
    expect((await board.read({ filters: { site: "oslo", most: 100 } })).of.count.rows[0][0]).toBe(
      TICKETS.filter(({ site, id }) => site === "oslo" && id <= 100).length,
    );
  });

  test("a quote in the dialect's own kind of string or comment does not hide the range", async () => {
    const aside = name === "postgres" ? "$$it's$$ AS t" : "'it\\'s' AS t";
    const board = await boardOf(tenant, {
      a: on(`SELECT ${aside}, n FROM events WHERE zoned >= :time_from AND zoned <= :time_to`),
    });
    expect(
      (await board.read({ time_range: { from: "2020-01-01", to: "2030-01-01" } })).of.a.rows,
    ).toHaveLength(4);
    expect((await board.read({ time_range })).of.a.rows).toHaveLength(2);
  });

  test("a value stays a value, secrets stay hidden, and nothing is written", async () => {
    for (const v of ["' OR 1=1 --", "\\'; DELETE FROM tickets; --", "北京 🚦 ? $1 :v", ""])
      expect(
        (await preview(on("SELECT :v AS v, count(*) AS n FROM sites WHERE name = :v"), { filters: { v } }))
          .body.rows,
      ).toEqual([[v, 0]]);
    expect(JSON.stringify((await preview(on("SELECT * FROM sites"))).body.rows)).toMatch(
      /^(?!.*Xk29).*lisbon/,
    );
    for (const sql of ["DELETE FROM tickets WHERE id = :v", "SELECT :v; DELETE FROM tickets"])
      expect((await preview(on(sql), { filters: { v: 1 } })).status).toBe(422);
    expect((await preview({ service: "svc", path: "/" })).body.message).toContain("is a database");
    expect((await preview(on("SELECT count(*) FROM tickets"))).body.rows).toEqual([[600]]);
  });

  test("rows past the limit are cut", async () => {
    const { body } = await preview(on("SELECT a.id FROM tickets a, tickets b WHERE b.id <= :v"), {
      filters: { v: 40 },
    });
    expect([body.rows.length, body.complete, body.unproven]).toEqual([20_000, false, undefined]);
  });

  test("a connector binds them too", async () => {
    const url = `${database.urlOf()}?sslmode=disable`;
    await addConnector(tenant, "lab", ["--allow", url]);
    await tenant.ok("POST", "/services", { name: "far", url, auth, via: "lab" });
    const sql = "SELECT n FROM events WHERE zoned >= :time_from AND n <> :v ORDER BY n";
    expect((await preview(on(sql, "far"), { time_range, filters: { v: 2 } })).body.rows).toEqual([[1], [3]]);
  });
});
