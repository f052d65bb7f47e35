import { beforeAll, describe, expect, test } from "vitest";
import { newTenant, resultsOf } from "../support/tenant.ts";
import { rowsOf, send, workbook } from "./support.ts";

const tenant = await newTenant();

/** The first column, as one line. */
const answerTo = async (sql) => (await rowsOf(tenant, sql)).map(([cell]) => String(cell)).join(" ");

async function refusalOf(sql) {
  const { body } = await tenant.request("POST", "/sql", { sql });
  expect(body.error).toBe("sql_error");
  return body.message;
}

/** Stores text just as it is, as a table of a service's rows has it. */
async function saved(name, columns, rows) {
  const values = rows.map(
    (row) => `(${row.map((cell) => (typeof cell === "string" ? `'${cell}'` : String(cell)))})`,
  );
  const sql = `WITH t(${columns}) AS (VALUES ${values}) SELECT * FROM t`;
  const { result_id } = await tenant.ok("POST", "/sql", { sql });
  await tenant.turn(`/tool save_table ${JSON.stringify({ result_id, name })}`);
}

describe("booleans", () => {
  const PORTS = [
    ["a", true],
    ["b", false],
    ["c", true],
    ["d", null],
  ];
  const TABLES = ["from_csv", "from_json", "from_xlsx", "from_result", "yes_no", "one_zero"];

  beforeAll(async () => {
    await send(tenant, "port,enabled\na,TRUE\nb,FALSE\nc,True\nd,", { name: "from_csv" });
    await send(tenant, JSON.stringify([["port", "enabled"], ...PORTS]), { name: "from_json" });
    await send(tenant, await workbook({ S: [["port", "enabled"], ...PORTS] }), { name: "from_xlsx" });
    await saved("from_result", "port, enabled", [
      ["a", "TRUE"],
      ["b", "False"],
      ["c", "true"],
      ["d", null],
    ]);
    await send(tenant, "port,enabled\na,Yes\nb,No\nc,yes\nd,", { name: "yes_no" });
    await send(tenant, "port,enabled\na,1\nb,0\nc,1\nd,", { name: "one_zero" });
  });

  test.each([
    ...[
      "= true",
      "= 'true'",
      "= 'TRUE'",
      "= 1",
      "= '1'",
      "= 't'",
      "IS TRUE",
      "",
      "<> false",
      "> 0",
      "IN (true)",
      "IN ('True', 'x')",
      "IN (SELECT 1)",
      "NOT IN (0)",
    ].map((test) => [`enabled ${test}`, "a c"]),
    ["true = enabled AND port <> 'a'", "c"],
    ["NOT(enabled)", "b"],
    ["enabled IS NOT TRUE", "b d"],
    ["enabled IS FALSE OR enabled IS NULL", "b d"],
    ["NOT coalesce(enabled, false)", "b d"],
    ["CASE WHEN enabled THEN 1 END", "a c"],
    ["CASE enabled WHEN true THEN 0 WHEN 'false' THEN 1 END", "b"],
    ["iif(enabled, 0, 1)", "b d"],
    ["CAST(enabled AS INTEGER) = 1", "a c"],
    ["port IN (WITH x(p, e) AS (SELECT * FROM $t) SELECT p FROM x WHERE e)", "a c"],
    ["EXISTS (SELECT 1 FROM one_zero z WHERE z.enabled = t.enabled AND z.port = 'b')", "b"],
    [
      "EXISTS (SELECT 1 FROM yes_no z JOIN $t u ON z.enabled = u.enabled WHERE z.port = 'a' AND u.port = t.port)",
      "a c",
    ],
  ])("WHERE %s", async (condition, ports) => {
    const each = TABLES.map(
      (table) => `SELECT group_concat(port, ' ') FROM ${table} t WHERE ${condition.replace("$t", table)}`,
    );
    expect((await rowsOf(tenant, each.join(" UNION ALL "))).flat()).toEqual(TABLES.map(() => ports));
  });

  test.each(TABLES)("%s is summed and grouped", async (table) => {
    const sql = `SELECT sum(enabled), count(*) FILTER (WHERE NOT enabled), count(DISTINCT enabled), max(enabled) = true FROM ${table}`;
    expect(await tenant.ok("POST", "/sql", { sql })).toMatchObject({
      columns: [
        "sum(enabled)",
        "count(*) FILTER (WHERE NOT enabled)",
        "count(DISTINCT enabled)",
        "max(enabled) = true",
      ],
      rows: [[2, 1, 2, 1]],
    });
  });

  test("they are still the text that they were, and other words are no booleans", async () => {
    expect(await answerTo("SELECT upper(enabled) FROM from_csv WHERE enabled LIKE 't%'")).toBe("TRUE TRUE");
    expect(await answerTo("SELECT count(*) FROM from_csv JOIN yes_no USING (enabled)")).toBe("5");
    expect(await refusalOf("SELECT 1 FROM from_csv JOIN one_zero USING (enabled)")).toContain("with ON");
    expect(await refusalOf("SELECT 1 FROM netops.devices WHERE status = true")).toContain("text in quotes");
  });
});

describe("times", () => {
  const TABLES = ["imported", "spaces", "offsets", "cells"];
  const TIMES = ["2026-01-15 10:30:00", "2026-01-15 18:05:00", "2026-01-16 00:00:00", "2026-01-16 09:00:00"];
  const rows = (times) => times.map((time, at) => ["abcd"[at], time]).reverse();

  beforeAll(async () => {
    await send(tenant, ["id,at", ...rows(TIMES)].join("\n"), { name: "imported" });
    await saved("spaces", "id, at", rows(TIMES));
    const offsets = [
      "2026-01-15T19:30:00+09:00",
      "Thu, 15 Jan 2026 18:05:00 GMT",
      "2026-01-15 19:00:00.000 -0500 EST",
      "2026-01-16T09:00Z",
    ];
    await saved("offsets", "id, at", rows(offsets));
    const cells = rows(TIMES.map((time) => new Date(`${time}Z`)));
    await send(tenant, await workbook({ S: [["id", "at"], ...cells] }), { name: "cells" });
  });

  test.each([
    ["at BETWEEN '2026-01-15 00:00:00' AND '2026-01-15 23:59:59'", "a b"],
    ["at BETWEEN '2026-01-15T10:30' AND '2026-01-15T18:05:00.000Z'", "a b"],
    ["at = '2026-01-15 10:30'", "a"],
    ["at IN ('2026-01-15T11:30:00+01:00', '2026-01-16 09:00:00')", "a d"],
    ["at > '2026-01-15 18:05:00'", "c d"],
    ["at > '2026-01-15 18:04:59.999'", "b c d"],
    ["'2026-01-16 02:00:00+08:00' > at", "a"],
    ["at >= '2026-01-16'", "c d"],
    ["at >= '2026/1/15' AND at < 'Jan 16, 2026'", "a b"],
    ["at >= '2026-01' AND at < '2026-01-15 11'", "a"],
    ["at BETWEEN '2026-01-01' AND '2026-01-31'", "a b c d"],
    ["date(at) = '2026-01-15'", "a b"],
    ["datetime(at) > '2026-01-15T12:00:00'", "b c d"],
    ["at > datetime('2026-01-16 12:00', '-1 day')", "b c d"],
    ["at < datetime('now', '+100 years') AND strftime('%H', at) > 9", "a b"],
    ["strftime('%d', at) = 16", "c d"],
    ["coalesce(at, 'never') < '2026-01-15 12:00'", "a"],
    ["at = (SELECT max(at) FROM offsets) OR at = (SELECT min(at) FROM offsets)", "a d"],
    ["id IN (SELECT x.id FROM offsets x JOIN imported y ON x.at = y.at AND x.id = y.id)", "a b c d"],
    ["id IN (SELECT x.id FROM spaces x JOIN offsets USING (at, id))", "a b c d"],
  ])("WHERE %s", async (condition, ids) => {
    const each = TABLES.map(
      (table) => `SELECT group_concat(id, ' ' ORDER BY at) FROM ${table} WHERE ${condition}`,
    );
    expect((await rowsOf(tenant, each.join(" UNION ALL "))).flat()).toEqual(TABLES.map(() => ids));
  });

  test.each([
    ["SELECT id FROM offsets ORDER BY at", "a b c d"],
    ["SELECT * FROM offsets ORDER BY 2 DESC", "d c b a"],
    ["SELECT id, at AS t FROM offsets UNION SELECT * FROM spaces ORDER BY t", "a b c d"],
    ["SELECT rank() OVER (ORDER BY at) FROM offsets ORDER BY id", "1 2 3 4"],
    ["SELECT id FROM imported WHERE at LIKE '2026-01-15 1%' ORDER BY at", "a b"],
  ])("%s", async (sql, answer) => {
    expect(await answerTo(sql)).toBe(answer);
  });

  test.each([
    ["at = '2026-01-15'", "compare date(at)"],
    ["at BETWEEN '2026-01-15' AND '2026-01-16'", "'2026-01-16 00:00:00'"],
    ["at <= date('2026-01-15')", "date(column)"],
    ["at > '03/04/2026'", "'2026-01-15 10:30:00'"],
    ["at < 'now'", "datetime('now'"],
    ["at > 1768470000", "unixepoch"],
    ["at > strftime('%s', 'now')", "'2026-01-15 10:30:00'"],
    ["at - at > 1", "julianday(at)"],
    ["CAST(at AS DATE) = '2026-01-15'", "date(at)"],
  ])("WHERE %s is refused", async (condition, advice) => {
    expect(await refusalOf(`SELECT id FROM imported WHERE ${condition}`)).toContain(advice);
  });

  test("a word among times is neither early nor late, and dates that could be two have no order", async () => {
    await saved("due", "a, b", [
      ["2026-01-15", "03/04/2026"],
      ["2026-03-01", "04/03/2026"],
      ["never", null],
    ]);
    expect(await answerTo("SELECT max(a) FROM due UNION ALL SELECT a FROM due WHERE a > '2026-02-01'")).toBe(
      "2026-03-01 2026-03-01",
    );
    expect(await answerTo("SELECT b FROM due WHERE b = '03/04/2026' OR a = 'never'")).toBe("03/04/2026 null");
    expect(await refusalOf("SELECT max(b) FROM due")).toContain("date_order=dmy");
  });
});

describe("numbers in text", () => {
  beforeAll(() =>
    saved("pods", "id, mem, age, cpu, n, weight, rtt, version, rack", [
      ["a", "950 MiB", "45m", "500m", "9", "5 kg", "9ms", "17.9", "1A"],
      ["b", "1.20 GiB", "2d3h", "2", "10", "300 g", "12ms", "17.10", "2C"],
      ["c", "80 KiB", "00:05:12", "1500m", "2.5", "1 kg", "100ms", "17.1", "10D"],
      ["d", "n/a", "never", null, "", null, null, null, null],
    ]),
  );

  test.each([
    ["SELECT max(mem) || ', ' || min(mem) FROM pods", "1.20 GiB, 80 KiB"],
    ["SELECT id FROM pods ORDER BY mem DESC", "b a c d"],
    ["SELECT id FROM pods ORDER BY age", "d c a b"],
    ["SELECT id FROM (SELECT id, cpu AS c FROM pods) ORDER BY c", "d a c b"],
    ["SELECT id FROM pods WHERE mem > '1 GiB'", "b"],
    ["SELECT round(sum(in_units(mem, 'MiB'))) FROM pods", "2179"],
    ["SELECT sum(in_units(cpu, '')) FROM pods", "4"],
    ["SELECT sum(n) || ' ' || max(n) || ' ' || count(n + 1) FROM pods", "21.5 10 3"],
    ["SELECT id FROM pods WHERE n > 5 AND n < '10'", "a"],
    ["SELECT id FROM pods WHERE n = 2.50 AND 1_000 > n", "c"],
    ["SELECT sum(CAST(rtt AS REAL)) || max(rtt) || max(replace(rtt, 'ms', '')) FROM pods", "121.0100ms100"],
    ["SELECT sum(CAST(weight AS REAL) * iif(weight LIKE '%kg', 1000, 1)) FROM pods", "6300"],
    ["SELECT id FROM pods WHERE version = 17.10", "b"],
    ["SELECT id FROM pods WHERE version > 17.2 ORDER BY version", "a b"],
    ["SELECT max(rack) || max(weight COLLATE BINARY) FROM pods", "2C5 kg"],
    [`SELECT "n * 2" FROM (SELECT n * 2 FROM pods) LIMIT 1`, "18"],
  ])("%s", async (sql, answer) => {
    expect(await answerTo(sql)).toBe(answer);
  });

  test.each([
    ...[
      "sum(mem)",
      "avg(mem)",
      "total(mem)",
      "mem + 0",
      "2 * mem",
      "-mem",
      "mem / 2",
      "round(mem)",
      "mem > 100",
      "mem = 950",
    ],
    ...[
      "mem BETWEEN 1 AND 2",
      "sum(mem) OVER ()",
      "sum(CAST(mem AS REAL))",
      "sum(replace(mem, ' MiB', ''))",
      "printf('%.1f', mem)",
    ],
    ...[
      "(SELECT sum(m) FROM (SELECT trim(mem) AS m FROM pods))",
      "max(weight)",
      "json_extract('[\"5 MB\"]', '$[0]') * 2",
    ],
  ])("%s is refused", async (expression) => {
    expect(await refusalOf(`SELECT ${expression} FROM pods`)).toContain("in_units(");
  });

  test("a profile gives no minimum or maximum that it cannot know", async () => {
    const [{ rows }] = resultsOf(await tenant.turn('/tool profile_table {"table": "pods"}'));
    const ends = Object.fromEntries(rows.map((row) => [row[0], row.slice(-2)]));
    expect(ends).toMatchObject({ mem: ["80 KiB", "1.20 GiB"], weight: [null, null], id: ["a", "d"] });
  });
});

describe("hostnames", () => {
  beforeAll(() => send(tenant, "hostname,owner\nr1,Ann\nsw1,ann\nx9,Bo", { name: "owners" }));

  test.each([
    ["SELECT hostname FROM netops.devices WHERE hostname = 'r1' OR hostname IN ('Sw2')", "R1 SW2"],
    ["SELECT o.hostname FROM owners o JOIN netops.devices d ON o.hostname = d.hostname ORDER BY 1", "r1 sw1"],
    ["SELECT d.hostname FROM netops.devices d JOIN owners o ON d.hostname = o.hostname ORDER BY 1", "R1 SW1"],
    ["SELECT ip_address NOT NULL FROM owners LEFT JOIN netops.devices USING (hostname)", "1 1 0"],
    ["SELECT count(*) FROM (SELECT * FROM owners) NATURAL JOIN devices", "2"],
    ["SELECT hostname FROM owners WHERE hostname NOT IN (SELECT device FROM netops.interfaces)", "x9"],
    ["SELECT hostname FROM owners WHERE (hostname, 1) NOT IN (SELECT hostname, 1 FROM devices)", "x9"],
    ["SELECT hostname FROM owners EXCEPT SELECT hostname FROM netops.devices", "x9"],
    [
      "SELECT count(DISTINCT h) FROM (SELECT hostname h FROM owners UNION ALL SELECT hostname FROM devices)",
      "7",
    ],
    [
      "SELECT count(*) FROM (SELECT hostname FROM devices UNION ALL SELECT 'r1') GROUP BY hostname ORDER BY 1 DESC LIMIT 1",
      "2",
    ],
    ["SELECT count(*) > 0 FROM topology_links WHERE iif(1, local_device, remote_device) = 'r1'", "1"],
    ["SELECT count(DISTINCT owner) FROM owners JOIN devices USING (hostname)", "2"],
    ["SELECT count(*) FROM owners WHERE hostname = 'R1'", "0"],
    ["SELECT count(*) FROM devices WHERE hostname = 'r1' COLLATE BINARY", "0"],
    ["SELECT count(*) FROM data.sqlite_schema WHERE sql LIKE '%COLLATE%'", "0"],
  ])("%s", async (sql, answer) => {
    expect(await answerTo(sql)).toBe(answer);
  });
});
