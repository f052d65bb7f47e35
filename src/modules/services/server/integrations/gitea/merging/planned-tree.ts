// All of a branch's files as a plan's earlier writes will leave them. Unlike the id of a commit that is yet to be made,
// that can be worked out, and so tells the plan's own commits from anyone else's.

import { canonicalDigest } from "../../../../../../core/platform/secrets.ts";
import { algorithmOf, objectId } from "../files/blobs.ts";
import { pathsOf, plannedOperations, type Versions } from "../files/commit.ts";
import { isUndecided, NotKnownYet, plannedVersions } from "../files/planned.ts";
import { entriesOf, findBranch, isCommit, moveOf } from "../writes/branch-history.ts";
import type { TreeEntry } from "../writes/records.ts";
import type { RepoWrite } from "../writes/repo-write.ts";

const FOLDER = "040000";
const FILE = "100644";

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Git sorts by bytes, and a folder as if its name ended in a slash. */
const sortKey = ({ path, mode }: TreeEntry): string => utf8(mode === FOLDER ? `${path}/` : path).toHex();

const treeBytes = (entries: TreeEntry[]): Uint8Array =>
  Uint8Array.fromHex(
    entries.map(({ mode, path, sha }) => utf8(`${Number(mode)} ${path}\0`).toHex() + sha).join(""),
  );

async function entriesAfter(
  call: RepoWrite,
  tree: string | undefined,
  versions: Versions,
  algorithm: string,
): Promise<TreeEntry[]> {
  const entries = new Map((tree ? await entriesOf(call, tree) : []).map((entry) => [entry.path, entry]));
  for (const [path, within] of Map.groupBy(versions, ([each]) => each.split("/")[0] ?? "")) {
    const [old, file] = [entries.get(path), versions.get(path)];
    const inner: Versions = new Map(
      within
        .filter(([each]) => each !== path)
        .map(([each, version]) => [each.slice(path.length + 1), version]),
    );
    const children = await entriesAfter(call, old?.mode === FOLDER ? old.sha : undefined, inner, algorithm);
    if (file)
      entries.set(path, {
        path,
        mode: old?.mode ?? FILE,
        sha: await objectId("blob", file.bytes, algorithm),
      });
    else if (children.length === 0) entries.delete(path);
    else
      entries.set(path, { path, mode: FOLDER, sha: await objectId("tree", treeBytes(children), algorithm) });
  }
  return [...entries.values()].sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

/** Equal for the same files. A commit whose files cannot be read has its own id. */
export async function digestAt(
  call: RepoWrite,
  commit: string,
  versions: Versions = new Map(),
): Promise<string> {
  const entries = await entriesAfter(call, commit, versions, algorithmOf(commit));
  return entries.length > 0 ? canonicalDigest(entries.map(({ path, sha }) => [path, sha])) : commit;
}

/** The branch that the plan's commits to `branch` start from, and the writes that make them. */
export function lineOf(call: RepoWrite, defaultBranch: string, branch: string) {
  let start = branch;
  const commits = [];
  for (const earlier of call.earlier.toReversed()) {
    const move = moveOf(earlier, defaultBranch);
    if (move?.branch !== start) continue;
    start = move.from;
    if (isCommit(earlier)) commits.push(earlier);
  }
  return { start, commits };
}

/** Gives nothing if that depends on an earlier reply. */
export async function plannedDigest(
  call: RepoWrite,
  defaultBranch: string,
  branch: string,
): Promise<string | undefined> {
  const { start, commits } = lineOf(call, defaultBranch, branch);
  const found = await findBranch(call, start);
  if (!found || commits.some(isUndecided)) return undefined;
  const paths = new Set(commits.flatMap(plannedOperations).flatMap(pathsOf));
  try {
    return await digestAt(
      call,
      found.commit.id,
      await plannedVersions(call, defaultBranch, branch, [...paths]),
    );
  } catch (error) {
    if (error instanceof NotKnownYet) return undefined;
    throw error;
  }
}
