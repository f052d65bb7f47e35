import type { Prediction, Write } from "../../predicting/prediction.ts";
import { commitFiles } from "./files/predict.ts";
import { mergePull } from "./merging/merge.ts";
import { Unforeseen } from "./writes/body.ts";
import { withPlannedBranches } from "./writes/branch-history.ts";
import { createBranch, deleteBranch } from "./writes/branches.ts";
import { changeComment, createComment } from "./writes/comments.ts";
import { createIssue, createPull } from "./writes/issue-creation.ts";
import { deleteIssue, editIssue, editPull } from "./writes/issue-edits.ts";
import { changeIssueLabels } from "./writes/issue-labels.ts";
import { createLabel, deleteLabel, editLabel } from "./writes/labels.ts";
import { createMilestone, deleteMilestone, editMilestone } from "./writes/milestones.ts";
import { type Predictor, repoWriteOf } from "./writes/repo-write.ts";
import { editRepository } from "./writes/repository.ts";
import { changeTopics } from "./writes/topics.ts";

/** By what follows `/repos/OWNER/REPO/`. */
const ROUTES: [path: RegExp, byMethod: Record<string, Predictor>][] = [
  [/^$/, { PATCH: editRepository }],
  [/^topics$/, { PUT: changeTopics }],
  [/^topics\/[^/]+$/, { PUT: changeTopics, DELETE: changeTopics }],
  [/^issues$/, { POST: createIssue }],
  [/^issues\/(\d+)$/, { PATCH: editIssue, DELETE: deleteIssue }],
  [/^issues\/(\d+)\/labels$/, { POST: changeIssueLabels, PUT: changeIssueLabels, DELETE: changeIssueLabels }],
  [/^issues\/(\d+)\/labels\/.+$/, { DELETE: changeIssueLabels }],
  [/^issues\/(\d+)\/comments$/, { POST: createComment }],
  [/^issues\/(?:\d+\/)?comments\/(\d+)$/, { PATCH: changeComment, DELETE: changeComment }],
  [/^pulls$/, { POST: createPull }],
  [/^pulls\/(\d+)$/, { PATCH: editPull }],
  [/^pulls\/(\d+)\/merge$/, { POST: mergePull }],
  [/^labels$/, { POST: createLabel }],
  [/^labels\/(\d+)$/, { PATCH: editLabel, DELETE: deleteLabel }],
  [/^milestones$/, { POST: createMilestone }],
  [/^milestones\/(.+)$/, { PATCH: editMilestone, DELETE: deleteMilestone }],
  [/^branches$/, { POST: createBranch }],
  [/^branches\/(.+)$/, { DELETE: deleteBranch }],
  [/^contents$/, { POST: commitFiles }],
  [/^contents\/.+$/s, { POST: commitFiles, PUT: commitFiles, PATCH: commitFiles, DELETE: commitFiles }],
];

export async function predict(write: Write): Promise<Prediction | undefined> {
  const given = repoWriteOf(write);
  if (!given) return undefined;
  const call = withPlannedBranches(given);
  for (const [path, byMethod] of ROUTES) {
    const [match, predictor] = [path.exec(call.rest), byMethod[call.method]];
    if (match && predictor)
      return predictor(call, ...match.slice(1)).catch((error: unknown) => {
        if (!(error instanceof Unforeseen)) throw error;
        return undefined;
      });
  }
  return undefined;
}
