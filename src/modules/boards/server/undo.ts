import { union } from "es-toolkit";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, notFound } from "../../../shared/errors.ts";
import { changedOnPurpose } from "./changes.ts";
import { draft, openAt, stale, storeOrConflict } from "./edit.ts";
import { type Stacks, stacksOf } from "./history.ts";
import { type Content, findRevision, type OpenBoard, openBoard, revisionsAfter } from "./store.ts";

type Steps = Awaited<ReturnType<typeof revisionsAfter>>;

/** Brings back an earlier revision as a new one, whoever has changed the board since. */
export async function restoreBoard(
  workspace: Workspace,
  id: string,
  revision: number,
  to: number,
): Promise<OpenBoard> {
  const board = await openAt(workspace, id, revision);
  const earlier = await findRevision(workspace, id, to);
  if (!earlier) throw notFound(`Revision ${to}`);
  return storeOrConflict(workspace, board, { yaml: earlier.yaml, document: earlier.document });
}

/** The board without the change that one revision made, or why that cannot be had. */
async function without(
  workspace: Workspace,
  board: OpenBoard,
  revision: number,
  steps: Steps,
): Promise<Content | { obstacle: string }> {
  const { row, head } = board;
  const [before, after] = await Promise.all(
    [revision - 1, revision].map((each) => findRevision(workspace, row.id, each)),
  );
  if (!before || !after) throw stale(board);
  if (head.yaml === after.yaml) return { yaml: before.yaml, document: before.document, pushed: after.pushed };

  const later = steps.filter((step) => step.revision > revision);
  const byOthers = later.filter(({ user_id }) => user_id !== after.user_id).flatMap(changedOnPurpose);
  const pushedSince = later
    .flatMap(({ pushed }) => pushed)
    .filter((id) => !byOthers.includes(`nodes/${id}/position`));
  const outcome = await inSandbox(workspace, "this board", () =>
    workspace.sandbox.revertYaml({
      before: before.yaml,
      after: after.yaml,
      now: head.yaml,
      pushed: after.pushed,
      pushedSince,
    }),
  );
  if (outcome.status === "refused")
    return { obstacle: `Someone else has since changed ${outcome.problem.path}.` };
  // A widget that comes back as it was needs no new check, even if its table has gone or its handle is a teammate's.
  const known = { ...head.document, nodes: [...head.document.nodes, ...before.document.nodes] };
  const drafted = await draft(workspace, outcome.yaml, [], head.document, { known });
  if (drafted.problems) return { obstacle: `A later change depends on it. ${drafted.problems[0]?.message}` };
  return { ...drafted, pushed: union(after.pushed, drafted.pushed ?? []) };
}

/** Takes back the user's own last change, or their last undo, and keeps what others have done since. */
export async function takeBack(
  workspace: Workspace,
  id: string,
  action: keyof Stacks,
  { revision: seen, skip_conflicts }: { revision: number; skip_conflicts?: boolean },
): Promise<OpenBoard> {
  const { userId } = workspace.actor;
  const board = await openBoard(workspace, id, "edit");
  const steps = await revisionsAfter(workspace, id, 0);
  // The user need not have seen teammates' revisions. But if they missed one of their own, this may be a repeat.
  const hasMissedOwn = steps.some(({ revision, user_id }) => revision > seen && user_id === userId);
  if (hasMissedOwn || seen > board.row.revision) throw stale(board);

  let refusal: ApiError | undefined;
  for (const revision of stacksOf(steps, userId)[action]) {
    const content = await without(workspace, board, revision, steps);
    const mark = action === "undo" ? { undoes: revision } : { redoes: revision };
    if (!("obstacle" in content)) return storeOrConflict(workspace, board, content, mark);
    refusal ??= new ApiError("conflict", `Nothing was changed. ${content.obstacle}`, {
      reason: "changed_by_teammate",
    });
    if (!skip_conflicts) break;
  }
  throw refusal ?? new ApiError("conflict", `You have nothing to ${action}.`);
}
