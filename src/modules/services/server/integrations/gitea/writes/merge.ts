import { delay } from "es-toolkit";
import { z } from "zod";
import { Refusal } from "../../../predicting/prediction.ts";
import { bodyOf } from "./body.ts";
import { moveOf, pathOfBranch } from "./branch-history.ts";
import { aboutIssue, requirePull } from "./issue-fields.ts";
import type { Pull } from "./records.ts";
import { type Predictor, type RepoWrite, requestWith } from "./repo-write.ts";
import { readBack } from "./states.ts";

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
  const deletesHead = given.delete_branch_after_merge ?? repo.default_delete_branch_after_merge;
  return {
    action: "update",
    ...aboutIssue(call, pull),
    ...(willMove && { resource: pathOfBranch(call, head) }),
    before: stateOf(pull),
    after: { state: "closed", merged: true },
    whole: pull,
    reads: { base: pull.base.ref, ...(!willMove && { head: sha }) },
    unchecked: [
      `It merges ${head} into ${pull.base.ref}, by "${given.Do}". The diff does not show its files.`,
      ...(deletesHead ? [`The branch ${head} is then deleted.`] : []),
    ],
    request: requestWith(call, { ...given, head_commit_id: sha }),
    isStale: ({ status, text }) => status === 409 && text.includes("head out of date"),
    async observe(reply) {
      const seen = await readBack(call, `pulls/${number}`, stateOf);
      const isScheduled = reply?.status === 201 && !Object(seen?.state).merged;
      return seen && isScheduled ? { ...seen, pending: "it is merged only once its checks succeed" } : seen;
    },
    canUndo: false,
    undoNote: "A merge cannot be taken back. Another pull request can revert its changes.",
  };
};
