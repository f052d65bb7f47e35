import { requireAccess } from "../../../core/engine/tool.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { Rows } from "../../../shared/tables.ts";
import type { ApiCall } from "./api-call.ts";
import { apiRequest } from "./api-request.ts";
import { fetchRows } from "./reading/read.ts";
import { tableBuilder } from "./reading/table.ts";
import { requireService } from "./registry/store.ts";
import { resolveCall } from "./resolve.ts";

/** Up to `maxRows` rows of a GET, without storing a handle. The actor needs the same access as for `api_request`. */
export async function rowsFromService(
  workspace: Workspace,
  call: Pick<ApiCall, "service" | "path" | "params">,
  maxRows: number,
): Promise<Rows> {
  requireAccess(workspace.actor, apiRequest);
  const resolved = await resolveCall(workspace, await requireService(workspace, call.service), {
    ...call,
    method: "GET",
  });
  const fetched = await fetchRows(workspace, resolved, tableBuilder(maxRows), { pageSize: -1 });
  if (!fetched.rows) throw new ApiError("invalid_request", fetched.reason);
  const { columns, lines, partial, unproven } = fetched.rows;
  return {
    columns,
    rows: lines ? lines.split("\n").map((line) => JSON.parse(line)) : [],
    complete: !partial && !unproven,
    ...(unproven && { unproven }),
  };
}
