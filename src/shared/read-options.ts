import { z } from "zod";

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
