// A file as a plan's earlier writes will leave it, even on a branch that one of them makes.

import { isCommit, moveOf } from "../writes/branch-history.ts";
import type { RepoWrite } from "../writes/repo-write.ts";
import { readVersion, type Version } from "./blobs.ts";
import { pathsOf, plannedOperations, type Versions, versionsAfter } from "./commit.ts";

/** A commit is not known in full if one of these comes from an earlier reply. */
const DECIDING = ["branch", "new_branch", "edits", "text", "content", "from_path", "files"];

export const isUndecided = ({ pending }: { pending: string[] }): boolean =>
  pending.some((field) => DECIDING.includes(field));

export const isPlaced = ({ pending }: { pending: string[] }): boolean =>
  !pending.some((field) => ["branch", "new_branch"].includes(field));

/** The file depends on a value that an earlier reply is to give. */
export class NotKnownYet extends Error {}

export async function plannedVersions(
  call: RepoWrite,
  defaultBranch: string,
  branch: string,
  paths: string[],
): Promise<Versions> {
  async function versionAt(start: string, path: string): Promise<Version | undefined> {
    let ref = start;
    for (const [index, earlier] of [...call.earlier.entries()].reverse()) {
      const move = moveOf(earlier, defaultBranch);
      if (!move) continue;
      const operations = isCommit(earlier) ? plannedOperations(earlier) : [];
      const operation = operations.find((each) => pathsOf(each).includes(path));
      const mayBeHere = move.branch === ref || !isPlaced(earlier);
      if (mayBeHere && isUndecided(earlier) && operation) throw new NotKnownYet();
      if (move.branch !== ref) continue;
      ref = move.from;
      if (!operation) continue;
      const before = { ...call, earlier: call.earlier.slice(0, index) };
      return versionsAfter(
        operation,
        await plannedVersions(before, defaultBranch, ref, pathsOf(operation)),
      ).get(path);
    }
    return readVersion(call, ref, path);
  }
  const versions: Versions = new Map();
  for (const path of paths) versions.set(path, await versionAt(branch, path));
  return versions;
}
