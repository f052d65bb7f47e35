import { pull } from "es-toolkit";

/** What undo needs to know of a revision. */
export interface Step {
  revision: number;
  user_id: string;
  undoes: number | null;
  redoes: number | null;
}

/** The revisions that a user's undo and redo would take back, the next one first. */
export type Stacks = Record<"undo" | "redo", number[]>;

/** Replays a board's kept revisions, given newest first. */
export function stacksOf(steps: Step[], userId: string): Stacks {
  const stacks: Stacks = { undo: [], redo: [] };
  // The oldest cannot be taken back, since what came before it is not kept.
  for (const { revision, user_id, undoes, redoes } of steps.toReversed().slice(1)) {
    // Before undo was personal, it could take back anyone's change.
    if (undoes !== null) pull(stacks.undo, [undoes]);
    if (user_id !== userId) continue;
    if (undoes !== null) stacks.redo.unshift(revision);
    else {
      stacks.undo.unshift(revision);
      stacks.redo = stacks.redo.filter((undo) => redoes !== null && undo !== redoes);
    }
  }
  return stacks;
}
