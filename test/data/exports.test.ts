import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/shared/limits.ts";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, resultsOf } from "../support/tenant.ts";
import { download, exported, imported, send } from "./support.ts";

const tenant = await newTenant();

const AWKWARD = `SELECT '=1+1' AS a, '007' AS a, -1.5 AS 数, NULL AS none, 'x|<b>' || char(10) || '&' AS text`;

test.each([
  ["csv", '\ufeffa,a_2,数,none,text\r\n"\'=1+1",007,-1.5,,"x|<b>\n&"\r\n'],
  ["json", '[\n{"a":"=1+1","a_2":"007","数":-1.5,"none":null,"text":"x|<b>\\n&"}\n]\n'],
  [
    "markdown",
    "| a | a | 数 | none | text |\n| --- | --- | --- | --- | --- |\n| =1+1 | 007 | -1.5 |  | x\\|\\<b><br>& |\n",
  ],
])("as %s", async (format, text) => {
  const file = await exported(tenant, AWKWARD, format);
  expect(file).toMatchObject({ kind: "export", path: `exports/${file.name}`, row_count: 1, complete: true });
  expect(file.bytes.toString()).toBe(text);
});

test("text stays text in a workbook, as another program reads it", async () => {
  expect(await readSheet((await exported(tenant, AWKWARD, "xlsx")).bytes)).toEqual([
    ["a", "a", "数", "none", "text"],
    ["=1+1", "007", -1.5, null, "x|<b>\n&"],
  ]);
});

test("a negative number that is text is no formula, but what only starts like one is", async () => {
  const sql =
    "SELECT '-1.3333333333333333' AS a, '-9007199254740993' AS b, '-1+1' AS c, '-1' || char(10) || '=1' AS d";
  expect((await exported(tenant, sql, "csv")).bytes.toString()).toBe(
    `\ufeffa,b,c,d\r\n-1.3333333333333333,-9007199254740993,"'-1+1","'-1\n=1"\r\n`,
  );
});

test("a workbook's column of numbers is of one kind, and a long id keeps its digits", async () => {
  const sql = `SELECT 20 AS mean, 5 AS id, 7 AS safe_id, 1.5 AS amount, '1.10' AS version
    UNION ALL SELECT '-1.3333333333333333', '9007199254740993', 1234567890123456, '123456789012345.67', '1.2'`;
  expect((await readSheet((await exported(tenant, sql, "xlsx")).bytes)).slice(1)).toEqual([
    [20, "5", "7", "1.5", "1.10"],
    [-4 / 3, "9007199254740993", "1234567890123456", "123456789012345.67", "1.2"],
  ]);
});

test("dates and times are date cells, and import back the same", async () => {
  const dates = [
    "2026-01-15",
    "2026-01-15T00:00:00",
    "2026-01-15T10:30:00Z",
    "2026-01-15T10:30:00.250+08:00",
    "2026-01-15T23:59:59-05:00",
  ];
  const texts = ["2026-02-30", "1899-12-31", "2026-01-15T10:30:00.123456Z", "2026-01"];
  const cells = [...dates, ...texts, "09:05:07"];
  const { bytes } = await exported(
    tenant,
    `SELECT ${cells.map((cell, at) => `'${cell}' AS c${at}`)}`,
    "xlsx",
  );
  const [, row] = await readSheet(bytes);
  const wallClocks = dates.map((date) => Date.parse(date.replace(/(T[\d:.]+).*/, "$1Z")));
  for (const [at, time] of wallClocks.entries())
    expect(Math.abs(row[at].getTime() - time)).toBeLessThanOrEqual(1);
  expect(row.slice(dates.length, -1)).toEqual(texts);
  expect((await imported(tenant, bytes)).rows).toEqual([cells]);
});

test("a result with no rows can be exported", async () => {
  const empty = "SELECT 1 AS n WHERE 0";
  expect(JSON.parse((await exported(tenant, empty, "json")).bytes)).toEqual([]);
  expect(await readSheet((await exported(tenant, empty, "xlsx")).bytes)).toEqual([["n"]]);
});

test("a cell that no spreadsheet could hold is refused, and not cut", async () => {
  await expect(exported(tenant, "SELECT hex(zeroblob(20000))", "xlsx")).rejects.toThrow(/A2.*format=csv/);
});

test("a full handle is exported whole, with a warning that its source had more, and is not saved as a table", async () => {
  const sql = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i <= ${LIMITS.resultRows}) SELECT i FROM n`;
  const warning = expect.stringContaining("200,000 rows of 200,001");
  for (const format of ["csv", "xlsx", "json"]) {
    const file = await exported(tenant, sql, format);
    expect(file).toMatchObject({ row_count: LIMITS.resultRows, complete: false, warning });
    expect((await send(tenant, file.bytes, { preview: true })).body.row_count).toBe(LIMITS.resultRows);
  }
  const { result_id } = await tenant.ok("POST", "/sql", { sql });
  const saved = await tenant.turn(`/tool save_table ${JSON.stringify({ result_id, name: "big" })}`);
  expect(JSON.stringify(saved.messages)).toMatch(/200,000 rows of 200,001.*nothing was saved/);
  expect(await tenant.tableNames()).not.toContain("data.big");
});

test("which tables, how many rows in the largest, export those figures", async () => {
  const own = await newTenant();
  const thread = await own.newThread();
  const say = async (text, step) =>
    resultsOf(await own.turn(`${text} ${script(step, "好了")}`, { thread, agent: "auto" })).at(-1);

  const tables = await say("数据库里有哪些表？", call("list_tables"));
  const largest = await say(
    "最大的表有多少行？",
    call("execute_sql", { sql: "SELECT count(*) FROM sample.sales" }),
  );
  expect(largest.rows).toEqual([[144]]);
  const { file } = await say(
    "导出这些统计数据到 CSV",
    call("export_result", { result_id: tables.result_id, format: "csv", name: "表统计.csv" }),
  );
  expect(file.path).toBe("exports/表统计.csv");
  expect((await download(own, file)).toString()).toMatch(
    /netops\.devices,6,.*topology_links,7,.*sample\.sales,144,/s,
  );
});
