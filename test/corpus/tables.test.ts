import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { send } from "../data/support.ts";
import { corpusFiles } from "../support/corpus.ts";
import { newTenant } from "../support/tenant.ts";

const tenant = await newTenant({ sample_data: false });

/** The file's tables, header first, as other readers see them. These files are clean, so a plain reading is right. */
async function tablesIn(filename, bytes) {
  if (filename.endsWith(".xlsx")) return readExcelFile(bytes);
  if (filename.endsWith(".json")) {
    const records = JSON.parse(bytes);
    return [{ data: [Object.keys(records[0]), ...records.map(Object.values)] }];
  }
  return [Papa.parse(bytes.toString(), { dynamicTyping: true, skipEmptyLines: true })];
}

async function allRows(table) {
  const { result_id } = await tenant.ok("POST", "/sql", { sql: `SELECT * FROM ${table}` });
  const rows = [];
  for (let cursor = "0"; cursor !== null; ) {
    const page = await tenant.ok("GET", `/results/${result_id}?cursor=${cursor}`);
    rows.push(...page.items);
    cursor = page.next;
  }
  return rows;
}

test.each(corpusFiles("tables"))("every cell of %s", async (filename) => {
  const bytes = readFileSync(join(process.env.CORPUS_DIR, "tables", filename));
  for (const { sheet, data } of await tablesIn(filename, bytes)) {
    const { body } = await send(tenant, bytes, { filename, ...(sheet && { sheet }) });
    expect(body).toMatchObject({ row_count: data.length - 1 });
    expect([body.columns.map(({ name }) => name), ...(await allRows(body.name))]).toEqual(data);
  }
});
