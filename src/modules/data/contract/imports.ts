import { z } from "zod";
import { Flag, Id, Label } from "../../../shared/common.ts";
import { FileName } from "../../../shared/files.ts";
import { ReadOptions } from "../../../shared/read-options.ts";
import { Cell, Table } from "../../../shared/tables.ts";
import { TableUsage } from "./usage.ts";

export const DEFAULT_SCHEMA = "data";

export const TableName = Label.describe(
  `\`table\` or \`schema.table\`; the schema is \`${DEFAULT_SCHEMA}\` by default`,
);

export const ImportMode = z.enum(["replace", "append", "create"]);
export type ImportMode = z.infer<typeof ImportMode>;

export { ReadOptions };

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

export const FileRowsQuery = z.strictObject({
  filename: FileName.optional().describe("Its ending helps to tell JSON from CSV"),
  ...ReadOptions.shape,
});
export type FileRowsQuery = z.infer<typeof FileRowsQuery>;

export const FileRows = z
  .object({
    result_id: z.string(),
    columns: z.array(z.string()),
    row_count: z.number(),
    stored_rows: z.number().optional().describe("Present when the handle could not hold every row"),
    notes: z.array(z.string()).describe("What was skipped or converted"),
  })
  .meta({ id: "FileRows" });
export type FileRows = z.infer<typeof FileRows>;

export const ImportedTable = z
  .object({
    ...Table.omit({ sample: true }).shape,
    row_count: z.number().describe("Rows now in the table; in a preview, rows in the file"),
    imported_rows: z.number().describe("Rows in the file"),
    exists: z.boolean().describe("Whether the table was there before"),
    action: z.enum(["created", "replaced", "appended"]).optional().describe("Absent in a preview"),
    used_by: TableUsage.optional().describe("If the table is replaced, or would be, and boards use it"),
    rows: z.array(z.array(Cell)).optional().describe("The first rows, in a preview"),
    sheets: z.array(z.string()).optional().describe("A workbook's sheets"),
    sheet: z.string().optional().describe("The sheet that was read"),
    notes: z.array(z.string()).describe("What was skipped or converted"),
  })
  .meta({ id: "ImportedTable" });
export type ImportedTable = z.infer<typeof ImportedTable>;

/** The reader's errors and notes name options, such as `date_order=`, that only an import takes. */
export const withImportAdvice = (text: string): string =>
  /\w=/.test(text) ? `${text} (That is an option of an import, so import the file to use it.)` : text;
