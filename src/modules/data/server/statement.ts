import { parseRows } from "../../../core/platform/results.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import { toRowLines } from "../../../shared/tables.ts";
import { queryDatabase } from "../../services/server/index.ts";
import type { QueryResult, SqlInputs } from "../contract/data.ts";
import { namedIn, openInputs } from "./inputs.ts";
import { runQuery } from "./query.ts";

/** Runs a user's statement on the team's tables or, with `service`, on one of its own databases. */
export async function runStatement(
  workspace: Workspace,
  { sql, service, inputs: given }: { sql: string; service?: string; inputs?: SqlInputs },
  previewRows: number,
  signal?: AbortSignal,
): Promise<QueryResult> {
  // Some models fill in every optional argument.
  const named = namedIn(sql, given);
  if (!service) return runQuery(workspace, sql, previewRows, await openInputs(workspace, named));
  if (named.length > 0)
    throw new ApiError(
      "invalid_request",
      `${service} cannot see inputs. Query it alone, then give that result_id as one more input of a query with no service.`,
    );
  const { columns, rows, cutBecause, unprovenBecause } = await queryDatabase(workspace, service, sql, signal);
  const [cut, because] = [cutBecause !== undefined, cutBecause ?? unprovenBecause];
  const table = toRowLines(columns, rows);
  return {
    columns,
    rows: parseRows(table.lines, 0, previewRows),
    row_count: rows.length,
    result_id: await workspace.results.save({
      ...table,
      partial: cut,
      unproven: unprovenBecause !== undefined,
    }),
    complete: because === undefined,
    ...(cut && { cut }),
    ...(because !== undefined && { incomplete_because: because }),
  };
}
