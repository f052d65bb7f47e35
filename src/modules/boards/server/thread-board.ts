import type { Workspace } from "../../../core/platform/workspace.ts";
import { createBoard } from "./edit.ts";
import { attachBoard, boardIdOfThread, deleteBoard, openBoard } from "./store.ts";

/** A board's title from its thread's. A title that is a slash command is used only for `/chart` and `/widget`. */
function plainTitle(title: string | undefined): string | undefined {
  const words = title?.replace(/^\/(chart|widget)\s+/i, "");
  return words?.startsWith("/") ? undefined : words;
}

/**
 * The id of a thread's board. `named` is attached if given. Otherwise it is the current board, which is created if
 * needed.
 */
export async function boardOfThread(
  workspace: Workspace,
  threadId: string,
  named: string | undefined,
  title: string | undefined,
): Promise<string> {
  if (named)
    return attachBoard(workspace, threadId, (await openBoard(workspace, named, "read")).row.id, true);
  const known = await boardIdOfThread(workspace, threadId);
  if (known) return known;
  const { row } = await createBoard(workspace, { title: plainTitle(title) });
  // Two parallel tool calls can both create a board. The one that is not attached is deleted.
  const winner = await attachBoard(workspace, threadId, row.id, false);
  if (winner !== row.id) await deleteBoard(workspace, row.id);
  return winner;
}
