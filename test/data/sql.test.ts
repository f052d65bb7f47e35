import { beforeAll, describe, expect, test } from "vitest";
import { LIMITS } from "../../src/shared/limits.ts";
import { newTenant, resultsOf, sampleTablesBut, withApproval } from "../support/tenant.ts";

let tenant;

beforeAll(async () => {
  tenant = await newTenant();
});

const rowsOf = async (sql) => (await tenant.ok("POST", "/sql", { sql })).rows;
const errorOf = async (sql) => (await tenant.request("POST", "/sql", { sql })).body;
const numbers = (upTo) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${upTo})`;

test("the sample lab has its six devices", async () => {
  expect(await rowsOf("SELECT hostname, ip_address, platform FROM netops.devices")).toEqual([
    ["R1", "192.168.100.101", "juniper_junos"],
    ...["R2", "R3", "R4", "SW1", "SW2"].map((name, i) => [name, `192.168.100.${102 + i}`, "cisco_ios"]),
  ]);
});

test.each([
  ["SELECT count(*) FROM Devices, SAMPLE.sales;  -- both schemas", [[864]]],
  ["SELECT 9007199254740993, x'00ff', NULL, 1.5, '汉;'", [["9007199254740993", "00ff", null, 1.5, "汉;"]]],
  ["SELECT value FROM json_each('[1, 2]')", [[1], [2]]],
  ["SELECT name FROM pragma_table_info('sales') LIMIT 1", [["month"]]],
])("%s", async (sql, rows) => {
  expect(await rowsOf(sql)).toEqual(rows);
});

test.each([
  "DELETE FROM netops.devices",
  "UPDATE netops.devices SET site = 'x' RETURNING *",
  "WITH x AS (SELECT 1) INSERT INTO netops.devices (hostname) SELECT * FROM x",
  "DROP TABLE netops.devices",
  "CREATE TEMP TABLE t (a)",
  "ATTACH ':memory:' AS other",
  "PRAGMA writable_schema = 1",
  "VACUUM",
  "SELECT 1; DELETE FROM netops.devices",
])("%s is refused", async (sql) => {
  expect(await errorOf(sql)).toMatchObject({
    error: "sql_error",
    message: expect.stringMatching(/read-only|one SQL statement/),
  });
  expect(await rowsOf("SELECT count(*) FROM netops.devices")).toEqual([[6]]);
});

test.each([
  "SELECT * FROM routers",
  "SELECT name FROM netops.devices",
  'SELECT "name" FROM netops.devices',
  "SELECT * FROM information_schema.tables",
  "SELECT name FROM sqlite_master",
])("%s is answered with the schema", async (sql) => {
  expect((await errorOf(sql)).message).toContain("netops.devices(hostname, ip_address, platform");
});

describe("handles", () => {
  test("the model gets a preview and the true count, and the handle has every row", async () => {
    const [result] = resultsOf(await tenant.turn(`/sql ${numbers(2500)} SELECT i, '汉' FROM n`));
    expect([result.rows.length, result.row_count]).toEqual([100, 2500]);
    const rows = [];
    for (let cursor = "0"; cursor !== null; ) {
      const page = await tenant.ok("GET", `/results/${result.result_id}?cursor=${cursor}&limit=700`);
      rows.push(...page.items.map(([i]) => i));
      cursor = page.next;
    }
    expect(rows).toEqual(Array.from({ length: 2500 }, (_, i) => i + 1));
    const [last] = resultsOf(
      await tenant.turn(`/tool read_result {"result_id": "${result.result_id}", "offset": 2499}`),
    );
    expect(last.rows).toEqual([[2500, "汉"]]);
  });

  test("a result too large for a handle says how much was kept", async () => {
    const result = await tenant.ok("POST", "/sql", {
      sql: `${numbers(LIMITS.resultRows + 5)} SELECT i FROM n`,
    });
    expect(result).toMatchObject({ row_count: LIMITS.resultRows + 5, stored_rows: LIMITS.resultRows });
  });

  test("an empty result keeps its columns", async () => {
    const { result_id } = await tenant.ok("POST", "/sql", { sql: "SELECT 1 AS one WHERE 0" });
    expect(await tenant.ok("GET", `/results/${result_id}`)).toEqual({
      columns: ["one"],
      items: [],
      row_count: 0,
      complete: true,
      next: null,
    });
  });
});

test("two tables of one schema can be dropped at once", async () => {
  const own = await newTenant();
  const drop = (table) => own.turn(`/tool drop_table {"table": "${table}"}`, withApproval("auto"));
  await Promise.all([drop("devices"), drop("NETOPS.topology_links")]);
  expect(await own.tableNames()).toEqual(sampleTablesBut("netops.devices", "netops.topology_links"));
  expect((await own.request("POST", "/sql", { sql: "SELECT * FROM netops.devices" })).status).toBe(422);
});

test("the sample lab can be removed and loaded again", async () => {
  const own = await newTenant();
  const { tables } = await own.ok("DELETE", "/sample");
  expect([tables, await own.tableNames()]).toEqual([sampleTablesBut(), []]);
  await own.ok("POST", "/sample");
  expect(await own.tableNames()).toEqual(tables);
});
