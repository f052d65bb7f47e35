import { delay, isPlainObject } from "es-toolkit";
import { storableText } from "../../../core/platform/database.ts";
import { withinDepth } from "../../../core/platform/json.ts";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { BoardDocument, NewWidget, PathEdit, Problem, Verdict } from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { changedOnPurpose, changedParts, isWithin, overlap, shiftsItems } from "./changes.ts";
import { rowsOf, sourcesFor } from "./data.ts";
import { filterValues } from "./filters.ts";
import { columnOptions, requireKind, withColumnsChosen } from "./kinds.ts";
import { freePlace, roomFor } from "./layout.ts";
import {
  addRevision,
  type Content,
  insertBoard,
  type OpenBoard,
  openBoard,
  revisionsAfter,
} from "./store.ts";
import { checkBoard, placements } from "./validate.ts";

const MAX_TRIES = 20;
const PROBLEMS_SHOWN = 5;

const EMPTY_BOARD = "version: 1\nmeta:\n  title: Untitled board\nnodes: []\nedges: []\n";

type Drafted = (Content & { problems?: undefined }) | { problems: Problem[] };

interface Checking {
  /** Asks again for the data of the widgets that have not changed. */
  isThorough?: boolean;
  /** The board whose widgets need no new check, if that is not `before`. */
  known?: BoardDocument;
}

/** Applies edits to a board's text, places new widgets, makes room, and checks the result. It stores nothing. */
export async function draft(
  workspace: Workspace,
  text: string,
  edits: PathEdit[],
  before: BoardDocument | undefined,
  { isThorough, known = before }: Checking = {},
): Promise<Drafted> {
  const run = (yaml: string, changes: PathEdit[]) =>
    inSandbox(workspace, "this board", () => workspace.sandbox.editYaml(yaml, changes));
  let outcome = await run(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"), edits);
  const placed = outcome.status === "read" ? placements(outcome.value) : [];
  if (outcome.status === "read" && placed.length > 0) outcome = await run(outcome.yaml, placed);
  const room = roomFor(outcome.status === "read" && outcome.value, before?.nodes ?? []);
  if (outcome.status === "read" && room.edits.length > 0) outcome = await run(outcome.yaml, room.edits);
  if (outcome.status === "refused") return { problems: [outcome.problem] };

  const { yaml, value } = outcome;
  const whole = (message: string): Drafted => ({ problems: [{ path: "", message }] });
  if (!isPlainObject(value))
    return whole("This is not a board, which starts with the lines `version: 1` and `meta:`.");
  if (yaml.length > BOARD_LIMITS.boardChars || JSON.stringify(value).length > 2 * BOARD_LIMITS.boardChars)
    return whole(
      `A board may have ${BOARD_LIMITS.boardChars} characters at most. Keep rows in a table or a handle.`,
    );
  if (storableText(yaml) !== yaml || !withinDepth(value))
    return whole("A board cannot hold a NUL character or half a surrogate pair, or nest so deeply.");
  const { document, problems } = await checkBoard(workspace, value, known, isThorough);
  if (document) return { yaml, document, pushed: room.pushed };
  // Line numbers are given only without edits, because the caller does not have the edited text.
  const lines =
    edits.length > 0
      ? []
      : await inSandbox(workspace, "this board", () =>
          workspace.sandbox.linesOf(
            text,
            problems.map(({ path }) => path),
          ),
        );
  return { problems: problems.map((problem, at) => ({ ...problem, line: lines[at] })) };
}

function requireValid(drafted: Drafted): Content {
  if (!drafted.problems) return drafted;
  const shown = drafted.problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message, line }) => [line && `line ${line}`, path, message].filter(Boolean).join(": "));
  throw new ApiError("invalid_request", `Nothing was saved. ${shown.join("\n")}`);
}

export async function validateYaml(
  workspace: Workspace,
  yaml: string,
  before: BoardDocument,
  isThorough: boolean,
): Promise<Verdict> {
  const { problems = [] } = await draft(workspace, yaml, [], before, { isThorough });
  return { valid: problems.length === 0, problems };
}

/** `like` is a board that the actor can see, whose handles and custom widgets may be used. */
export async function createBoard(
  workspace: Workspace,
  { title, yaml = EMPTY_BOARD }: { title?: string; yaml?: string },
  like?: BoardDocument,
  fields?: Parameters<typeof insertBoard>[2],
): Promise<OpenBoard> {
  const edits: PathEdit[] = title ? [{ path: "meta.title", action: "set", value: title }] : [];
  return insertBoard(workspace, requireValid(await draft(workspace, yaml, edits, like)), fields);
}

export const stale = ({ row }: OpenBoard, what = "The board"): ApiError =>
  new ApiError(
    "conflict",
    `${what} has changed since you read it, and is now at revision ${row.revision}. Nothing was saved. Read it again.`,
    { reason: "changed_meanwhile" },
  );

export async function openAt(workspace: Workspace, id: string, revision: number): Promise<OpenBoard> {
  const board = await openBoard(workspace, id, "edit");
  if (board.row.revision !== revision) throw stale(board);
  return board;
}

export async function storeOrConflict(
  workspace: Workspace,
  board: OpenBoard,
  content: Content,
  more: Parameters<typeof addRevision>[3] = {},
): Promise<OpenBoard> {
  const saved = await addRevision(workspace, board, content, more);
  if (saved) return saved;
  throw stale(await openBoard(workspace, board.row.id, "read"));
}

export async function replaceBoard(
  workspace: Workspace,
  id: string,
  yaml: string,
  revision: number,
): Promise<OpenBoard> {
  const board = await openAt(workspace, id, revision);
  return yaml === board.head.yaml
    ? board
    : storeOrConflict(workspace, board, requireValid(await draft(workspace, yaml, [], board.head.document)));
}

export interface Editor {
  /** The revision that the editor last saw. Others' later changes are kept if they are to other parts. */
  seen?: number;
  runId?: string;
  /** The only widget that may change. */
  focus?: string;
}

async function requireNoClash(
  workspace: Workspace,
  board: OpenBoard,
  edits: PathEdit[],
  ours: string[],
  { seen, runId }: Editor,
): Promise<void> {
  if (seen === undefined || seen === board.row.revision) return;
  const later = await revisionsAfter(workspace, board.row.id, seen);
  if (later.length !== board.row.revision - seen) throw stale(board);
  const theirs = later.filter(({ run_id }) => !runId || run_id !== runId).flatMap(changedOnPurpose);
  const [clash] = overlap(ours, theirs);
  if (clash) throw stale(board, clash.replaceAll("/", "."));
  if (theirs.some(shiftsItems) && edits.some(({ path }) => /^\W*\w+\[\s*-?\d/.test(path))) throw stale(board);
}

/** Applies edits by path, atomically. `plan` is called again if a concurrent edit is saved first. */
export async function editBoard(
  workspace: Workspace,
  id: string,
  editor: Editor,
  plan: (document: BoardDocument) => PathEdit[],
): Promise<OpenBoard> {
  for (let tries = 1; ; tries++) {
    const board = await openBoard(workspace, id, "edit");
    const { yaml, document } = board.head;
    const edits = plan(document);
    const content = requireValid(await draft(workspace, yaml, edits, document));
    const ours = changedOnPurpose({ ...content, changed: changedParts(document, content.document) });
    // Removing the selected widget may also remove its edges.
    const isGone = !content.document.nodes.some((node) => node.id === editor.focus);
    const inFocus = [
      `nodes/${editor.focus}`,
      ...document.edges
        .filter(({ source, target }) => isGone && [source, target].includes(String(editor.focus)))
        .map((edge) => `edges/${edge.id}`),
    ];
    if (editor.focus && ours.some((part) => !inFocus.some((whole) => isWithin(part, whole)))) {
      throw new ApiError(
        "forbidden",
        `The widget "${editor.focus}" is selected, so nothing else may be changed. Ask the user to clear the selection.`,
      );
    }
    await requireNoClash(workspace, board, edits, ours, editor);
    if (content.yaml === yaml) return board;
    const saved = await addRevision(workspace, board, content, { run_id: editor.runId });
    if (saved) return saved;
    if (tries === MAX_TRIES) throw stale(board);
    await delay(Math.random() * 10 * tries);
  }
}

export function freeId(wanted: string, taken: { id: string }[]): string {
  const stem =
    wanted
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-/, "")
      .slice(0, 40)
      .toWellFormed()
      .replace(/[-\ufffd]+$/, "") || "widget";
  let id = stem;
  for (let n = 2; taken.some((item) => item.id === id); n++) id = `${stem}-${n}`;
  return id;
}

export async function addWidget(
  workspace: Workspace,
  boardId: string,
  editor: Editor,
  given: NewWidget,
): Promise<{ id: string; board: OpenBoard }> {
  const { title, data } = given;
  const { document } = (await openBoard(workspace, boardId, "edit")).head;
  const kind = await requireKind(
    workspace,
    given.type,
    document.nodes.some(({ type }) => type === given.type),
  );
  const sources = sourcesFor(workspace, filterValues(document.filters, {}), false, document.meta.time_range);
  const needsColumns =
    data &&
    columnOptions(kind).some(({ option, isRequired }) => isRequired && given.config?.[option] === undefined);
  const config = needsColumns
    ? withColumnsChosen(kind, given.config ?? {}, await rowsOf(sources, data, BOARD_LIMITS.widgetRows))
    : (given.config ?? {});

  let id = "";
  const board = await editBoard(workspace, boardId, editor, ({ nodes }) => {
    id = given.id ?? freeId(title ?? kind.name, nodes);
    const size = given.size ?? kind.size;
    const value = JSON.parse(
      JSON.stringify({ id, type: kind.type, title, position: freePlace(nodes, size), size, data, config }),
    );
    return [{ path: "nodes", action: "append", value }];
  });
  return { id, board };
}

export const removalOf = ({ edges }: BoardDocument, id: string): PathEdit[] => [
  ...edges
    .filter(({ source, target }) => source === id || target === id)
    .map((edge): PathEdit => ({ path: `edges[?id='${edge.id}']`, action: "delete" })),
  { path: `nodes[?id='${id}']`, action: "delete" },
];
