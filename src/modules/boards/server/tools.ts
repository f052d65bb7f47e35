import { z } from "zod";
import { defineTool, type Tool, type ToolContext } from "../../../core/engine/tool.ts";
import type { Prefetch } from "../../../core/engine/toolkit.ts";
import { newId } from "../../../core/platform/ids.ts";
import { type JsonObject, Label, NodeId } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { clip } from "../../../shared/text.ts";
import { follow, parsePath } from "../contract/board-path.ts";
import {
  type BoardDocument,
  ClientAction,
  NewWidget,
  type PathEdit,
  PathEdits,
  type Widget,
} from "../contract/boards.ts";
import { joinRows } from "../shared/points.ts";
import { addWidget, type Editor, editBoard, freeId, removalOf, validateYaml } from "./edit.ts";
import { requireKind, searchKinds } from "./kinds.ts";
import { previewOf } from "./preview.ts";
import { listBoards, type OpenBoard, openBoard } from "./store.ts";
import { boardOfThread } from "./thread-board.ts";

const BOARDS_LISTED = 50;
const ROWS_GLIMPSED = 5;
const CELL_CHARS = 80;

const otherBoard = z.string().max(100).optional().describe("Another board, from list_boards");

const stamp = ({ row }: OpenBoard): JsonObject => ({ board_id: row.id, revision: row.revision });

const ownBoardId = (context: ToolContext): Promise<string> =>
  boardOfThread(
    context,
    String(context.threadId),
    context.view.boardId,
    Label.safeParse(context.conversation.title()).data,
  );

const read = async (context: ToolContext, other?: string): Promise<OpenBoard> =>
  openBoard(context, other ?? (await ownBoardId(context)), "read");

/** Edits are checked for conflicts against the revision that the agent last read, or was briefed on, in this turn. */
async function asEditor(context: ToolContext): Promise<[boardId: string, Editor]> {
  const id = await ownBoardId(context);
  const { conversation } = context;
  const reads = conversation.turnResults().filter((result) => "value" in result || "rows" in result);
  const seen = [conversation.briefed("board"), ...reads].findLast((read) => read?.board_id === id)?.revision;
  return [id, { seen: seen as number | undefined, runId: context.runId, focus: context.view.focusWidgetId }];
}

const edit = async (
  context: ToolContext,
  plan: (document: BoardDocument) => PathEdit[],
): Promise<JsonObject> => stamp(await editBoard(context, ...(await asEditor(context)), plan));

/** A page acts on each action_id once, so a replayed stream repeats nothing. */
const actionFor = (action: ClientAction): JsonObject => ({ action_id: newId(), ...action });

/** What a widget shows now, so that an agent can describe it, or see that it is empty, with no further step. */
async function glimpseOf(
  context: ToolContext,
  { row }: OpenBoard,
  { type, data, config }: Widget,
): Promise<JsonObject | undefined> {
  // The widget is saved, so a source that fails now must not make the call look failed.
  const preview =
    data && (await previewOf(context, { board_id: row.id, data, filters: {} }).catch(() => undefined));
  if (!preview) return undefined;
  const { columns, rows, complete } = joinRows(type, config, preview);
  const first = rows
    .slice(0, ROWS_GLIMPSED)
    .map((row) => row.map((cell) => (typeof cell === "string" ? clip(cell, CELL_CHARS) : cell)));
  return {
    row_count: rows.length,
    ...(!complete && { complete }),
    columns,
    first,
    time_range: preview.time_range,
  };
}

export const boardTools: Tool[] = [
  defineTool({
    name: "read_yaml_path",
    description:
      "Read part of this thread's board, such as nodes or nodes[?id='sales'].config. An empty path gives all of it.",
    schema: z.object({ path: z.string().max(500).default(""), board_id: otherBoard }),
    effect: "read",
    async run({ path, board_id }, context) {
      const board = await read(context, board_id);
      const { focusWidgetId } = context.view;
      const selected =
        focusWidgetId && !board_id
          ? `The user has selected "${focusWidgetId}". It is what they mean, and only it may be edited.`
          : undefined;
      return {
        ...stamp(board),
        selected,
        value: follow(board.head.document, parsePath(path)).value ?? null,
      };
    },
  }),
  defineTool({
    name: "edit_yaml_path",
    description: "Make exact changes to the board. They are checked together, and saved all or not at all.",
    schema: z.object({ edits: PathEdits }),
    effect: "write",
    run: ({ edits }, context) => edit(context, () => edits),
  }),
  defineTool({
    name: "create_widget",
    description: "Check a widget on its real data, add it to the board in a free place, and open the board.",
    schema: NewWidget,
    effect: "write",
    async run(widget, context) {
      const { id, board } = await addWidget(context, ...(await asEditor(context)), widget);
      const added = board.head.document.nodes.find((node) => node.id === id) as Widget;
      return {
        id,
        config: added.config,
        valid: true,
        shows: await glimpseOf(context, board, added),
        ...stamp(board),
        client_action: actionFor({ action: "open_board", id: board.row.id }),
      };
    },
  }),
  defineTool({
    name: "list_widgets",
    description: "List the widgets that are on the board.",
    schema: z.object({ board_id: otherBoard }),
    effect: "read",
    async run({ board_id }, context) {
      const board = await read(context, board_id);
      const rows = board.head.document.nodes.map(({ id, type, title, data }) => [
        id,
        type,
        title ?? null,
        data?.sql ?? data?.service ?? Object.keys(data ?? {})[0] ?? null,
      ]);
      return { ...stamp(board), columns: ["id", "type", "title", "data"], rows, row_count: rows.length };
    },
  }),
  defineTool({
    name: "remove_widget",
    description: "Take a widget and its edges off the board. The user can undo it.",
    schema: z.object({ id: NodeId }),
    effect: "write",
    run: ({ id }, context) => edit(context, (document) => removalOf(document, id)),
  }),
  defineTool({
    name: "connect_widgets",
    description: "Draw an arrow from one widget to another.",
    schema: z.object({ source: NodeId, target: NodeId, label: z.string().max(200).optional() }),
    effect: "write",
    run: (edge, context) =>
      edit(context, ({ edges }) => [
        {
          path: "edges",
          action: "append",
          value: { id: freeId(`${edge.source}-${edge.target}`, edges), ...edge },
        },
      ]),
  }),
  defineTool({
    name: "validate_board",
    description: "Check the whole board, running every widget's query.",
    schema: z.object({}),
    effect: "read",
    async run(_args, context) {
      const { yaml, document } = (await read(context)).head;
      return validateYaml(context, yaml, document, true);
    },
  }),
  defineTool({
    name: "list_boards",
    description: "List the boards that the user can see, to read one for its data or design.",
    schema: z.object({}),
    effect: "read",
    async run(_args, context) {
      const rows = (await listBoards(context, { limit: BOARDS_LISTED })).items.map(
        ({ id, title, widgets }) => [id, title, widgets],
      );
      return { columns: ["board_id", "title", "widgets"], rows, row_count: rows.length };
    },
  }),
  defineTool({
    name: "list_widget_types",
    description:
      "List the library: built-in widgets, the user's own and the marketplace's. With a type, give its config schema and an example.",
    schema: z.object({
      type: z.string().max(120).optional(),
      query: z.string().max(200).default("").describe("Words to search the custom widgets by"),
    }),
    effect: "read",
    async run({ type, query }, context) {
      if (type) return requireKind(context, type, false);
      const rows = (await searchKinds(context, query)).map((kind) => [
        kind.type,
        kind.source,
        kind.description,
      ]);
      return { columns: ["type", "source", "description"], rows, row_count: rows.length };
    },
  }),
  defineTool({
    name: "emit_client_action",
    description:
      "Ask the user's browser to open the board, a document or the widget editor, to show a toast, or to refresh the board's data.",
    schema: ClientAction,
    effect: "read",
    async run(given, context) {
      const { action, message } = given;
      const id = action === "open_board" ? (await read(context, given.id)).row.id : given.id;
      const missing =
        action === "show_toast" ? !message && "message" : action.startsWith("open_") && !id && "id";
      if (missing) throw new ApiError("invalid_request", `${action} needs ${missing}.`);
      return actionFor({ action, id, message });
    },
  }),
];

/** Every agent of a run is shown the widget that the user has selected. */
export const prefetch: Prefetch = (_content, { focusWidgetId }) =>
  focusWidgetId ? [{ name: "read_yaml_path", args: { path: `nodes[?id='${focusWidgetId}']` } }] : [];
