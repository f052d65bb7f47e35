import { beforeAll, describe, expect, test } from "vitest";
import { newBoard } from "../boards/support.ts";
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
  const TABLES = [
    "from_csv",
    "from_json",
    "from_xlsx",
    "from_result",
    "yes_no",
    "one_zero",
    "chinese",
    "words",
  ];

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
    await send(tenant, "port,enabled\na,是\nb,否\nc,是\nd,", { name: "chinese" });
    await send(tenant, "port,enabled\na,enabled\nb,disabled\nc,enabled\nd,", { name: "words" });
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

  test("other states are refused with their own words, unless those are secret", async () => {
    await send(tenant, "link,password\nup,hunter\ndown,hunter", { name: "states" });
    for (const truth of ["= 1", "= true", "= 'true'", "<> 0", "IN (0, 1)"])
      expect(await refusalOf(`SELECT 1 FROM states WHERE link ${truth}`)).toContain("'up', 'down'");
    expect(await refusalOf("SELECT 1 FROM states WHERE password = 1")).not.toContain("hunter");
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
    ["at = '2026-01-15'", "a b"],
    ["at <> 'Jan 15, 2026'", "c d"],
    ["at IN ('2026-01-16', 'none')", "c d"],
    ["at BETWEEN '2026-01-15' AND '2026-01-16'", "a b c d"],
    ["at <= date('2026-01-15')", "a b"],
    ["at >= '2026-01-15T' AND at <= '2026-01-15' || 'Z'", "a b"],
    ["'2026/1/15' >= at", "a b"],
    ["at BETWEEN '2026-01-15' AND date('2026-01-15', '+1 day')", "a b"],
    ["at <= '2026-01-15' || ' 18:05:00'", "a b"],
    ["at < strftime('%Y-%m-%dT%H:%M', '2026-01-16 09:00')", "a b c"],
    ["at > 0 AND ifnull(nullif(at, at), 0) = 0 AND ifnull(at, -1) <> -1", "a b c d"],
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
    ["at IN ('2026-01-15', '2026-01-16 09:00')", "date(at)"],
    ["at > '03/04/2026'", "'2026-01-15 10:30:00'"],
    ["at < 'now'", "datetime('now'"],
    ["at > 1768470000", "unixepoch"],
    ["at > strftime('%s', 'now')", "'2026-01-15 10:30:00'"],
    ["at - at > 1", "julianday(at)"],
    ["CAST(at AS DATE) = '2026-01-15'", "date(at)"],
  ])("WHERE %s is refused", async (condition, advice) => {
    expect(await refusalOf(`SELECT id FROM imported WHERE ${condition}`)).toContain(advice);
  });

  test("words that a query puts among times come last", async () => {
    for (const table of TABLES) {
      expect(await answerTo(`SELECT at, id FROM ${table} UNION ALL SELECT 'Total', '' ORDER BY 1`)).toMatch(
        / Total$/,
      );
      expect(
        await answerTo(`SELECT id FROM ${table} ORDER BY coalesce(iif(id > 'a', at), 'still open')`),
      ).toBe("b c d a");
    }
  });

  describe("that all have one offset", () => {
    const CLOCKS = ["2026-01-15T07:30:00", "2026-01-15T12:00:00", "2026-01-16T02:00:00"];
    beforeAll(() =>
      saved(
        "local",
        "id, iso, other",
        CLOCKS.map((clock, at) => ["abc"[at], `${clock}+08:00`, `${clock.replace("T", " ")} +0800`]),
      ),
    );

    test.each([
      ["$t >= '2026-01-15' AND $t < '2026-01-16'", "a b"],
      ["$t BETWEEN '2026-01-15 00:00:00' AND '2026-01-15 23:59:59'", "a b"],
      ["$t >= '2026-01' AND $t < date('2026-01-15', '+1 day')", "a b"],
      ["$t <= '2026-01-15'", "a b"],
      ["$t = '2026-01-15'", "a b"],
      ["$t = '2026-01-15 12:00'", "b"],
      ["$t IN ('2026-01-15T04:00:00Z', '2026-01-16 02:00')", "b c"],
      ["$t > printf('%s 08:00', '2026-01-15')", "b c"],
      ["$t > '2026-01-15T03:00:00Z'", "b c"],
      ["$t BETWEEN datetime('2026-01-15T03:00:00Z') AND '2026-01-15'", "b"],
      ["$t > datetime('now', (unixepoch('2026-01-15 05:00') - unixepoch()) || ' seconds')", "c"],
    ])("WHERE %s", async (condition, ids) => {
      for (const column of ["iso", "other"])
        expect(await answerTo(`SELECT id FROM local WHERE ${condition.replaceAll("$t", column)}`)).toBe(ids);
    });

    test("a board's date filter takes in the whole of that day", async () => {
      const sql = "SELECT id FROM local WHERE iso >= :d AND iso <= :d";
      const nodes = [{ id: "w", type: "table", data: { sql } }];
      const document = { version: 1, meta: { title: "Day" }, filters: [{ id: "d", type: "date" }], nodes };
      const board = await newBoard(tenant, JSON.stringify(document));
      expect((await board.data("w", { d: "2026-01-15" })).rows).toEqual([["a"], ["b"]]);
    });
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
    ["SELECT id FROM pods ORDER BY age", "c a b d"],
    ["SELECT id FROM (SELECT id, cpu AS c FROM pods) ORDER BY c", "d a c b"],
    ["SELECT id FROM pods WHERE mem > '1 GiB'", "b"],
    ["SELECT round(sum(in_units(mem, 'MiB'))) FROM pods", "2179"],
    ["SELECT sum(in_units(cpu, '')) FROM pods", "4"],
    ["SELECT sum(n) || ' ' || max(n) || ' ' || count(n + 1) FROM pods", "21.5 10 3"],
    ["SELECT id FROM pods WHERE n > 5 AND n < '10'", "a"],
    ["SELECT id FROM pods WHERE n = 2.50 AND 1_000 > n", "c"],
    ["SELECT sum(CAST(rtt AS REAL)) || max(rtt) || max(replace(rtt, 'ms', '')) FROM pods", "121.0100ms100"],
    ["SELECT sum(CAST(weight AS REAL) * iif(weight LIKE '%kg', 1000, 1)) FROM pods", "6300"],
    ["SELECT sum(CAST(mem AS REAL)) FROM pods WHERE mem LIKE '%MiB'", "950"],
    ["SELECT sum(CAST(mem AS REAL)) FROM pods WHERE instr(mem, 'G') OR 0", "1.2"],
    ["SELECT sum(CAST(mem AS REAL)) FROM pods WHERE substr(mem, -3) = 'KiB'", "80"],
    ["SELECT n FROM pods WHERE n <> '' UNION ALL SELECT 'Total' ORDER BY 1", "2.5 9 10 Total"],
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

  test.each([
    "mem NOT LIKE 'n/a'",
    "mem LIKE '%iB'",
    "mem GLOB '[0-9]*'",
    "substr(mem, 1, 1) <> 'n'",
    "weight LIKE '%kg'",
  ])("%s does not tell the units apart", async (condition) => {
    expect(await refusalOf(`SELECT sum(CAST(mem AS REAL)) FROM pods WHERE ${condition}`)).toContain(
      "in_units(",
    );
  });

  test("a refusal names the column that a number stands for", async () => {
    expect(await refusalOf("SELECT weight FROM pods ORDER BY 1")).toContain("weight holds amounts");
  });

  test("a profile gives no minimum or maximum that it cannot know", async () => {
    const [{ rows }] = resultsOf(await tenant.turn('/tool profile_table {"table": "pods"}'));
    const ends = Object.fromEntries(rows.map((row) => [row[0], row.slice(-2)]));
    expect(ends).toMatchObject({ mem: ["80 KiB", "1.20 GiB"], weight: [null, null], id: ["a", "d"] });
  });
});

describe("decimals, versions and codes", () => {
  beforeAll(() =>
    saved("kit", "id, rtt_ms, cpu, col, image, model, room, speed, optic, vlan, ip", [
      ["a", "9.80", "85.5", "17.1", "17.9.4", "2960X", "12A", "1000", "10GBASE-SR", "10", "10.0.0.10"],
      ["b", "9.25", "85.25", "17.10", "17.10", "3850", "12", "10G", "1000BASE-T", "20", "10.0.0.9"],
      ["c", "12.5", "85.10", "17.9", "17.3.1a", "9300L", "3M", "a-1000", "40G", "trunk", "9.0.0.1"],
      ["d", "2.31", "9", "16.12", "9.3.8", "3750G", "14", "100", "10G", "100", "10.0.1.1"],
      ["e", null, null, null, null, null, null, "auto", null, null, null],
    ]),
  );

  test.each([
    ["WHERE rtt_ms > 9.5", "a c"],
    ["WHERE rtt_ms < 2.5", "d"],
    ["WHERE rtt_ms = 9.8", "a"],
    ["WHERE rtt_ms = (SELECT max(rtt_ms) FROM kit)", "c"],
    ["ORDER BY rtt_ms", "e d b a c"],
    ["ORDER BY CAST(cpu AS REAL)", "e d c b a"],
    ["ORDER BY col COLLATE version", "e d a c b"],
    ["WHERE col COLLATE version >= 17.10", "b"],
    ["WHERE col = '17.10'", "b"],
    ["WHERE col = '17.1'", "a"],
    ["WHERE col IN (17.10, 17.9)", "b c"],
    ["ORDER BY image", "e d c a b"],
    ["ORDER BY model", "e a d b c"],
    ["WHERE model = 3850", "b"],
    ["ORDER BY room", "e b a d c"],
    ["WHERE room = 12", "b"],
    ["ORDER BY speed", "d a b c e"],
    ["WHERE speed = 1000", "a"],
    ["ORDER BY optic", "e b d a c"],
    ["ORDER BY ip COLLATE version", "e c b a d"],
    ["WHERE vlan > 15 AND vlan <> 'trunk'", "b d"],
    ["WHERE (vlan BETWEEN 15 AND 50 AND id <> 'c') OR id = 'e'", "b e"],
    ["WHERE in_units(vlan, '') * 2 > 30 AND rtt_ms < 10", "b d"],
    ["JOIN (SELECT 'b' AS k UNION SELECT 'a') ON vlan > 15 WHERE k || '' = id || ''", "b"],
    [`, json_each('["x", 1, 5]') j WHERE j.value > 2 AND j.type = 'integer' AND vlan = 10`, "a"],
  ])("%s", async (clause, ids) => {
    expect(await answerTo(`SELECT kit.id FROM kit ${clause}`)).toBe(ids);
  });

  test.each([
    ["ORDER BY cpu", /CAST\(x AS REAL\).*COLLATE version/],
    ["WHERE col > 17.2", /CAST\(x AS REAL\).*COLLATE version/],
    ["WHERE cpu = 85.1", /CAST\(x AS REAL\)/],
    ["WHERE model + 0 > 3000", /used as a number/],
    ["WHERE vlan > 15 AND id <> 'a'", /used as a number/],
    ["WHERE vlan > 15 OR (vlan < 15 AND id = 'a')", /used as a number/],
    ["WHERE id = 'd' AND rtt_ms < (SELECT avg(vlan) FROM kit)", /used as a number/],
    ["WHERE date('now') > 'soon' AND id = 'd'", /compared with a time/],
    ["ORDER BY ip + 0", /ip COLLATE version/],
  ])("%s is refused", async (clause, advice) => {
    expect(await refusalOf(`SELECT id FROM kit ${clause}`)).toMatch(advice);
  });
});

describe("50,000 rows", () => {
  beforeAll(async () => {
    const timeOf = (minutes) => new Date(Date.UTC(2026, 0, 1, 0, minutes)).toJSON().slice(0, 19);
    const rows = Array.from(
      { length: 50_000 },
      (_, at) => `${at},${timeOf(at)},${at % 2 === 0},${(at / 100).toFixed(2)}`,
    );
    await send(tenant, ["id,ts,ok,v", ...rows].join("\n"), { name: "big.a", text_columns: "v" });
    const days = Array.from({ length: 35 }, (_, at) => timeOf(at * 1440).slice(0, 10));
    await send(tenant, ["day", ...days].join("\n"), { name: "big.dd" });
  });

  test.each([
    ["SELECT count(*) FROM big.a JOIN big.dd ON a.ts >= dd.day AND a.ts < date(dd.day, '+1 day')", "50000"],
    ["SELECT count(*) FROM big.a JOIN big.dd ON a.ts = dd.day", "50000"],
    ["SELECT count(*) FROM big.a x JOIN big.a y ON x.ok = y.ok AND x.v = y.v", "50000"],
    ["SELECT id FROM big.a ORDER BY v DESC LIMIT 1", "49999"],
  ])("%s", async (sql, answer) => {
    expect(await answerTo(sql)).toBe(answer);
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
    ["SELECT hostname FROM devices d WHERE d.hostname <> lower(hostname) AND hostname = 'r1'", "R1"],
    ["SELECT count(*) FROM devices JOIN owners USING (hostname) WHERE hostname = lower(hostname)", "0"],
    ["SELECT count(*) FROM (SELECT hostname h, lower(hostname) l FROM devices) WHERE h = l", "0"],
    ["SELECT count(*) FROM devices a JOIN owners b ON lower(a.hostname) = b.hostname", "2"],
    [
      "WITH d AS (SELECT * FROM devices) SELECT count(*) > 0 FROM d a JOIN d b ON lower(a.hostname) = b.hostname",
      "1",
    ],
    ["SELECT count(*) FROM owners WHERE hostname = 'R1'", "0"],
    ["SELECT count(*) FROM devices WHERE hostname = 'r1' COLLATE BINARY", "0"],
    ["SELECT count(*) FROM data.sqlite_schema WHERE sql LIKE '%COLLATE%'", "0"],
  ])("%s", async (sql, answer) => {
    expect(await answerTo(sql)).toBe(answer);
  });
});

describe("times of day", () => {
  beforeAll(() =>
    send(
      tenant,
      "h,at,half,took,seen\na,9:30,9:30 AM,0:45:00,2026-01-15 09:30\nb,10:15,12:15 PM,12:05:00,2026-01-15 10:15\nc,18:00,1:00 pm,9:30:00,2026-01-15 18:00\nd,,n/a,,",
      { name: "shifts" },
    ),
  );

  test.each([
    ["h FROM data.shifts WHERE at BETWEEN '9:00' AND '11:00'", "a b"],
    ["h FROM data.shifts WHERE at > '09:45'", "b c"],
    ["h FROM data.shifts WHERE at = '09:30:00'", "a"],
    ["h FROM data.shifts WHERE half > '12:30'", "c"],
    ["h FROM data.shifts WHERE at NOT NULL ORDER BY at", "a b c"],
    ["max(took) || ' ' || max(half) || ' ' || min(half) FROM data.shifts", "12:05:00 1:00 pm 9:30 AM"],
    ["h FROM data.shifts WHERE time(seen) > '9:30'", "b c"],
    ["h FROM data.shifts WHERE time(seen) = '10:15'", "b"],
    ["h FROM data.shifts WHERE time(seen) = at", "a b c"],
    ["h FROM data.shifts WHERE strftime('%H:%M', seen) <= '5:00 PM'", "a b"],
  ])("%s", async (sql, answer) => {
    expect(await answerTo(`SELECT ${sql}`)).toBe(answer);
  });

  test("another spelling is refused", async () => {
    expect(await refusalOf("SELECT h FROM data.shifts WHERE at > '9am'")).toContain("'09:30'");
  });
});

test("a refusal does not advise making a list into a number", async () => {
  await send(tenant, 'vlans\n"100,200"\n"300,400"', { name: "trunks" });
  expect(await refusalOf("SELECT sum(vlans) FROM data.trunks")).toContain("json_each('[' || vlans || ']')");
});
