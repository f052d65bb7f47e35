import { z } from "zod";
import { type Route, route } from "../../core/http/route.ts";
import { readBytes } from "../../core/platform/bytes.ts";
import { Id, limit, NumberCursor, onePage, pageOf } from "../../shared/common.ts";
import { QueryResult, ResultPage, Sql, Table } from "../../shared/data.ts";
import { ExportedFile, ExportRequest } from "../../shared/exports.ts";
import { ImportedTable, ImportQuery, ReadOptions, TableName } from "../../shared/imports.ts";
import { LIMITS } from "../../shared/limits.ts";
import { deleteTable } from "./change-tables.ts";
import { exportResult } from "./export.ts";
import { fromBytes, fromUpload, importTable, previewImport } from "./import.ts";
import { fullName } from "./names.ts";
import { runQuery } from "./query.ts";
import { currentTables } from "./rebuild.ts";

const query = route(
  {
    method: "post",
    path: "/sql",
    summary: "Run one read-only SQLite statement",
    access: "viewer",
    body: z.object({ sql: Sql }),
    reply: QueryResult,
  },
  ({ workspace, body }) => runQuery(workspace, body.sql, LIMITS.pageItems),
);

const result = route(
  {
    method: "get",
    path: "/results/{result_id}",
    summary: "Read the rows behind a handle",
    access: "viewer",
    params: z.object({ result_id: Id }),
    query: z.object({ limit: limit(LIMITS.pageItems), cursor: NumberCursor }),
    reply: ResultPage,
  },
  ({ workspace, params, query }) => workspace.results.read(params.result_id, query.cursor ?? 0, query.limit),
);

const tables = route(
  { method: "get", path: "/tables", summary: "List the tables", access: "viewer", reply: pageOf(Table) },
  async ({ workspace }) => onePage(await currentTables(workspace)),
);

const importFile = route(
  {
    method: "post",
    path: "/tables",
    summary: "Import a CSV, TSV, JSON, JSON Lines or XLSX file as a table",
    access: "member",
    query: ImportQuery,
    takesFile: true,
    reply: ImportedTable,
  },
  async ({ workspace, query, request }) => {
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
);

const remove = route(
  {
    method: "delete",
    path: "/tables/{name}",
    summary: "Delete a table",
    access: "member",
    params: z.object({ name: TableName }),
  },
  async ({ workspace, params }) => {
    await deleteTable(workspace, params.name);
  },
);

const exportRows = route(
  {
    method: "post",
    path: "/results/{result_id}/export",
    summary: "Save every row behind a handle as a file",
    access: "member",
    params: z.object({ result_id: Id }),
    body: ExportRequest,
    reply: ExportedFile,
  },
  ({ workspace, params, body }) => exportResult(workspace, params.result_id, body),
);

export const routes: Route[] = [query, result, exportRows, tables, importFile, remove];
