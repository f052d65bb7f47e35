import { requireRole } from "../../../core/platform/actor.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import { uniqueNames } from "../../../shared/tables.ts";
import { type DatabaseRows, type Dialect, dialectOf, type QueryParams } from "../contract/databases.ts";
import { withParameters } from "../shared/databases/parameters.ts";
import { askDatabase } from "./databases/query.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { findService, listServices } from "./registry/store.ts";

async function requireDatabase(workspace: Workspace, name: string): Promise<ServiceRow> {
  const service = await findService(workspace, name);
  if (service && dialectOf(service.url)) return service;
  const tables = "To query the team's own tables, leave service out.";
  if (service)
    throw new ApiError(
      "invalid_request",
      `${name} is an HTTP API, not a database. Call it with api_request. ${tables}`,
    );
  const names = (await listServices(workspace)).flatMap((each) => (dialectOf(each.url) ? each.name : []));
  const others = names.length > 0 ? ` The databases are: ${names.join(", ")}.` : "";
  throw new ApiError("not_found", `There is no database "${name}". ${tables}${others}`);
}

/** A user's own query. No two of its columns have one name. */
export async function queryDatabase(
  workspace: Workspace,
  name: string,
  sql: string,
  signal?: AbortSignal,
  params?: QueryParams,
): Promise<DatabaseRows> {
  requireRole(workspace.actor, "member");
  const service = await requireDatabase(workspace, name);
  await workspace.spendQuota("sql_queries");
  const result = await askDatabase(workspace, service, sql, signal, params);
  return { ...result, columns: uniqueNames(result.columns) };
}

/** Whether a statement takes any of these parameters. What is a string or a comment depends on the dialect. */
export const usesParams = (sql: string, dialect: Dialect, params: QueryParams): boolean =>
  withParameters(sql, dialect, params).values.length > 0;
