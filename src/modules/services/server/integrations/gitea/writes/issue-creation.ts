import { z } from "zod";
import type { JsonObject } from "../../../../../../shared/common.ts";
import { type Prediction, Refusal } from "../../../predicting/prediction.ts";
import { bodyOf } from "./body.ts";
import { requireBranchAfter } from "./branch-history.ts";
import { closingNotes } from "./closing.ts";
import {
  chosenAssignees,
  chosenMilestone,
  IssueFields,
  issueInWords,
  nameOfIssue,
  stateOfIssue,
} from "./issue-fields.ts";
import { chosenLabels, idsOf } from "./label-choice.ts";
import type { Issue, Pull, Repository } from "./records.ts";
import { findIn, inPath, type Predictor, pathIn, type RepoWrite } from "./repo-write.ts";
import { creating, idIn, momentOf } from "./states.ts";

const New = IssueFields.extend({ labels: z.array(z.int({ error: "give a label's id" })) }).partial();
const NewIssue = New.extend({ ref: z.string(), closed: z.boolean() }).partial();
const NewPull = New.extend({
  head: z.string(),
  base: z.string(),
  reviewers: z.array(z.string()),
  team_reviewers: z.array(z.string()),
}).partial();

function requireGiven(call: RepoWrite, body: JsonObject, ...fields: string[]): void {
  const lacking = fields.filter((field) => !body[field] && !call.pending.includes(field));
  if (lacking.length > 0) throw new Refusal(`Give ${lacking.join(" and ")}.`);
}

async function predictNew(
  call: RepoWrite,
  given: z.infer<typeof New>,
  more: JsonObject,
): Promise<Prediction> {
  const milestone = await chosenMilestone(call, given.milestone);
  const labels = (await chosenLabels(call, given.labels)) ?? [];
  const title = given.title?.trim() ?? "";
  const after = {
    title,
    body: given.body ?? "",
    state: "open",
    assignees: (await chosenAssignees(call, given)) ?? [],
    milestone: milestone?.id ?? null,
    due_date: momentOf(given.due_date),
    labels: idsOf(labels),
    ...more,
  };
  const creation = creating(call, call.rest, stateOfIssue, after, "number");
  return {
    ...creation,
    kind: call.rest === "pulls" ? "pull request" : "issue",
    name: title,
    names: [],
    inWords: issueInWords([milestone], labels),
    async observe(reply) {
      const seen = await creation.observe(reply);
      return seen?.whole ? { ...seen, name: nameOfIssue(seen.whole as Issue) } : seen;
    },
  };
}

const undoneByClosing = (call: RepoWrite, creation: Prediction): Prediction => ({
  ...creation,
  async observe(reply) {
    const seen = await creation.observe(reply);
    return seen && { ...seen, inverseStates: { before: { state: "open" }, after: { state: "closed" } } };
  },
  undoNote: `An undo closes it, and it stays among the closed ${creation.kind}s.`,
  invert({ whole }) {
    const number = idIn(whole, "number");
    return number
      ? { method: "PATCH", path: pathIn(call, `issues/${number}`), body: { state: "closed" } }
      : undefined;
  },
});

export const createIssue: Predictor = async (call) => {
  const given = bodyOf(call, NewIssue, { state: 'To make it closed, send "closed": true.' });
  requireGiven(call, given, "title");
  const reading = await call.write.read(`/api/v1/repos/${call.repo}`);
  if (reading.state === "absent") throw new Refusal(`The repository ${call.repo} does not exist.`);
  const creation = await predictNew(call, given, {
    ref: given.ref ?? "",
    ...(given.closed && { state: "closed" }),
  });
  if (reading.state === "found" && (reading.value as Repository).permissions?.admin) return creation;
  return given.closed
    ? { ...creation, canUndo: false, undoNote: "Only an admin of the repository can delete an issue." }
    : undoneByClosing(call, creation);
};

async function requireNoTwin(call: RepoWrite, head: string, base: string): Promise<void> {
  const twin = await findIn<Pull>(call, `pulls/${encodeURIComponent(base)}/${inPath(head)}`);
  const mayBeClosed = call.earlier.some(({ rest }) => rest.split("/")[1] === String(twin?.number));
  if (twin?.state === "open" && !mayBeClosed)
    throw new Refusal(`Pull request #${twin.number} is already open from ${head} to ${base}.`);
}

export const createPull: Predictor = async (call) => {
  const given = bodyOf(call, NewPull, { draft: 'For a draft, start the title with "WIP:".' });
  requireGiven(call, given, "title", "head", "base");
  const { base, reviewers = [], team_reviewers = [] } = given;
  // `OWNER:BRANCH` is a branch of that owner's fork, or of this repository if it is theirs.
  const [head, owner] = given.head?.split(":").reverse() ?? [];
  const isOfFork = owner !== undefined && owner.toLowerCase() !== call.repo.split("/")[0]?.toLowerCase();
  if (base) await requireBranchAfter(call, base);
  if (head && !isOfFork) {
    if (head === base) throw new Refusal("head and base are the same branch.");
    await requireBranchAfter(call, head);
    if (base) await requireNoTwin(call, head, base);
  }
  const asked = [...reviewers, ...team_reviewers];
  const unchecked = [
    ...closingNotes([given.title, given.body], "when it is merged"),
    ...(isOfFork ? [`Its head is in the fork of ${owner}, which was not checked.`] : []),
    ...(asked.length > 0 ? [`It also asks for a review by ${asked.join(", ")}.`] : []),
  ];
  const creation = await predictNew(call, given, { head, base });
  return undoneByClosing(call, { ...creation, unchecked });
};
