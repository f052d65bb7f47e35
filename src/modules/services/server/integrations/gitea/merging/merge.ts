import { delay } from "es-toolkit";
import { z } from "zod";
import { type Prediction, Refusal } from "../../../predicting/prediction.ts";
import { bodyIfValid, bodyOf } from "../writes/body.ts";
import { moveOf, onlyBranchMadeBy, pathOfBranch, requireRepository } from "../writes/branch-history.ts";
import { closingNotes } from "../writes/closing.ts";
import { aboutIssue, requirePull } from "../writes/issue-fields.ts";
import type { Pull, Repository } from "../writes/records.ts";
import { type Predictor, pathIn, type RepoCall, type RepoWrite, requestWith } from "../writes/repo-write.ts";
import { readBack } from "../writes/states.ts";
import { digestAt, lineOf, plannedDigest } from "./planned-tree.ts";

/** After a push, a pull request is not mergeable until Gitea has looked for conflicts. */
const CHECK_WAITS_MS = [250, 500, 1000, 2000, 4000];

/** The repository's setting that allows each way to merge. */
const STYLES = {
  merge: "allow_merge_commits",
  rebase: "allow_rebase",
  "rebase-merge": "allow_rebase_explicit",
  squash: "allow_squash_merge",
  "fast-forward-only": "allow_fast_forward_only_merge",
  "manually-merged": "allow_manual_merge",
} as const;

const Merge = z
  .object({
    Do: z.enum(Object.keys(STYLES) as (keyof typeof STYLES)[]),
    MergeTitleField: z.string(),
    MergeMessageField: z.string(),
    MergeCommitID: z.string(),
    head_commit_id: z.string(),
    force_merge: z.boolean(),
    merge_when_checks_succeed: z.boolean(),
    delete_branch_after_merge: z.boolean(),
  })
  .partial()
  .required({ Do: true });

const stateOf = ({ state, merged }: Pull) => ({ state, merged });

async function onceMergeable(call: RepoWrite, first: Pull): Promise<Pull> {
  let pull = first;
  for (const ms of CHECK_WAITS_MS) {
    if (pull.mergeable || pull.draft) break;
    await delay(ms);
    pull = await requirePull(call, String(pull.number));
  }
  if (pull.mergeable && !pull.draft) return pull;
  const why = pull.draft ? "it is a draft" : "it has conflicts, or Gitea is still looking for them";
  throw new Refusal(`#${pull.number} cannot be merged: ${why}.`);
}

const FOR_GOOD = {
  canUndo: false,
  undoNote: "A merge cannot be taken back. Another pull request can revert its changes.",
};

const NOT_HELD =
  "What its branch will hold is not known yet, so a commit that someone adds meanwhile is merged too.";

function notesOn(
  given: Partial<z.infer<typeof Merge>>,
  repo: Repository,
  { head, base, title, body }: Record<"head" | "base" | "title" | "body", string | undefined>,
): string[] {
  const what = head && base ? `${head} into ${base}` : "the pull request";
  const deletesHead = given.delete_branch_after_merge ?? repo.default_delete_branch_after_merge;
  return [
    `It merges ${what}${given.Do ? `, by "${given.Do}"` : ""}. The diff does not show its files.`,
    ...(deletesHead ? [`${head ? `The branch ${head}` : "Its branch"} is then deleted.`] : []),
    ...closingNotes([title, body, given.MergeTitleField, given.MergeMessageField], "with the merge"),
  ];
}

/** For a pull request whose number is not known yet. `opening` is the plan's write that opens it. */
export async function mergeAhead(
  call: RepoWrite,
  opening: RepoCall | undefined,
): Promise<Partial<Prediction>> {
  const repo = await requireRepository(call);
  const { base, title, body, ...fields } = Object(opening?.body);
  const head = opening?.pending.includes("head") ? onlyBranchMadeBy(call.earlier) : fields.head;
  // A branch that the plan starts from the base has nothing to merge but the plan's own commits.
  const isOwn = head && lineOf(call, repo.default_branch, head).start === base;
  const head_files =
    head && base && !isOwn ? await plannedDigest(call, repo.default_branch, head) : undefined;
  return {
    ...FOR_GOOD,
    after: { merged: true },
    // It shares the target of the write that opens it, so the number that its name gains is no drift.
    ...(head_files && { resource: pathIn(call, "pulls"), before: { merged: false }, reads: { head_files } }),
    unchecked: [
      ...notesOn(bodyIfValid(call, Merge) ?? {}, repo, { head, base, title, body }),
      ...(head_files || isOwn ? [] : [NOT_HELD]),
    ],
  };
}

export const mergePull: Predictor = async (call, number) => {
  const given = bodyOf(call, Merge);
  const found = await requirePull(call, number);
  const { repo } = found.base;
  const head = found.head.label;
  const willMove = call.earlier.some((each) => moveOf(each, repo.default_branch)?.branch === head);
  const willChange =
    willMove || call.earlier.some(({ rest }) => [`issues/${number}`, `pulls/${number}`].includes(rest));
  if (found.merged || (found.state === "closed" && !willChange))
    throw new Refusal(`#${number} is ${found.merged ? "merged already" : "closed"}.`, {
      before: stateOf(found),
    });
  if (repo[STYLES[given.Do]] === false) throw new Refusal(`${call.repo} does not allow "Do": "${given.Do}".`);
  const pull = willChange || given.Do === "manually-merged" ? found : await onceMergeable(call, found);
  const { sha } = pull.head;
  if (given.head_commit_id && given.head_commit_id !== sha)
    throw new Refusal(`The head of #${number} is ${sha}, and not ${given.head_commit_id}.`);
  const head_files = willMove
    ? await plannedDigest(call, repo.default_branch, head)
    : await digestAt(call, sha);
  return {
    action: "update",
    ...aboutIssue(call, pull),
    ...(willMove && { resource: pathOfBranch(call, head) }),
    before: head_files ? stateOf(pull) : undefined,
    after: { state: "closed", merged: true },
    whole: pull,
    reads: { base: pull.base.ref, head_files },
    unchecked: [
      ...notesOn(given, repo, { ...pull, head, base: pull.base.ref }),
      ...(head_files ? [] : [NOT_HELD]),
    ],
    request: requestWith(call, { ...given, head_commit_id: sha }),
    isStale: ({ status, text }) =>
      (status === 409 && text.includes("head out of date")) ||
      (status === 405 && text.includes("try again later")),
    async observe(reply) {
      const seen = await readBack(call, `pulls/${number}`, stateOf);
      const isScheduled = reply?.status === 201 && !Object(seen?.state).merged;
      return seen && isScheduled ? { ...seen, pending: "it is merged only once its checks succeed" } : seen;
    },
    ...FOR_GOOD,
  };
};
