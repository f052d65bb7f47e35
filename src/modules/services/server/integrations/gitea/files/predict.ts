import { isEqual } from "es-toolkit";
import type { JsonObject } from "../../../../../../shared/common.ts";
import { clip, plural } from "../../../../../../shared/text.ts";
import { type Observed, type Prediction, Refusal } from "../../../predicting/prediction.ts";
import {
  findBranch,
  type Move,
  moveOf,
  pathOfBranch,
  requireBranchAfter,
  requireFreeName,
  requireRepository,
  statesOfRemoval,
} from "../writes/branch-history.ts";
import type { Repository } from "../writes/records.ts";
import { inPath, type Predictor, type RepoWrite } from "../writes/repo-write.ts";
import { inDiff } from "./blobs.ts";
import { type Operation, operationsOf, pathOfFile, pathsOf, type Versions, versionsAfter } from "./commit.ts";
import { isUndecided, NotKnownYet, plannedVersions } from "./planned.ts";
import { commitRequest } from "./request.ts";
import { revertOf } from "./undo.ts";

const PATHS_CHARS = 100;

/** One file's text is the field `text`. Of several, each has its path as a field. */
async function stateOf(versions: Versions, only: string | undefined): Promise<JsonObject | undefined> {
  const texts = [];
  for (const [path, version] of versions)
    if (version) texts.push([only ? "text" : path, await inDiff(version)]);
  return only && texts.length === 0 ? undefined : Object.fromEntries(texts);
}

function aboutCommit(call: RepoWrite, { branch, from }: Move, paths: string[]) {
  const file = pathOfFile(call);
  const place = branch === from ? branch : `a new branch ${branch} from ${from}`;
  const what = file || `of ${plural(paths.length, "file")} (${clip(paths.join(", "), PATHS_CHARS)})`;
  return {
    kind: file ? "file" : "commit",
    name: `${what} in ${call.repo}, on ${place}`,
    resource: `${pathOfBranch(call, branch)}/contents/${inPath(file)}`,
    names: branch === from ? [] : [branch],
  };
}

/** All that can be said of a commit until an earlier write of the plan has answered. */
function asSent(call: RepoWrite, move: Move): Prediction {
  const isPlaced = !call.pending.some((field) => field.endsWith("branch"));
  return {
    action: call.method === "DELETE" ? "delete" : call.method === "POST" ? "create" : "update",
    ...aboutCommit(call, move, []),
    ...((!isPlaced || !pathOfFile(call)) && { name: `${pathOfFile(call)} in ${call.repo}`.trim() }),
    before: undefined,
    after: call.body,
    unchecked: ["Its text depends on an earlier reply, so the diff shows the request and not the file."],
    observe: async () => undefined,
    canUndo: null,
  };
}

async function requireWritable(
  call: RepoWrite,
  repository: Repository,
  { branch, from }: Move,
): Promise<void> {
  if (repository.archived) throw new Refusal(`${call.repo} is archived.`);
  if (repository.empty && branch === from) return;
  const start = await requireBranchAfter(call, from);
  if (branch !== from) await requireFreeName(call, branch, 'To commit to it, name it in "branch".');
  else if (start !== "planned" && start.protected && !start.user_can_push)
    throw new Refusal(`${branch} is protected. Give "new_branch", and open a pull request.`);
}

async function predictCommit(
  call: RepoWrite,
  { default_branch }: Repository,
  move: Move,
  operations: Operation[],
): Promise<Prediction> {
  const { branch, from } = move;
  const paths = operations.flatMap(pathsOf);
  const only = paths.length === 1 ? pathOfFile(call) || undefined : undefined;
  const present = await plannedVersions(call, default_branch, from, paths);
  const before = await stateOf(present, only);
  const grounds = { before: branch === from ? before : undefined, allowsForEarlier: true };
  let next: Versions;
  try {
    next = new Map(operations.flatMap((operation) => [...versionsAfter(operation, present)]));
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.message, grounds) : error;
  }
  const after = await stateOf(next, only);
  if (isEqual(before, after)) throw new Refusal(`It would leave ${paths.join(", ")} unchanged.`, grounds);

  async function observe(): Promise<Observed | undefined> {
    const now = await plannedVersions(call, default_branch, branch, paths);
    const state = await stateOf(now, only);
    if (branch === from) return { state };
    const made = await findBranch(call, branch);
    return made && { state, inverseStates: await statesOfRemoval(call, made.commit.id) };
  }
  const removal: Pick<Prediction, "canUndo" | "undoNote" | "invert"> = {
    canUndo: true,
    undoNote: `An undo deletes the branch ${branch}.`,
    invert: ({ inverseStates }) => inverseStates && { method: "DELETE", path: pathOfBranch(call, branch) },
  };
  return {
    action: before === undefined ? "create" : after === undefined ? "delete" : "update",
    ...aboutCommit(call, move, paths),
    before,
    after,
    allowsForEarlier: true,
    request: commitRequest(call, operations, present, next),
    isStale: ({ ok, text }) => !ok && text.includes("sha does not match"),
    observe,
    ...(branch === from ? revertOf(call, branch, present, next, only) : removal),
  };
}

/** Makes, edits, replaces, moves or deletes a file, or several in one commit. */
export const commitFiles: Predictor = async (call) => {
  if (call.write.request.url.search)
    throw new Refusal('Gitea ignores params here. Name the branch in the body, as "branch".');
  const operations = call.pending.includes("files") ? [] : operationsOf(call);
  const repository = await requireRepository(call);
  const move = moveOf(call, repository.default_branch) as Move;
  if (isUndecided(call)) return asSent(call, move);
  await requireWritable(call, repository, move);
  return predictCommit(call, repository, move, operations).catch((error: unknown) => {
    if (!(error instanceof NotKnownYet)) throw error;
    return asSent(call, move);
  });
};
