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
import { closingNotes } from "../writes/closing.ts";
import type { Repository } from "../writes/records.ts";
import { inPath, type Predictor, type RepoWrite } from "../writes/repo-write.ts";
import { inDiff } from "./blobs.ts";
import { type Operation, operationsOf, pathOfFile, pathsOf, type Versions, versionsAfter } from "./commit.ts";
import { isPlaced, NotKnownYet, plannedVersions } from "./planned.ts";
import { commitRequest } from "./request.ts";
import { revertOf } from "./undo.ts";

const PATHS_CHARS = 100;

/** Stands in for a text that an earlier reply decides. */
const LATER = { text: "(not known yet)", edits: undefined, content: undefined };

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
  return {
    action: call.method === "DELETE" ? "delete" : call.method === "POST" ? "create" : "update",
    ...aboutCommit(call, move, []),
    ...((!isPlaced(call) || !pathOfFile(call)) && { name: `${pathOfFile(call)} in ${call.repo}`.trim() }),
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

function lineEndNotes(present: Versions, next: Versions): string[] {
  const inLf = (text: string): string => text.replaceAll("\r\n", "\n");
  return [...next].flatMap(([path, version]) => {
    const [was, is] = [present.get(path)?.text, version?.text];
    if (was === undefined || is === undefined || was === is || inLf(was) !== inLf(is)) return [];
    const how = is.length < was.length ? "from CRLF to LF" : "from LF to CRLF";
    return `Only the line ends of ${path} change, ${how}.`;
  });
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
  const isLater = call.method !== "DELETE" && call.pending.some((field) => field in LATER);
  let next: Versions;
  try {
    next = new Map(
      operations.flatMap((operation) => [...versionsAfter({ ...operation, ...(isLater && LATER) }, present)]),
    );
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.message, grounds) : error;
  }
  // The review adds the field that is to come, and compares a whole `text` with the present one.
  const after = isLater && only ? (before ?? {}) : await stateOf(next, only);
  if (!isLater && isEqual(before, after))
    throw new Refusal(`It would leave ${paths.join(", ")} unchanged.`, grounds);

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
    unchecked: [
      ...(isLater && before
        ? ["Its new text depends on an earlier reply. It is sent only if the file is still as it is now."]
        : []),
      ...(call.write.pending?.includes("branch")
        ? [`Its branch comes from an earlier reply, and is taken to be ${from}.`]
        : []),
      ...lineEndNotes(present, next),
      ...closingNotes(
        [Object(call.body).message],
        branch === default_branch ? "at once" : `once it is on ${default_branch}`,
      ),
    ],
    request: commitRequest(call, operations, present, next),
    isStale: ({ ok, text }) => !ok && text.includes("sha does not match"),
    observe,
    ...(branch === from ? revertOf(call, branch, present, next, only) : removal),
  };
}

/** A file that cannot be read now cannot be held to the review. A new one overwrites nothing, on any branch. */
function requireKnownFiles(call: RepoWrite): void {
  const grounds = { allowsForEarlier: true };
  if (call.pending.some((field) => ["files", "from_path"].includes(field)))
    throw new Refusal(
      'An earlier reply cannot be used in "files" or "from_path". Write those out, or give each file a step of its own.',
      grounds,
    );
  if (!isPlaced(call) && !(call.method === "POST" && pathOfFile(call)))
    throw new Refusal(
      "Its branch is not known until an earlier write answers, so the file cannot be checked. Write the branch's name out.",
      grounds,
    );
}

/** Makes, edits, replaces, moves or deletes a file, or several in one commit. */
export const commitFiles: Predictor = async (call) => {
  if (call.write.request.url.search)
    throw new Refusal('Gitea ignores params here. Name the branch in the body, as "branch".');
  requireKnownFiles(call);
  const operations = operationsOf(call);
  const repository = await requireRepository(call);
  const move = moveOf(call, repository.default_branch) as Move;
  if (!isPlaced(call)) return asSent(call, move);
  await requireWritable(call, repository, move);
  return predictCommit(call, repository, move, operations).catch((error: unknown) => {
    if (!(error instanceof NotKnownYet)) throw error;
    return asSent(call, move);
  });
};
