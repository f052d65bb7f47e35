import { z } from "zod";
import { type MemberContext, type Route, route } from "../../core/http/route.ts";
import { download } from "../../core/platform/streams.ts";
import {
  Board,
  BoardData,
  BoardSummary,
  BoardYaml,
  DataRequest,
  NewBoard,
  NewWidget,
  NodeId,
  PathEdits,
  Revision,
  Sharing,
  Verdict,
} from "../../shared/boards.ts";
import { Id, Label, limit, onePage, pageOf } from "../../shared/common.ts";
import { clip } from "../../shared/text.ts";
import { WidgetKind } from "../../shared/widgets.ts";
import { boardData, onBehalfOf } from "./data.ts";
import { addWidget, createBoard, editBoard, judge, removalOf, replaceBoard, restoreBoard } from "./edit.ts";
import type { BoardSpace, CustomWidgets } from "./kinds.ts";
import { BUILTIN_KINDS } from "./library.ts";
import {
  attachBoard,
  boardIdOfThread,
  boardView,
  deleteBoard,
  listBoards,
  openBoard,
  revisionsAfter,
  setSharing,
} from "./store.ts";
import { boardOfThread } from "./thread-board.ts";

const revision = z
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1)
  .describe("The revision that you last saw");

const path = "/boards/{board_id}";
export const BoardParams = z.object({ board_id: Id });

const reads = { path, params: BoardParams, access: "viewer" } as const;
const edits = { path, params: BoardParams, access: "member", reply: Board } as const;
const ofThread = { path: "/threads/{thread_id}/board", params: z.object({ thread_id: Id }) };

export function boardRoutes(custom: CustomWidgets): Route[] {
  const spaceOf = ({ workspace }: MemberContext): BoardSpace => ({ ...workspace, custom });
  const attach = async (c: MemberContext, threadId: string, boardId: string): Promise<void> => {
    await attachBoard(c.workspace, (await c.tenant.getThread(c.actor, threadId)).id, boardId, true);
  };
  return [
    route(
      {
        method: "get",
        path: "/boards",
        summary: "List your boards and those shared with you",
        access: "viewer",
        query: z.object({ limit: limit(100), cursor: Id.optional() }),
        reply: pageOf(BoardSummary),
      },
      (c) => listBoards(c.workspace, c.query),
    ),
    route(
      {
        method: "post",
        path: "/boards",
        summary: "Create or import a board",
        access: "member",
        body: NewBoard,
        reply: Board,
      },
      async (c) => {
        const { thread_id } = c.body;
        if (thread_id) await c.tenant.getThread(c.actor, thread_id);
        const board = await createBoard(spaceOf(c), c.body);
        if (thread_id) await attach(c, thread_id, board.row.id);
        return boardView(c.actor, board);
      },
    ),
    route(
      {
        ...reads,
        method: "get",
        summary: "Get a board. With `after`, it answers 204 while that is still its revision",
        query: z.object({ after: z.coerce.number().optional() }),
        reply: Board,
      },
      async (c) => {
        const board = await openBoard(c.workspace, c.params.board_id, "read");
        return board.row.revision === c.query.after
          ? new Response(null, { status: 204 })
          : boardView(c.actor, board);
      },
    ),
    route(
      {
        ...edits,
        method: "put",
        summary: "Replace a board's YAML",
        body: z.object({ yaml: BoardYaml, revision }),
      },
      async (c) =>
        boardView(c.actor, await replaceBoard(spaceOf(c), c.params.board_id, c.body.yaml, c.body.revision)),
    ),
    route(
      {
        ...edits,
        method: "patch",
        summary: "Rename a board, or share it with teammates",
        body: z.object({ title: Label, sharing: Sharing }).partial(),
      },
      async (c) => {
        const { title, sharing } = c.body;
        const { row } = await openBoard(c.workspace, c.params.board_id, sharing ? "own" : "edit");
        const board = title
          ? await editBoard(spaceOf(c), row.id, {}, () => [
              { path: "meta.title", action: "set", value: title },
            ])
          : await openBoard(c.workspace, row.id, "read");
        if (sharing) await setSharing(c.workspace, row.id, sharing);
        return boardView(c.actor, { ...board, row: { ...board.row, sharing: sharing ?? row.sharing } });
      },
    ),
    route(
      {
        path,
        params: BoardParams,
        access: "member",
        method: "delete",
        summary: "Delete a board and its links",
      },
      async (c) => {
        const { row } = await openBoard(c.workspace, c.params.board_id, "own");
        await deleteBoard(c.workspace, row.id);
      },
    ),
    route(
      {
        ...edits,
        method: "post",
        path: `${path}/edits`,
        summary: "Edit by path. Later changes to other parts are kept",
        body: z.object({ edits: PathEdits, revision }),
      },
      async (c) =>
        boardView(
          c.actor,
          await editBoard(spaceOf(c), c.params.board_id, { seen: c.body.revision }, () => c.body.edits),
        ),
    ),
    route(
      {
        ...edits,
        method: "post",
        path: `${path}/widgets`,
        summary: "Add a widget in a free place",
        body: NewWidget,
        reply: Board.extend({ widget_id: z.string() }),
      },
      async (c) => {
        const { id, board } = await addWidget(spaceOf(c), c.params.board_id, {}, c.body);
        return { ...boardView(c.actor, board), widget_id: id };
      },
    ),
    route(
      {
        ...edits,
        method: "delete",
        path: `${path}/widgets/{widget_id}`,
        summary: "Remove a widget and its edges",
        params: BoardParams.extend({ widget_id: NodeId }),
        query: z.object({ revision: z.coerce.number().pipe(revision).optional() }),
      },
      async (c) =>
        boardView(
          c.actor,
          await editBoard(spaceOf(c), c.params.board_id, { seen: c.query.revision }, (document) =>
            removalOf(document, c.params.widget_id),
          ),
        ),
    ),
    route(
      {
        ...edits,
        method: "post",
        path: `${path}/undo`,
        summary: "Undo the last change, or go back to the revision `to`",
        body: z.object({ revision, to: revision.optional() }),
      },
      async (c) =>
        boardView(c.actor, await restoreBoard(spaceOf(c), c.params.board_id, c.body.revision, c.body.to)),
    ),
    route({ ...edits, method: "post", path: `${path}/copy`, summary: "Duplicate a board" }, async (c) => {
      const { yaml, document } = (await openBoard(c.workspace, c.params.board_id, "read")).head;
      return boardView(
        c.actor,
        await createBoard(spaceOf(c), { yaml, title: `${clip(document.meta.title, 190)} (copy)` }, document),
      );
    }),
    route(
      {
        ...edits,
        method: "post",
        path: `${path}/validate`,
        summary: "Check YAML without saving it or, with none, all of the saved board",
        body: z.object({ yaml: BoardYaml.optional() }),
        reply: Verdict,
      },
      async (c) => {
        const { yaml, document } = (await openBoard(c.workspace, c.params.board_id, "read")).head;
        return judge(spaceOf(c), c.body.yaml ?? yaml, document, c.body.yaml === undefined);
      },
    ),
    route(
      {
        ...reads,
        method: "get",
        path: `${path}/revisions`,
        summary: "List a board's revisions, newest first",
        reply: pageOf(Revision),
      },
      async (c) => {
        const { row } = await openBoard(c.workspace, c.params.board_id, "read");
        const rows = await revisionsAfter(c.workspace, row.id, 0);
        return onePage(
          rows.map(({ run_id, created_at, ...rest }) => ({
            ...rest,
            by_agent: run_id !== null,
            created_at: created_at.toISOString(),
          })),
        );
      },
    ),
    route(
      {
        ...reads,
        method: "get",
        path: `${path}/export`,
        summary: "Download a board's YAML",
        produces: "application/yaml",
      },
      async (c) => {
        const { row, head } = await openBoard(c.workspace, c.params.board_id, "read");
        return download(
          `${row.title.replace(/[/\\]/g, "-")}.yaml`,
          "application/yaml; charset=utf-8",
          new Blob([head.yaml]).stream(),
        );
      },
    ),
    route(
      {
        ...reads,
        method: "post",
        path: `${path}/data`,
        summary: "Fetch the widgets' data",
        body: DataRequest,
        reply: BoardData,
      },
      async (c) => {
        const { row, head } = await openBoard(c.workspace, c.params.board_id, "read");
        return boardData(await onBehalfOf(spaceOf(c), row.user_id), head.document, c.body);
      },
    ),

    route(
      {
        ...ofThread,
        method: "get",
        summary: "The id of the board that a thread of yours works on",
        access: "viewer",
        reply: z.object({ board_id: z.string().nullable() }),
      },
      async (c) => ({
        board_id:
          (await boardIdOfThread(
            c.workspace,
            (
              await c.tenant.readableThread(c.actor, c.params.thread_id)
            ).id,
          )) ?? null,
      }),
    ),
    route(
      {
        ...ofThread,
        method: "put",
        summary: "Choose a thread's board. With no id, it keeps its board or gets a new one",
        access: "member",
        body: z.object({ board_id: Id.optional() }),
        reply: Board,
      },
      async (c) => {
        const { id, metadata } = await c.tenant.getThread(c.actor, c.params.thread_id);
        const boardId = await boardOfThread(
          spaceOf(c),
          id,
          c.body.board_id,
          Label.safeParse(metadata.title).data,
        );
        return boardView(c.actor, await openBoard(c.workspace, boardId, "read"));
      },
    ),
    route(
      {
        method: "get",
        path: "/widget-types",
        summary: "The widgets that you can put on a board",
        access: "viewer",
        query: z.object({ q: z.string().max(200).default("") }),
        reply: pageOf(WidgetKind),
      },
      async (c) => onePage([...BUILTIN_KINDS, ...(await custom.search(c.workspace, c.query.q))]),
    ),
  ];
}
