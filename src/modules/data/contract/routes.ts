import { z } from "zod";
import { Id, limit, NumberCursor, pageOf } from "../../../shared/common.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { ResultPage, Table } from "../../../shared/tables.ts";
import { DatabaseName, QueryResult, Sql, SqlInputs } from "./data.ts";
import { ExportedFile, ExportRequest } from "./exports.ts";
import { FileRows, FileRowsQuery, ImportedTable, ImportQuery, TableName } from "./imports.ts";
import { TableUsage } from "./usage.ts";

export const DATA_ROUTES = defineRoutes("Data", {
  runQuery: {
    method: "POST",
    path: "/sql",
    summary: "Run one read-only SQL statement",
    access: "viewer",
    body: z.object({
      sql: Sql,
      inputs: SqlInputs.optional().describe("More tables for this query: a name for each handle or file id"),
      service: DatabaseName.optional().describe(
        "A registered database to run it on, in its own dialect. It needs the member role",
      ),
    }),
    reply: QueryResult,
  },
  createResult: {
    method: "POST",
    path: "/results",
    summary: "Put a file's rows behind a handle, read as an import reads them, with no table",
    access: "member",
    query: FileRowsQuery,
    takesFile: true,
    reply: FileRows,
  },
  getResult: {
    method: "GET",
    path: "/results/{result_id}",
    summary: "Read the rows behind a handle",
    access: "viewer",
    params: z.object({ result_id: Id }),
    query: z.object({ limit: limit(LIMITS.pageItems), cursor: NumberCursor }),
    reply: ResultPage,
  },
  listTables: {
    method: "GET",
    path: "/tables",
    summary: "List the tables",
    access: "viewer",
    reply: pageOf(Table),
  },
  importTable: {
    method: "POST",
    path: "/tables",
    summary: "Import a CSV, TSV, JSON, JSON Lines or XLSX file as a table",
    access: "member",
    query: ImportQuery,
    takesFile: true,
    reply: ImportedTable,
  },
  deleteTable: {
    method: "DELETE",
    path: "/tables/{name}",
    summary: "Delete a table",
    access: "member",
    params: z.object({ name: TableName }),
  },
  getTableUsage: {
    method: "GET",
    path: "/tables/{name}/usage",
    summary: "The boards that use a table",
    access: "viewer",
    params: z.object({ name: TableName }),
    reply: TableUsage,
  },
  exportResult: {
    method: "POST",
    path: "/results/{result_id}/export",
    summary: "Save every row behind a handle as a file",
    access: "member",
    params: z.object({ result_id: Id }),
    body: ExportRequest,
    reply: ExportedFile,
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    data: typeof DATA_ROUTES;
  }
}
