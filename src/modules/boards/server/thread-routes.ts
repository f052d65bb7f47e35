import { implement } from "../../../core/http/route.ts";
import { Label } from "../../../shared/common.ts";
import { THREAD_BOARD_ROUTES } from "../contract/board-routes.ts";
import { boardIdOfThread, boardView, openBoard } from "./store.ts";
import { boardOfThread } from "./thread-board.ts";

export const threadBoardRoutes = implement(THREAD_BOARD_ROUTES, {
  getThreadBoard: async (c) => ({
    board_id:
      (await boardIdOfThread(c.workspace, (await c.tenant.readableThread(c.actor, c.params.thread_id)).id)) ??
      null,
  }),

  setThreadBoard: async (c) => {
    const { id, metadata } = await c.tenant.getThread(c.actor, c.params.thread_id);
    const boardId = await boardOfThread(
      c.workspace,
      id,
      c.body.board_id,
      Label.safeParse(metadata.title).data,
    );
    return boardView(c.workspace, await openBoard(c.workspace, boardId, "read"));
  },
});
