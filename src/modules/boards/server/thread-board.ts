import type { Workspace } from "../../../core/platform/workspace.ts";
import { createBoard } from "./edit.ts";
import { attachBoard, boardIdOfThread, deleteBoard, openBoard } from "./store.ts";

/** A thread that began with a command is titled by it. Only a request to viz says what the board is about. */
function plainTitle(title: string | undefined): string | undefined {
  const words = title?.replace(/^\/(chart|widget)\s+/i, "");
  return words?.startsWith("/") ? undefined : words;
}

/** The board that a thread works on: the one named, which it then keeps, or its own, made now if need be. */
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
  // Two calls of one step can both get this far.
  const winner = await attachBoard(workspace, threadId, row.id, false);
  if (winner !== row.id) await deleteBoard(workspace, row.id);
  return winner;
}
