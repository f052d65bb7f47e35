import { z } from "zod";
import { Id, Label, limit, NodeId, pageOf } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import {
  Board,
  BoardData,
  BoardSummary,
  BoardYaml,
  DataRequest,
  NewBoard,
  NewWidget,
  PathEdits,
  Revision,
  Sharing,
  Verdict,
} from "./boards.ts";
import { WidgetKind } from "./widgets.ts";

const revision = z
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1)
  .describe("The revision that you last saw");

const skip_conflicts = z
  .boolean()
  .optional()
  .describe("Pass over the changes that a teammate's later one is in the way of, and take the next");

export const BoardParams = z.object({ board_id: Id });

export const BOARD_ROUTES = defineRoutes("Boards", {
  listBoards: {
    method: "GET",
    path: "/boards",
    summary: "List your boards and those shared with you",
    access: "viewer",
    query: z.object({ limit: limit(100), cursor: Id.optional() }),
    reply: pageOf(BoardSummary),
  },
  createBoard: {
    method: "POST",
    path: "/boards",
    summary: "Create or import a board",
    access: "member",
    body: NewBoard,
    reply: Board,
  },
  getBoard: {
    method: "GET",
    path: "/boards/{board_id}",
    summary: "Get a board. With `after`, it answers 204 while that is still its revision",
    access: "viewer",
    params: BoardParams,
    query: z.object({ after: z.coerce.number().optional() }),
    mayBeEmpty: true,
    reply: Board,
  },
  updateBoard: {
    method: "PATCH",
    path: "/boards/{board_id}",
    summary: "Rename a board, or share it with teammates",
    access: "member",
    params: BoardParams,
    body: z.object({ title: Label, sharing: Sharing }).partial(),
    reply: Board,
  },
  deleteBoard: {
    method: "DELETE",
    path: "/boards/{board_id}",
    summary: "Delete a board and its links",
    access: "member",
    params: BoardParams,
  },
  copyBoard: {
    method: "POST",
    path: "/boards/{board_id}/copy",
    summary: "Duplicate a board",
    access: "member",
    params: BoardParams,
    reply: Board,
  },
  exportBoard: {
    method: "GET",
    path: "/boards/{board_id}/export",
    summary: "Download a board's YAML",
    access: "viewer",
    params: BoardParams,
    produces: "application/yaml",
  },
  getBoardData: {
    method: "POST",
    path: "/boards/{board_id}/data",
    summary: "Fetch the widgets' data",
    access: "viewer",
    params: BoardParams,
    body: DataRequest,
    reply: BoardData,
  },
  listWidgetTypes: {
    method: "GET",
    path: "/widget-types",
    summary: "The widgets that you can put on a board",
    access: "viewer",
    query: z.object({ q: z.string().max(200).default("") }),
    reply: pageOf(WidgetKind),
  },
});

export const BOARD_EDIT_ROUTES = defineRoutes("Boards", {
  replaceBoard: {
    method: "PUT",
    path: "/boards/{board_id}",
    summary: "Replace a board's YAML",
    access: "member",
    params: BoardParams,
    body: z.object({ yaml: BoardYaml, revision }),
    reply: Board,
  },
  editBoard: {
    method: "POST",
    path: "/boards/{board_id}/edits",
    summary: "Edit by path. Later changes to other parts are kept",
    access: "member",
    params: BoardParams,
    body: z.object({ edits: PathEdits, revision }),
    reply: Board,
  },
  addBoardWidget: {
    method: "POST",
    path: "/boards/{board_id}/widgets",
    summary: "Add a widget in a free place",
    access: "member",
    params: BoardParams,
    body: NewWidget,
    reply: Board.extend({ widget_id: z.string() }),
  },
  removeBoardWidget: {
    method: "DELETE",
    path: "/boards/{board_id}/widgets/{widget_id}",
    summary: "Remove a widget and its edges",
    access: "member",
    params: BoardParams.extend({ widget_id: NodeId }),
    query: z.object({ revision: z.coerce.number().pipe(revision).optional() }),
    reply: Board,
  },
  undoBoardChange: {
    method: "POST",
    path: "/boards/{board_id}/undo",
    summary: "Undo your own last change, or go back to the revision `to`",
    access: "member",
    params: BoardParams,
    body: z.object({ revision, to: revision.optional(), skip_conflicts }),
    reply: Board,
  },
  redoBoardChange: {
    method: "POST",
    path: "/boards/{board_id}/redo",
    summary: "Make again the change that you last undid",
    access: "member",
    params: BoardParams,
    body: z.object({ revision, skip_conflicts }),
    reply: Board,
  },
  validateBoard: {
    method: "POST",
    path: "/boards/{board_id}/validate",
    summary: "Check YAML without saving it or, with none, all of the saved board",
    access: "member",
    params: BoardParams,
    body: z.object({ yaml: BoardYaml.optional() }),
    reply: Verdict,
  },
  listWidgetUpdates: {
    method: "GET",
    path: "/boards/{board_id}/updates",
    summary: "List the board's custom widgets of which you can use a newer version",
    access: "member",
    params: BoardParams,
    reply: pageOf(
      z.object({
        widget_id: z.string(),
        type: z.string(),
        newest: z.string().describe("Set the widget's `type` to this to update it"),
      }),
    ),
  },
  getWidgetType: {
    method: "GET",
    path: "/widget-types/{widget_type}",
    summary: "Get a widget type that you can use, with its code if it is a custom one",
    access: "member",
    params: z.object({ widget_type: z.string().max(120) }),
    query: z.object({ board_id: Id.optional().describe("A board whose own types may be read too") }),
    reply: WidgetKind.extend({ code: z.string().optional() }),
  },
  listBoardRevisions: {
    method: "GET",
    path: "/boards/{board_id}/revisions",
    summary: "List a board's revisions, newest first",
    access: "viewer",
    params: BoardParams,
    reply: pageOf(Revision),
  },
});

export const THREAD_BOARD_ROUTES = defineRoutes("Boards", {
  getThreadBoard: {
    method: "GET",
    path: "/threads/{thread_id}/board",
    summary: "The id of the board that a thread of yours works on",
    access: "viewer",
    params: z.object({ thread_id: Id }),
    reply: z.object({ board_id: z.string().nullable() }),
  },
  setThreadBoard: {
    method: "PUT",
    path: "/threads/{thread_id}/board",
    summary: "Choose a thread's board. With no id, it keeps its board or gets a new one",
    access: "member",
    params: z.object({ thread_id: Id }),
    body: z.object({ board_id: Id.optional() }),
    reply: Board,
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    board: typeof BOARD_ROUTES;
    boardEdit: typeof BOARD_EDIT_ROUTES;
    threadBoard: typeof THREAD_BOARD_ROUTES;
  }
}
