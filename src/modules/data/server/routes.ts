import { implement } from "../../../core/http/route.ts";
import { readBytes } from "../../../core/platform/bytes.ts";
import { onePage } from "../../../shared/common.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { ReadOptions } from "../contract/imports.ts";
import { DATA_ROUTES } from "../contract/routes.ts";
import { deleteTable } from "./change-tables.ts";
import { exportResult } from "./export.ts";
import { fromBytes, fromUpload, importTable, previewImport } from "./import.ts";
import { fullName } from "./names.ts";
import { runQuery } from "./query.ts";
import { currentTables } from "./rebuild.ts";

export const dataRoutes = implement(DATA_ROUTES, {
  runQuery: ({ workspace, body }) => runQuery(workspace, body.sql, LIMITS.pageItems),

  getResult: ({ workspace, params, query }) =>
    workspace.results.read(params.result_id, query.cursor ?? 0, query.limit),

  listTables: async ({ workspace }) => onePage(await currentTables(workspace)),

  importTable: async ({ workspace, query, request }) => {
    const { file_id, mode } = query;
    const options = ReadOptions.parse(query);
    const incoming = file_id
      ? await fromUpload(workspace, file_id, options)
      : fromBytes(await readBytes(request, LIMITS.fileBytes), query.filename ?? "", options);
    const filename = query.filename ?? incoming.filename;
    const name = fullName(query.name, filename);
    if (query.preview) return previewImport(workspace, name, mode, incoming);

    return importTable(workspace, name, mode, { ...incoming, filename });
  },

  deleteTable: async ({ workspace, params }) => {
    await deleteTable(workspace, params.name);
  },

  exportResult: ({ workspace, params, body }) => exportResult(workspace, params.result_id, body),
});
