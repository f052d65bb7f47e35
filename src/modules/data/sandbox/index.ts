import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { query } from "./sql/query.ts";
import { rewrite } from "./sql/rewrite.ts";
import { tablesRead } from "./sql/tables-read.ts";
import { importTable } from "./tables/import.ts";
import { openWorkbook, xlsxSource } from "./tables/xlsx.ts";

/** Each sheet as tab-separated text, so that the search for secrets sees each column's header. */
async function sheetsOf(bytes: Uint8Array): Promise<string[]> {
  const workbook = await openWorkbook(bytes);
  return workbook.sheets.map(({ name: sheet }) =>
    Array.from(xlsxSource(workbook, { sheet }).rows(), ({ cells }) => cells.join("\t")).join("\n"),
  );
}

export const data: SandboxModule = {
  jobs(modules) {
    const rules = modules.flatMap(({ schemaRules }) => schemaRules ?? []);
    return {
      query: (sql, images, options, inputs = []) => query({ sql, images, options, inputs }, rules),
      importTable: (request) => importTable(request, rules),
      rewrite,
      tablesRead: async (groups) => groups.map((queries) => queries.flatMap(tablesRead)),
    };
  },
  textsIn: (bytes, mediaType) => (/spreadsheet/.test(mediaType) ? sheetsOf(bytes) : undefined),
};
