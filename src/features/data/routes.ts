import { z } from "zod";
import { Id, limit, NumberCursor, onePage, pageOf } from "../../api/common.ts";
import { QueryResult, ResultPage, Sql, Table } from "../../api/data.ts";
import { LIMITS } from "../../api/limits.ts";
import { type Route, route } from "../../http/route.ts";
import { listTables } from "./catalogue.ts";
import { runQuery } from "./query.ts";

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
  async ({ workspace }) => onePage(await listTables(workspace)),
);

export const routes: Route[] = [query, result, tables];
