import { expect } from "vitest";
import { complain, fileTrial, filling, padded, range, textOf, trial, useTool } from "../limits/trial.ts";
import { rowsOf, sheetOf } from "./support.ts";

const numbers = (count) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${Math.floor(count)})`;

const importTable = (tenant, body, name = "t") => tenant.ok("POST", `/tables?name=${name}`, body);

async function keepAndExport(tenant, sql) {
  const { result_id, row_count, stored_rows = row_count } = await tenant.ok("POST", "/sql", { sql });
  for (const format of ["csv", "json", "xlsx"])
    await tenant.ok("POST", `/results/${result_id}/export`, { format });
  complain(stored_rows < row_count && `kept ${stored_rows}`);
}

async function fillSchema(tenant, bytes) {
  const tables = range(Math.floor(bytes / 10_200_000), (n) => `t${n}`);
  for (const name of tables) await importTable(tenant, `text\n${`${textOf(1000)}\n`.repeat(10_000)}`, name);
  for (const name of tables)
    expect(await rowsOf(tenant, `SELECT count(*) FROM data.${name}`)).toEqual([[10_000]]);
}

const record = (n) => JSON.stringify({ id: padded(n), site: "好", up: true, load: 0.5 });

export const TRIALS = [
  trial("sqlChars", /100,?000/, (tenant, n) => rowsOf(tenant, `SELECT 1 --`.padEnd(n, "x")), { far: 9 }),
  trial(
    "sqlSteps",
    /60,000,000 steps/,
    (tenant, n) => rowsOf(tenant, `${numbers(n / 18)} SELECT count(*) FROM n`),
    { near: 0.95, slow: true },
  ),
  trial(
    "sqlValueBytes",
    /4 MB/,
    (tenant, n) => rowsOf(tenant, `SELECT hex(zeroblob(${Math.floor(n / 2)}))`),
    { near: 0.999, far: 100 },
  ),
  trial(
    "resultRows",
    /kept 200000$/,
    (tenant, n) => keepAndExport(tenant, `${numbers(n)} SELECT i, '好' || i FROM n`),
    { far: 5, slow: true },
  ),
  trial(
    "resultBytes",
    /kept 16\d{3}$/,
    (tenant, n) => keepAndExport(tenant, `${numbers(n / 1010)} SELECT '${textOf(1000)}' AS text FROM n`),
    { slow: true },
  ),
  trial(
    "tableColumns",
    /500 columns/,
    (tenant, n) => importTable(tenant, `${range(n, (at) => `c${at}`)}\n${range(n)}`),
    { far: 1000 },
  ),
  trial(
    "mergedCells",
    /200,000 merged cells/,
    async (tenant, n) => {
      const rows = range(n, (at) => `<row><c t="str"><v>r${at}</v></c><c/><c t="str"><v>x</v></c></row>`);
      const merges = range(n, (at) => `<mergeCell ref="A${at + 1}:B${at + 1}"/>`);
      const xml = `<sheetData>${rows.join("")}</sheetData><mergeCells>${merges.join("")}</mergeCells>`;
      await importTable(tenant, await sheetOf(xml));
    },
    { far: 1.5, slow: true },
  ),
  trial("sqlInputs", /at most 10 inputs/, async (tenant, n) => {
    const { result_id } = await tenant.ok("POST", "/sql", { sql: "SELECT 1" });
    const names = range(n, (at) => `t${at}`);
    const inputs = Object.fromEntries(names.map((name) => [name, result_id]));
    await tenant.ok("POST", "/sql", { sql: `SELECT * FROM ${names}`, inputs });
  }),
  trial("patternChars", /500/, async (tenant, n) => {
    const { result_id } = await tenant.ok("POST", "/sql", { sql: "SELECT 1" });
    await useTool(tenant, "read_result", { result_id, grep: "x".repeat(n) });
  }),
  trial(
    "a search and a query of the largest handle",
    /kept 16\d{3}$/,
    async (tenant, n) => {
      const sql = `${numbers(n / 1010)} SELECT '${textOf(1000)}' AS text FROM n`;
      const { result_id, row_count, stored_rows = row_count } = await tenant.ok("POST", "/sql", { sql });
      expect((await useTool(tenant, "read_result", { result_id, grep: "好x+$" })).match_count).toBe(
        stored_rows,
      );
      const counted = await tenant.ok("POST", "/sql", {
        sql: "SELECT count(*) FROM t",
        inputs: { t: result_id },
      });
      expect(counted.rows).toEqual([[stored_rows]]);
      complain(counted.cut && `kept ${stored_rows}`);
    },
    { of: "resultBytes", slow: true },
  ),
  fileTrial("a CSV file as an input", async (tenant, n) => {
    const csv = `id,site,load\n${filling(n, (at) => `${padded(at)},好 site,0.5\n`)}`;
    const { id } = await tenant.ok("POST", "/files?name=t.csv", csv);
    await tenant.ok("POST", "/sql", { sql: "SELECT site, sum(load) FROM t GROUP BY 1", inputs: { t: id } });
  }),
  trial("schemaBytes", /40 MB/, fillSchema, { slow: true }),
  fileTrial("a CSV file", (tenant, n) =>
    importTable(tenant, `id,site,load\n${filling(n, (at) => `${padded(at)},好 site,0.5\n`)}`),
  ),
  fileTrial("a JSON list", (tenant, n) => importTable(tenant, `[${filling(n, (at) => `${record(at)},`)}{}]`)),
  fileTrial("a JSON object that wraps a list", (tenant, n) =>
    importTable(tenant, `{"rows":[${filling(n, (at) => `${record(at)},`)}{}]}`),
  ),
];
