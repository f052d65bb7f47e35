import { implement } from "../../../core/http/route.ts";
import { onePage } from "../../../shared/common.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { DATA_ROUTES } from "../contract/routes.ts";
import { currentTables, requireTable } from "./catalogue.ts";
import { deleteTable } from "./change-tables.ts";
import { exportResult } from "./export/export.ts";
import { importFile, saveFileRows } from "./import.ts";
import { runStatement } from "./statement.ts";
import { usageOf } from "./usage.ts";

export const dataRoutes = implement(DATA_ROUTES, {
  runQuery: ({ workspace, body }) => runStatement(workspace, body, LIMITS.pageItems),

  createResult: (c) => saveFileRows(c.workspace, c.query, c.request),

  getResult: ({ workspace, params, query }) =>
    workspace.results.readAsStored(params.result_id, query.cursor ?? 0, query.limit),

  listTables: async ({ workspace }) => onePage(await currentTables(workspace)),

  importTable: ({ workspace, toolkit, query, request }) =>
    importFile(workspace, query, request, (name) => usageOf(workspace, toolkit, name)),

  deleteTable: async ({ workspace, params }) => {
    await deleteTable(workspace, params.name);
  },

  getTableUsage: async ({ workspace, toolkit, params }) => {
    const { name } = await requireTable(workspace, params.name);
    return (await usageOf(workspace, toolkit, name)) ?? { boards: [], private_boards: 0 };
  },

  exportResult: ({ workspace, params, body }) => exportResult(workspace, params.result_id, body),
});
