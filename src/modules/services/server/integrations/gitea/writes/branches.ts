import { z } from "zod";
import { Missing, Refusal } from "../../../predicting/prediction.ts";
import { bodyOf } from "./body.ts";
import {
  branchAfter,
  filesDigest,
  findBranch,
  moveOf,
  pathOfBranch,
  requireFreeName,
  requireRepository,
  statesOfRemoval,
} from "./branch-history.ts";
import type { Branch } from "./records.ts";
import { findIn, inPath, type Predictor, pathIn, type RepoWrite, requireIn } from "./repo-write.ts";
import { deleting, readBack } from "./states.ts";

const NewBranch = z.object({
  new_branch_name: z.string().max(100),
  old_ref_name: z.string().optional(),
  old_branch_name: z.string().optional(),
});

async function commitAt(call: RepoWrite, ref: string): Promise<string | undefined> {
  const brief = "stat=false&files=false&verification=false";
  return (await findIn<{ sha: string }>(call, `git/commits/${encodeURIComponent(ref)}?${brief}`))?.sha;
}

export const createBranch: Predictor = async (call) => {
  const { new_branch_name: name, old_ref_name, old_branch_name } = bodyOf(call, NewBranch);
  const { default_branch } = await requireRepository(call);
  const from = old_ref_name || old_branch_name || default_branch;
  const start = await commitAt(call, from);
  if (!start && !(await branchAfter(call, from))) throw new Missing(`${from} in ${call.repo}`);
  const stateOf = ({ commit }: Branch) => ({ name, from: commit.id === start ? from : commit.id });
  await requireFreeName(call, name).catch(async (error: unknown) => {
    const present = error instanceof Refusal && (await findBranch(call, name));
    throw present ? new Refusal(error.message, { ...error.grounds, before: stateOf(present) }) : error;
  });
  const path = pathOfBranch(call, name);
  return {
    action: "create",
    kind: "branch",
    name: `${name} of ${call.repo}`,
    resource: path,
    names: [name],
    before: undefined,
    after: { name, from },
    async observe() {
      const seen = await readBack(call, `branches/${inPath(name)}`, stateOf);
      const made = seen?.whole as Branch | undefined;
      return seen && { ...seen, inverseStates: made && (await statesOfRemoval(call, made.commit.id)) };
    },
    canUndo: true,
    invert: ({ inverseStates }) => inverseStates && { method: "DELETE", path },
  };
};

export const deleteBranch: Predictor = async (call, name) => {
  const rest = `branches/${inPath(name)}`;
  const { default_branch } = await requireRepository(call);
  const branch = await requireIn<Branch>(call, rest, `The branch ${name} of ${call.repo}`);
  if (name === default_branch || branch.protected)
    throw new Refusal(
      `${name} is ${branch.protected ? "protected" : "the default branch"}, and cannot be deleted.`,
    );
  const commit = branch.commit.id;
  const willMove = call.earlier.some((each) => moveOf(each, default_branch)?.branch === name);
  return {
    ...deleting(call, rest, branch, (each) => (willMove ? { name } : { name, commit: each.commit.id })),
    kind: "branch",
    name: `${name} of ${call.repo}`,
    resource: pathOfBranch(call, name),
    names: [name],
    whole: { ...branch, files: await filesDigest(call, commit) },
    unchecked: ["Gitea closes any pull request that is still open from this branch."],
    canUndo: true,
    undoNote: "An undo makes it again at the same commit, and reopens no pull request.",
    invert: () => ({
      method: "POST",
      path: pathIn(call, "branches"),
      body: { new_branch_name: name, old_ref_name: commit },
    }),
  };
};
