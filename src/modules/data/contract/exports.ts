import { z } from "zod";
import { FileName, StoredFile } from "../../../shared/files.ts";

export const ExportFormat = z.enum(["csv", "xlsx", "json", "markdown"]);
export type ExportFormat = z.infer<typeof ExportFormat>;

export const ExportRequest = z.object({
  format: ExportFormat,
  name: FileName.optional().describe("The extension is added"),
});
export type ExportRequest = z.infer<typeof ExportRequest>;

export const ExportedFile = z
  .object({
    ...StoredFile.shape,
    row_count: z.number().describe("Rows in the file"),
    complete: z.boolean().describe("Whether the handle is known to have held every row that its source has"),
    cut: z.boolean().optional().describe("Rows are known to be missing"),
    warning: z.string().optional(),
  })
  .meta({ id: "ExportedFile" });
export type ExportedFile = z.infer<typeof ExportedFile>;
