import { implement } from "../../../core/http/route.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { PREVIEW_ROUTES } from "../contract/preview-routes.ts";
import { filterValues, rowsOf, sourcesFor } from "./data.ts";
import { openBoard } from "./store.ts";

export const previewRoutes = implement(PREVIEW_ROUTES, {
  previewBoardWidget: async ({ workspace, body: { board_id, data, filters } }) => {
    const board = board_id ? (await openBoard(workspace, board_id, "read")).head.document : undefined;
    const values = { ...filterValues(board?.filters ?? [], {}), ...filters };
    const isSaved = board?.nodes.some((widget) => widget.data?.result_id === data.result_id) ?? false;
    return rowsOf(sourcesFor(workspace, values, isSaved), data, BOARD_LIMITS.widgetRows);
  },
});
