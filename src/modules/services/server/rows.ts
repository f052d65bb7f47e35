// A service's rows for a caller that stores no handle, such as a board.

import { requireAccess } from "../../../core/engine/tool.ts";
import { rowsIn } from "../../../core/platform/results.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { RowLines, Rows } from "../../../shared/tables.ts";
import { mountedPath, parsePath, underBase } from "./address.ts";
import type { ApiCall } from "./api-call.ts";
import { apiRequest } from "./api-request.ts";
import type { RangeParams } from "./integration.ts";
import { integrationOf } from "./integrations/index.ts";
import { type Template, type Values, withValues } from "./placeholders.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { fetchRows } from "./reading/read.ts";
import { tableBuilder } from "./reading/table.ts";
import { requireService } from "./registry/store.ts";
import { resolveCall } from "./resolve.ts";

/** Up to `maxRows` rows of a GET. The actor needs the same access as for `api_request`. */
export async function linesFromService(
  workspace: Workspace,
  service: ServiceRow,
  call: Pick<ApiCall, "path" | "params">,
  maxRows?: number,
): Promise<RowLines> {
  requireAccess(workspace.actor, apiRequest);
  const resolved = await resolveCall(workspace, service, { ...call, service: service.name, method: "GET" });
  const fetched = await fetchRows(workspace, resolved, tableBuilder(maxRows), { pageSize: -1 });
  if (!fetched.rows) throw new ApiError("invalid_request", fetched.reason);
  return fetched.rows;
}

export async function rowsFromService(
  workspace: Workspace,
  call: Pick<ApiCall, "service" | "path" | "params">,
  maxRows: number,
): Promise<Rows> {
  requireAccess(workspace.actor, apiRequest);
  return rowsIn(
    await linesFromService(workspace, await requireService(workspace, call.service), call, maxRows),
  );
}

export const fillCall = (service: ServiceRow, call: Template, values: Values): Required<Template> =>
  withValues(call, values, integrationOf(service)?.fill);

/** The parameters by which a call takes a time range, if its system has such and the call gives no times itself. */
export function openRangeParams(
  service: ServiceRow,
  { path, params = {} }: Template,
): RangeParams | undefined {
  const rangeParams = integrationOf(service)?.rangeParams;
  if (!rangeParams) return undefined;
  const url = parsePath(service.url, path);
  url.pathname = underBase(service.url, url.pathname);
  const names = rangeParams(mountedPath(service.url, url));
  const isGiven = (name = ""): boolean => String(params[name] ?? url.searchParams.get(name) ?? "") !== "";
  if (!names || isGiven(names.from) || isGiven(names.to)) return undefined;
  return isGiven(names.step) ? { from: names.from, to: names.to } : names;
}
