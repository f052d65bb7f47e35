// What a repository's branches will be once a plan's earlier writes are made.

import { canonicalDigest } from "../../../../../../core/platform/secrets.ts";
import { Missing, type Observed, Refusal } from "../../../predicting/prediction.ts";
import type { Branch, Repository, TreeEntry } from "./records.ts";
import { allOf, findIn, inPath, pathIn, type RepoCall, type RepoWrite, requireIn } from "./repo-write.ts";

/** What git does not allow in a branch's name. */
const BAD_NAME = /^$|^@$|[\0- \x7f~^:?*[\\]|\.\.|@\{|\/\/|^[-/]|[/.]$|(^|\/)\.|\.lock(\/|$)/;

export const requireRepository = (call: RepoWrite): Promise<Repository> =>
  requireIn<Repository>(call, "", `The repository ${call.repo}`);

export const isCommit = ({ rest }: RepoCall): boolean => /^contents(\/|$)/.test(rest);

/** A branch's own path. It is also the key under which the writes to its files lie. */
export const pathOfBranch = (call: RepoCall, name: string): string =>
  pathIn(call, `branches/${inPath(name)}`);

export const findBranch = (call: RepoWrite, name: string): Promise<Branch | undefined> =>
  findIn<Branch>(call, `branches/${inPath(name)}`);

export interface Move {
  /** The branch that a write makes or commits to. */
  branch: string;
  /** Where it starts from. For a branch that is there already, that is itself. */
  from: string;
}

export function moveOf(call: RepoCall, defaultBranch: string): Move | undefined {
  const { new_branch_name, old_ref_name, old_branch_name, branch, new_branch } = Object(call.body);
  if (call.method === "POST" && call.rest === "branches")
    return { branch: new_branch_name, from: old_ref_name || old_branch_name || defaultBranch };
  const from = branch || defaultBranch;
  return isCommit(call) ? { branch: new_branch || from, from } : undefined;
}

function makes(call: RepoCall, name: string): boolean {
  const { new_branch_name, new_branch, branch } = Object(call.body);
  return call.rest === "branches"
    ? new_branch_name === name
    : isCommit(call) && new_branch === name && branch !== name;
}

/** The branch that a write makes, which is `undefined` if an earlier reply is to name it. */
function branchesMadeBy(call: RepoCall): (string | undefined)[] {
  const { new_branch_name, new_branch, branch } = Object(call.body);
  if (call.method === "POST" && call.rest === "branches") return [new_branch_name];
  const isMade = call.pending.includes("new_branch") || (new_branch && new_branch !== branch);
  return isCommit(call) && isMade ? [new_branch] : [];
}

export function onlyBranchMadeBy(calls: RepoCall[]): string | undefined {
  const made = calls.flatMap(branchesMadeBy);
  return made.length === 1 ? made[0] : undefined;
}

/** Takes a commit's `branch` that comes from an earlier reply to be the one branch that the plan has made by then. */
export function withPlannedBranches(call: RepoWrite): RepoWrite {
  function placed<T extends RepoCall>(each: T, index: number): T {
    const isOpen = isCommit(each) && each.pending.includes("branch");
    const branch = isOpen && onlyBranchMadeBy(call.earlier.slice(0, index));
    if (!branch) return each;
    const pending = each.pending.filter((field) => field !== "branch");
    return { ...each, body: { ...Object(each.body), branch }, pending };
  }
  return { ...placed(call, call.earlier.length), earlier: call.earlier.map(placed) };
}

/** `planned` for a branch that an earlier write makes. */
export async function branchAfter(call: RepoWrite, name: string): Promise<Branch | "planned" | undefined> {
  const last = call.earlier.findLast(
    (each) => makes(each, name) || (each.method === "DELETE" && each.rest === `branches/${name}`),
  );
  if (last) return makes(last, name) ? "planned" : undefined;
  return findBranch(call, name);
}

export async function requireBranchAfter(call: RepoWrite, name: string): Promise<Branch | "planned"> {
  const branch = await branchAfter(call, name);
  if (!branch) throw new Missing(`The branch ${name} of ${call.repo}`);
  return branch;
}

export async function requireFreeName(call: RepoWrite, name: string, advice = ""): Promise<void> {
  const grounds = { allowsForEarlier: true };
  if (BAD_NAME.test(name))
    throw new Refusal(`Git does not allow "${name}" as the name of a branch.`, grounds);
  const taken = await branchAfter(call, name);
  if (!taken) return;
  const why = taken === "planned" ? "is made by an earlier write" : "exists already";
  throw new Refusal(`The branch ${name} ${why}. ${advice}`.trim(), grounds);
}

/** What is directly in a tree, or in a commit's top folder. */
export const entriesOf = (call: RepoWrite, id: string): Promise<TreeEntry[]> =>
  allOf("files", async (page) => {
    const found = await findIn<{ tree: TreeEntry[] | null }>(call, `git/trees/${id}?${page}`);
    return found?.tree ?? undefined;
  });

/** Equal for two commits that have the same files. Gitea gives a commit's own id as that of its tree. */
export const filesDigest = async (call: RepoWrite, commit: string): Promise<string> =>
  canonicalDigest((await entriesOf(call, commit)).map(({ path, sha }) => [path, sha]));

/** A new branch is deleted by an undo only if it has the files that it was made with. */
export const statesOfRemoval = async (
  call: RepoWrite,
  commit: string,
): Promise<Observed["inverseStates"]> => ({
  before: { files: await filesDigest(call, commit) },
});
