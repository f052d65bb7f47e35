import { isEqual, pickBy } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../../../../../shared/common.ts";
import { plural } from "../../../../../../shared/text.ts";
import { type Inverse, type Prediction, Refusal } from "../../../predicting/prediction.ts";
import { describing } from "../../../predicting/targets.ts";
import { bodyOf, requireNoNulls, State } from "./body.ts";
import { requireBranchAfter } from "./branch-history.ts";
import { closingNotes } from "./closing.ts";
import { asEndOfDay, endOfDay } from "./due-dates.ts";
import {
  aboutIssue,
  chosenAssignees,
  chosenMilestone,
  IssueFields,
  issueInWords,
  requireIssue,
  requirePull,
  stateOfIssue,
} from "./issue-fields.ts";
import { chosenLabels, idsOf, whyLabelsStay } from "./label-choice.ts";
import type { Issue, Pull } from "./records.ts";
import { findIn, type Predictor, pathIn, type RepoWrite } from "./repo-write.ts";
import { deleting, setting, valuesToRestore } from "./states.ts";

const Edit = IssueFields.extend({ state: State, unset_due_date: z.boolean() }).partial();
const IssueEdit = Edit.extend({ ref: z.string() }).partial();
const PullEdit = Edit.extend({
  labels: z.array(z.int()),
  base: z.string().min(1),
  allow_maintainer_edit: z.boolean(),
}).partial();
type AnyEdit = z.infer<typeof IssueEdit> & z.infer<typeof PullEdit>;

const ONLY_AT_PULLS = ["labels", "base", "allow_maintainer_edit"];

const CLEARERS = {
  body: '"body": ""',
  ref: '"ref": ""',
  assignee: '"assignees": []',
  assignees: '"assignees": []',
  labels: '"labels": []',
  milestone: '"milestone": 0 to …/issues/NUMBER',
  due_date: '"unset_due_date": true',
};

const editableIn = (issue: Issue | Pull): JsonObject => ({
  ...stateOfIssue(issue),
  ...("head" in issue && { allow_maintainer_edit: issue.allow_maintainer_edit }),
});

/** Gitea sets the other fields first, and so would fail with half of the edit made. */
async function requireUnblocked(call: RepoWrite, { number }: Issue): Promise<void> {
  const isDealtWith = (other: Issue): boolean =>
    other.repository?.full_name.toLowerCase() === call.repo.toLowerCase() &&
    call.earlier.some(({ rest }) => new RegExp(`^(issues|pulls)/${other.number}(/merge)?$`).test(rest));
  if (call.earlier.some(({ rest }) => rest === `issues/${number}/dependencies`)) return;
  const open = ((await findIn<Issue[]>(call, `issues/${number}/dependencies`)) ?? [])
    .filter((other) => other.state === "open" && !isDealtWith(other))
    .map((other) => `${other.repository?.full_name ?? ""}#${other.number}`);
  if (open.length > 0)
    throw new Refusal(`#${number} cannot be closed while it depends on ${open.join(", ")}.`);
}

function whyNoUndo(issue: Issue, restored: JsonObject): string | undefined {
  const { due_date, milestone, labels } = restored;
  if (typeof due_date === "string" && !asEndOfDay(due_date))
    return `An edit can only make it due at the end of a day, and it is due at ${due_date}.`;
  if (milestone === null && ONLY_AT_PULLS.some((field) => field in restored))
    return "No one request clears a pull request's milestone and puts back these other fields.";
  return labels ? whyLabelsStay(issue.labels ?? []) : undefined;
}

function inverseOf(call: RepoWrite, { number }: Issue, { due_date, ...fields }: JsonObject): Inverse {
  const route = ONLY_AT_PULLS.some((field) => field in fields) ? "pulls" : "issues";
  const body = {
    ...fields,
    ...(fields.milestone === null && { milestone: 0 }),
    ...(due_date === null && { unset_due_date: true }),
    ...(typeof due_date === "string" && { due_date: asEndOfDay(due_date) }),
  };
  return { method: "PATCH", path: pathIn(call, `${route}/${number}`), body };
}

async function predictEdit(call: RepoWrite, issue: Issue, edit: AnyEdit): Promise<Prediction> {
  const { title, body, state, ref, base, allow_maintainer_edit, due_date, unset_due_date } = edit;
  requireNoNulls(call, { ...issue }, CLEARERS);
  if (unset_due_date === false && !due_date) throw new Refusal('"unset_due_date": false needs a due_date.');
  if (unset_due_date && due_date) throw new Refusal("Give due_date or unset_due_date, not both.");
  if ((state || base) && (issue.pull_request?.merged || Object(issue).merged))
    throw new Refusal(`#${issue.number} is merged, so its ${state ? "state" : "base"} cannot change.`);
  if (state === "closed" && issue.state === "open") await requireUnblocked(call, issue);
  const milestone = await chosenMilestone(call, edit.milestone);
  const labels = await chosenLabels(call, edit.labels);
  const change = setting(call, call.rest, issue, editableIn, {
    title,
    body,
    state,
    assignees: await chosenAssignees(call, edit),
    milestone: edit.milestone === 0 ? null : edit.milestone,
    due_date: unset_due_date ? null : due_date && endOfDay(due_date),
    labels: labels && idsOf(labels),
    ref,
    base,
    allow_maintainer_edit,
  });
  const { before, after } = change;
  const changing = pickBy(
    before,
    (value, field) => !isEqual(value, after[field]) || call.pending.includes(field),
  );
  const undoNote = whyNoUndo(issue, changing);
  return {
    ...change,
    ...aboutIssue(call, issue),
    unchecked: "head" in issue || issue.pull_request ? closingNotes([title, body], "when it is merged") : [],
    inWords: issueInWords([issue.milestone, milestone], [...(issue.labels ?? []), ...(labels ?? [])]),
    canUndo: !undoNote,
    undoNote,
    invert: (observed) => inverseOf(call, issue, valuesToRestore(before, observed)),
  };
}

export const editIssue: Predictor = async (call, number) => {
  const labels = `/repos/${call.repo}/issues/${number}/labels`;
  const edit = bodyOf(call, IssueEdit, {
    labels: `POST {"labels": […]} to ${labels} to add labels, or PUT it there to replace them.`,
    closed: 'Send "state": "closed" or "open".',
  });
  const issue = await requireIssue(call, number);
  return describing(aboutIssue(call, issue), predictEdit(call, issue, edit));
};

export const editPull: Predictor = async (call, number) => {
  const edit = bodyOf(call, PullEdit, { draft: 'A draft is a pull request whose title starts with "WIP:".' });
  const pull = await requirePull(call, number);
  if (edit.milestone === 0 && pull.milestone)
    throw new Refusal(`Gitea ignores "milestone": 0 here. Send it to /repos/${call.repo}/issues/${number}.`);
  if (edit.assignee === "" && !edit.assignees && pull.assignees?.length)
    throw new Refusal('Gitea ignores "assignee": "" here. Send "assignees": [].');
  if (edit.base && edit.base !== pull.base.ref) {
    if (edit.state === "closed" || pull.state === "closed")
      throw new Refusal("Change the base in a write of its own, while the pull request is open.");
    if (edit.base === pull.head.label && pull.head.repo_id === pull.base.repo_id)
      throw new Refusal(`${edit.base} is its head, and cannot be its base too.`);
    await requireBranchAfter(call, edit.base);
  }
  return describing(aboutIssue(call, pull), predictEdit(call, pull, edit));
};

export const deleteIssue: Predictor = async (call, number) => {
  const issue = await requireIssue(call, number);
  return {
    ...deleting(call, call.rest, issue, stateOfIssue),
    ...aboutIssue(call, issue),
    unchecked:
      issue.comments > 0 ? [`It has ${plural(issue.comments, "comment")}, which would go with it.`] : [],
    inWords: issueInWords([issue.milestone], issue.labels ?? []),
    canUndo: false,
    undoNote: "Its number, author, comments and history cannot be brought back. Closing it can be undone.",
  };
};
