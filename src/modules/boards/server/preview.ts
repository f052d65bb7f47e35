import { implement } from "../../../core/http/route.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import type { Rows } from "../../../shared/tables.ts";
import type { Preview, PreviewRequest } from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { PREVIEW_ROUTES } from "../contract/preview-routes.ts";
import { isoSpan } from "../contract/time-range.ts";
import { followsRange, rowsOf, sourcesFor } from "./data.ts";
import { filterValues } from "./filters.ts";
import { configProblems, problemOf, requireKind } from "./kinds.ts";
import { openBoard } from "./store.ts";

async function verdictOn(
  workspace: Workspace,
  { type, config }: PreviewRequest,
  rows: Rows,
  isOnBoard: boolean,
): Promise<Pick<Preview, "error" | "problem">> {
  if (type === undefined || config === undefined) return {};
  const kind = await requireKind(workspace, type, isOnBoard);
  const [wrong] = configProblems(kind, config);
  if (wrong) return { error: [wrong.path, wrong.message].filter(Boolean).join(": ") };
  const problem = problemOf(kind, config, rows);
  return { error: problem?.message, problem };
}

/** The caller wrote the query, so it runs with their own rights, and takes any value for a filter. */
export async function previewOf(workspace: Workspace, body: PreviewRequest): Promise<Preview> {
  const { board_id, data, filters, time_range } = body;
  const board = board_id ? (await openBoard(workspace, board_id, "read")).head.document : undefined;
  const widgets = board?.nodes ?? [];
  const sources = sourcesFor(
    workspace,
    { ...filterValues(board?.filters ?? [], {}), ...filters },
    widgets.some((widget) => widget.data?.result_id === data.result_id),
    time_range ?? board?.meta.time_range,
  );
  const rows = await rowsOf(sources, data, BOARD_LIMITS.widgetRows);
  return {
    ...rows,
    ...(await verdictOn(
      workspace,
      body,
      rows,
      widgets.some(({ type }) => type === body.type),
    )),
    ...((await followsRange(sources, data)) && { time_range: isoSpan(sources.span) }),
  };
}

export const previewRoutes = implement(PREVIEW_ROUTES, {
  previewBoardWidget: (c) => previewOf(c.workspace, c.body),
});
