import { implement } from "../../../core/http/route.ts";
import { download } from "../../../core/platform/streams.ts";
import { onePage } from "../../../shared/common.ts";
import { clip } from "../../../shared/text.ts";
import { BOARD_ROUTES } from "../contract/board-routes.ts";
import { boardData, onBehalfOf } from "./board-data.ts";
import { createBoard, editBoard } from "./edit.ts";
import { searchKinds } from "./kinds.ts";
import { attachBoard, boardView, deleteBoard, listBoards, openBoard, setSharing } from "./store.ts";

export const boardRoutes = implement(BOARD_ROUTES, {
  listBoards: (c) => listBoards(c.workspace, c.query),

  createBoard: async (c) => {
    const { thread_id } = c.body;
    const thread = thread_id && (await c.tenant.getThread(c.actor, thread_id));
    const board = await createBoard(c.workspace, c.body);
    if (thread) await attachBoard(c.workspace, thread.id, board.row.id, true);
    return boardView(c.workspace, board);
  },

  getBoard: async (c) => {
    const board = await openBoard(c.workspace, c.params.board_id, "read");
    return board.row.revision === c.query.after
      ? new Response(null, { status: 204 })
      : boardView(c.workspace, board);
  },

  updateBoard: async (c) => {
    const { title, sharing } = c.body;
    const { row } = await openBoard(c.workspace, c.params.board_id, sharing ? "own" : "edit");
    const board = title
      ? await editBoard(c.workspace, row.id, {}, () => [{ path: "meta.title", action: "set", value: title }])
      : await openBoard(c.workspace, row.id, "read");
    if (sharing) await setSharing(c.workspace, row.id, sharing);
    return boardView(c.workspace, { ...board, row: { ...board.row, sharing: sharing ?? row.sharing } });
  },

  deleteBoard: async (c) => {
    const { row } = await openBoard(c.workspace, c.params.board_id, "own");
    await deleteBoard(c.workspace, row.id);
  },

  copyBoard: async (c) => {
    const { yaml, document } = (await openBoard(c.workspace, c.params.board_id, "read")).head;
    return boardView(
      c.workspace,
      await createBoard(c.workspace, { yaml, title: `${clip(document.meta.title, 190)} (copy)` }, document),
    );
  },

  exportBoard: async (c) => {
    const { row, head } = await openBoard(c.workspace, c.params.board_id, "read");
    return download(
      `${row.title.replace(/[/\\]/g, "-")}.yaml`,
      "application/yaml; charset=utf-8",
      new Blob([head.yaml]).stream(),
    );
  },

  getBoardData: async (c) => {
    const { row, head } = await openBoard(c.workspace, c.params.board_id, "read");
    const workspace = await onBehalfOf(c.workspace, row.user_id);
    return boardData({ env: c.env, workspace, boardId: row.id, board: head.document }, c.body);
  },

  listWidgetTypes: async (c) => onePage(await searchKinds(c.workspace, c.query.q)),
});
