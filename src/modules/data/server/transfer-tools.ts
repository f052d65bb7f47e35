import { omit } from "es-toolkit";
import { z } from "zod";
import { defineTool, type Tool, type ToolContext } from "../../../core/engine/tool.ts";
import { Id } from "../../../shared/common.ts";
import { plural } from "../../../shared/text.ts";
import { ExportRequest } from "../contract/exports.ts";
import { type ImportedTable, ImportMode, ReadOptions, TableName } from "../contract/imports.ts";
import { usageText } from "../contract/usage.ts";
import { exportResult } from "./export/export.ts";
import { findTable, fromResult, fromUpload, type Incoming, importTable, previewImport } from "./import.ts";
import { fullName } from "./names.ts";
import { usageInRun } from "./usage.ts";

const mode = ImportMode.default("replace");

/** An upload or a result is private and a table is the whole team's, so a model needs approval to make one. */
async function reasonToAskBeforeSaving(
  context: ToolContext,
  name: string,
  how: ImportMode,
): Promise<string | undefined> {
  const table = how === "replace" ? await findTable(context, name) : undefined;
  if (table)
    return `Replace the table ${name} and its ${plural(table.row_count, "row")}. This cannot be undone.${usageText(await usageInRun(context, name))}`;
  return context.isDirect ? undefined : `Put these rows in the table ${name}, which the whole team can read.`;
}

/** A model would take `exists: false` to mean that the table was not made. `action` says what was done. */
async function save(
  context: ToolContext,
  name: string,
  how: ImportMode,
  incoming: Incoming,
): Promise<Omit<ImportedTable, "exists">> {
  const isReplaced = how === "replace" && (await findTable(context, name));
  const used_by = isReplaced ? await usageInRun(context, name) : undefined;
  return { ...omit(await importTable(context, name, how, incoming), ["exists"]), used_by };
}

const importTableTool = defineTool({
  name: "import_table",
  description:
    "Import an uploaded CSV, TSV, JSON, JSON Lines or XLSX file as a SQLite table. Leave the options out unless an error asks for one, and ask the user if only they can know its value. Pass on any notes.",
  schema: z.object({
    file_id: Id,
    name: TableName.optional(),
    mode,
    preview: z.boolean().optional().describe("Show the columns and first rows, and change nothing"),
    ...ReadOptions.shape,
  }),
  effect: "write",
  async approvalReason({ file_id, name, mode, preview }, context) {
    const { filename } = await fromUpload(context, file_id, {});
    return preview ? undefined : reasonToAskBeforeSaving(context, fullName(name, filename), mode);
  },
  async run({ file_id, name, mode, preview, ...options }, context) {
    const upload = await fromUpload(context, file_id, options);
    return (preview ? previewImport : save)(context, fullName(name, upload.filename), mode, upload);
  },
});

const saveTable = defineTool({
  name: "save_table",
  description: "Keep a result as one of the team's tables.",
  schema: z.object({ result_id: Id, name: TableName.describe("table or schema.table"), mode }),
  effect: "write",
  async approvalReason({ result_id, name, mode }, context) {
    await fromResult(context, result_id);
    return reasonToAskBeforeSaving(context, fullName(name), mode);
  },
  async run({ result_id, name, mode }, context) {
    return save(context, fullName(name), mode, await fromResult(context, result_id));
  },
});

const exportResultTool = defineTool({
  name: "export_result",
  description: "Save a whole result as a file for the user. To export figures, query them first.",
  schema: z.object({ result_id: Id, ...ExportRequest.shape }),
  effect: "write",
  async run({ result_id, ...request }, context) {
    const { row_count, complete, cut, warning, ...file } = await exportResult(context, result_id, request);
    return { file, row_count, complete, cut, warning };
  },
});

export const transferTools: Tool[] = [importTableTool, saveTable, exportResultTool];
