import { strToU8, unzipSync, zipSync } from "fflate";
import writeExcelFile from "write-excel-file/node";

/** A workbook written by another library than ours. Each sheet is a list of rows. */
export function workbook(sheets) {
  const cellOf = (value) => (value instanceof Date ? { value, format: "dd/mm/yyyy" } : value);
  return writeExcelFile(
    Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cellOf)) })),
  ).toBuffer();
}

/** A workbook whose sheet has this XML in it. */
export async function sheetOf(xml) {
  const parts = unzipSync(await workbook({ Sheet: [["x"]] }));
  return Buffer.from(
    zipSync({ ...parts, "xl/worksheets/sheet1.xml": strToU8(`<worksheet>${xml}</worksheet>`) }),
  );
}

export const send = (tenant, body, query = {}) =>
  tenant.request("POST", `/tables?${new URLSearchParams({ name: "t", ...query })}`, body);

export const rowsOf = async (tenant, sql) => (await tenant.ok("POST", "/sql", { sql })).rows;

/** Imports a file, and gives the reply with the rows as SQL then reads them. */
export async function imported(tenant, body, query = {}) {
  const reply = await tenant.ok("POST", `/tables?${new URLSearchParams({ name: "t", ...query })}`, body);
  return {
    ...reply,
    names: reply.columns.map(({ name }) => name),
    types: reply.columns.map(({ type }) => type),
    rows: await rowsOf(tenant, `SELECT * FROM ${reply.name}`),
  };
}

export async function download({ url, key }, { id }) {
  const response = await fetch(`${url}/files/${id}`, { headers: { "x-api-key": key } });
  return Buffer.from(await response.arrayBuffer());
}

export async function exported(tenant, sql, format) {
  const { result_id } = await tenant.ok("POST", "/sql", { sql });
  const file = await tenant.ok("POST", `/results/${result_id}/export`, { format });
  return { ...file, bytes: await download(tenant, file) };
}
