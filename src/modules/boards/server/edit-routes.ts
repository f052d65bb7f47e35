import { implement } from "../../../core/http/route.ts";
import { onePage } from "../../../shared/common.ts";
import { notFound } from "../../../shared/errors.ts";
import { BOARD_EDIT_ROUTES } from "../contract/board-routes.ts";
import { addWidget, editBoard, removalOf, replaceBoard, validateYaml } from "./edit.ts";
import { findKind } from "./kinds.ts";
import { boardView, openBoard, revisionsAfter } from "./store.ts";
import { restoreBoard, takeBack } from "./undo.ts";
import { customCode } from "./widgets/library.ts";
import { updatesFor } from "./widgets/updates.ts";

export const boardEditRoutes = implement(BOARD_EDIT_ROUTES, {
  replaceBoard: async (c) =>
    boardView(c.workspace, await replaceBoard(c.workspace, c.params.board_id, c.body.yaml, c.body.revision)),

  editBoard: async (c) =>
    boardView(
      c.workspace,
      await editBoard(c.workspace, c.params.board_id, { seen: c.body.revision }, () => c.body.edits),
    ),

  addBoardWidget: async (c) => {
    const { id, board } = await addWidget(c.workspace, c.params.board_id, {}, c.body);
    return { ...(await boardView(c.workspace, board)), widget_id: id };
  },

  removeBoardWidget: async (c) =>
    boardView(
      c.workspace,
      await editBoard(c.workspace, c.params.board_id, { seen: c.query.revision }, (document) =>
        removalOf(document, c.params.widget_id),
      ),
    ),

  undoBoardChange: async ({ workspace, params: { board_id }, body }) =>
    boardView(
      workspace,
      await (body.to === undefined
        ? takeBack(workspace, board_id, "undo", body)
        : restoreBoard(workspace, board_id, body.revision, body.to)),
    ),

  redoBoardChange: async (c) =>
    boardView(c.workspace, await takeBack(c.workspace, c.params.board_id, "redo", c.body)),

  validateBoard: async (c) => {
    const { yaml, document } = (await openBoard(c.workspace, c.params.board_id, "read")).head;
    return validateYaml(c.workspace, c.body.yaml ?? yaml, document, c.body.yaml === undefined);
  },

  listWidgetUpdates: async (c) => {
    const { head } = await openBoard(c.workspace, c.params.board_id, "read");
    return onePage(await updatesFor(c.workspace, head.document.nodes));
  },

  getWidgetType: async ({ workspace, params: { widget_type }, query: { board_id } }) => {
    const board = board_id ? await openBoard(workspace, board_id, "read") : undefined;
    const isOnBoard = board?.head.document.nodes.some(({ type }) => type === widget_type) ?? false;
    const kind = await findKind(workspace, widget_type, isOnBoard);
    if (!kind) throw notFound(`The widget type ${widget_type}`);
    if (kind.source === "builtin") return kind;
    return { ...kind, code: (await customCode(workspace, [kind.type]))[kind.type]?.code };
  },

  listBoardRevisions: async (c) => {
    const { row } = await openBoard(c.workspace, c.params.board_id, "read");
    const rows = await revisionsAfter(c.workspace, row.id, 0);
    return onePage(
      rows.map(({ run_id, created_at, pushed, ...rest }) => ({
        ...rest,
        by_agent: run_id !== null,
        created_at: created_at.toISOString(),
      })),
    );
  },
});
