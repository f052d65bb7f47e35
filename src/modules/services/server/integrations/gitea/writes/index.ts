import type { Prediction, Write } from "../../../predicting/prediction.ts";
import { commitFiles } from "../files/predict.ts";
import { Unforeseen } from "./body.ts";
import { createBranch, deleteBranch } from "./branches.ts";
import { changeComment, createComment } from "./comments.ts";
import { createIssue, createPull } from "./issue-creation.ts";
import { deleteIssue, editIssue, editPull } from "./issue-edits.ts";
import { changeIssueLabels } from "./issue-labels.ts";
import { createLabel, deleteLabel, editLabel } from "./labels.ts";
import { mergePull } from "./merge.ts";
import { createMilestone, deleteMilestone, editMilestone } from "./milestones.ts";
import { type Predictor, repoWriteOf } from "./repo-write.ts";
import { editRepository } from "./repository.ts";
import { changeTopics } from "./topics.ts";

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
  const call = repoWriteOf(write);
  if (!call) return undefined;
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
