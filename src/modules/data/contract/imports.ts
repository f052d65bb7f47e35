import { z } from "zod";
import { Flag, Id, Label } from "../../../shared/common.ts";
import { FileName } from "../../../shared/files.ts";
import { Cell, Table } from "../../../shared/tables.ts";

export const DEFAULT_SCHEMA = "data";

export const TableName = Label.describe(
  `\`table\` or \`schema.table\`; the schema is \`${DEFAULT_SCHEMA}\` by default`,
);

export const ImportMode = z.enum(["replace", "append", "create"]);
export type ImportMode = z.infer<typeof ImportMode>;

/** Options for reading an ambiguous file. An import's error names the one to give, as `option=value`. */
export const ReadOptions = z.object({
  encoding: z.string().max(40).optional().describe("For text that is not UTF-8, such as gbk or utf-16le"),
  delimiter: z.string().min(1).max(10).optional().describe("The character between cells, or `tab`"),
  date_order: z.enum(["dmy", "mdy", "ymd"]).optional().describe("How to read 03/04/2026"),
  decimal: z.enum(["point", "comma"]).optional().describe("The decimal mark, which settles 1,234"),
  sheet: z.string().max(200).optional().describe("A sheet's name or number; in JSON, the key of the rows"),
  header_row: z.coerce
    .number<number | string>()
    .int()
    .min(0)
    .optional()
    .describe("The line that names the columns, from 1; 0 if there is none"),
  text_columns: z
    .string()
    .max(4000)
    .optional()
    .describe("Columns to keep as written, separated by commas; `*` for all"),
  date_columns: z
    .string()
    .max(4000)
    .optional()
    .describe("Columns that hold dates such as 46037, 20260115 or 1/2/26"),
  merged_numbers: z
    .enum(["repeat", "once"])
    .optional()
    .describe("Whether a merged number fills each of its cells"),
});
export type ReadOptions = z.infer<typeof ReadOptions>;

/** Strict, since a mistyped `mode` or `preview` would replace the table. */
export const ImportQuery = z.strictObject({
  name: TableName.optional(),
  filename: FileName.optional().describe("Names the table if `name` is absent"),
  file_id: Id.optional().describe("An upload to import, in place of the body"),
  mode: ImportMode.default("replace"),
  preview: Flag.describe("Read the file and change nothing"),
  ...ReadOptions.shape,
});
export type ImportQuery = z.infer<typeof ImportQuery>;

export const ImportedTable = z
  .object({
    ...Table.omit({ sample: true }).shape,
    row_count: z.number().describe("Rows now in the table; in a preview, rows in the file"),
    imported_rows: z.number().describe("Rows in the file"),
    exists: z.boolean().describe("Whether the table was there before"),
    action: z.enum(["created", "replaced", "appended"]).optional().describe("Absent in a preview"),
    rows: z.array(z.array(Cell)).optional().describe("The first rows, in a preview"),
    sheets: z.array(z.string()).optional().describe("A workbook's sheets"),
    sheet: z.string().optional().describe("The sheet that was read"),
    notes: z.array(z.string()).describe("What was skipped or converted"),
  })
  .meta({ id: "ImportedTable" });
export type ImportedTable = z.infer<typeof ImportedTable>;
