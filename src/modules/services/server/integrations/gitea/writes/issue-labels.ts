import { uniqBy } from "es-toolkit";
import { z } from "zod";
import { type Prediction, Refusal } from "../../../predicting/prediction.ts";
import { describing } from "../../../predicting/targets.ts";
import { bodyIfValid, bodyOf } from "./body.ts";
import { aboutIssue, issueInWords, requireIssue } from "./issue-fields.ts";
import {
  availableLabels,
  idsOf,
  isPlanned,
  labelCalled,
  labelsCalled,
  plannedLabels,
  scopeOf,
  whyLabelsStay,
} from "./label-choice.ts";
import type { Issue, Label } from "./records.ts";
import { type Predictor, pathIn, type RepoCall, type RepoWrite, requestWith, urlIn } from "./repo-write.ts";
import { readBack } from "./states.ts";

const Choice = z.object({ labels: z.array(z.union([z.int(), z.string()])).optional() });

/** The one label that a DELETE names, by its id or its name. */
function removedBy({ rest }: RepoCall, available: Label[]): Label | undefined {
  const key = /^issues\/\d+\/labels\/(.+)/s.exec(rest)?.[1];
  return key === undefined ? undefined : labelCalled(available, /^\d+$/.test(key) ? Number(key) : key);
}

const givenBy = (call: RepoCall, available: Label[]): Label[] =>
  labelsCalled(available, bodyIfValid(call, Choice)?.labels ?? []);

function labelsAfter(call: RepoCall, present: Label[], available: Label[]): Label[] {
  if (call.method === "DELETE") {
    const removed = removedBy(call, available);
    return removed ? present.filter(({ id }) => id !== removed.id) : [];
  }
  const given = givenBy(call, available);
  if (call.method !== "POST") return given;
  const scopes = given.flatMap((label) => scopeOf(label) ?? []);
  const kept = present.filter((label) => !scopes.some((scope) => scope === scopeOf(label)));
  return uniqBy([...kept, ...given], ({ id }) => id);
}

const setsLabelsOf = (number: number, { rest, body }: RepoCall): boolean =>
  `${rest}/`.startsWith(`issues/${number}/labels/`) || (rest === `pulls/${number}` && Object(body).labels);

const stateOf = (labels: Label[]) => ({
  labels: [
    ...idsOf(labels.filter((label) => !isPlanned(label))),
    ...labels.filter(isPlanned).map(({ name }) => name),
  ],
});

async function predictLabels(call: RepoWrite, issue: Issue): Promise<Prediction> {
  const { method } = call;
  const { number } = issue;
  const available = plannedLabels(
    call,
    uniqBy([...(issue.labels ?? []), ...(await availableLabels(call))], ({ id }) => id),
  );
  const earlier = call.earlier.filter((each) => setsLabelsOf(number, each));
  if (earlier.some(({ pending }) => pending.includes("labels")))
    throw new Refusal("Its labels are not known until an earlier write is sent.");
  const present = earlier.reduce((labels, each) => labelsAfter(each, labels, available), issue.labels ?? []);
  const before = stateOf(present);
  const removed = removedBy(call, available);
  const undoNote = whyLabelsStay(present);
  return {
    action: "update",
    ...aboutIssue(call, issue),
    before,
    after: stateOf(labelsAfter(call, present, available)),
    allowsForEarlier: !present.some(isPlanned),
    whole: issue,
    unchecked:
      call.pending.length > 0 && method === "POST" ? ["The labels are added to those that it has."] : [],
    inWords: issueInWords([], available),
    // Gitea takes no name in a path, nor names and ids in one list.
    request:
      method === "DELETE"
        ? removed && {
            ...call.write.request,
            url: urlIn(
              call,
              `issues/${number}/labels/${isPlanned(removed) ? encodeURIComponent(removed.name) : removed.id}`,
            ),
          }
        : requestWith(call, { labels: idsOf(givenBy(call, available)) }),
    observe: () => readBack(call, `issues/${number}`, ({ labels }: Issue) => ({ labels: idsOf(labels) })),
    canUndo: !undoNote,
    undoNote,
    invert: () => ({ method: "PUT", path: pathIn(call, `issues/${number}/labels`), body: before }),
  };
}

/** Adds labels, replaces them, or takes off one or all. */
export const changeIssueLabels: Predictor = async (call, number) => {
  if (call.method !== "DELETE" && !bodyOf(call, Choice).labels && call.pending.length === 0)
    throw new Refusal('Give "labels", a list of ids or names.');
  const issue = await requireIssue(call, number);
  // An earlier write may yet make a label that is not known here, such as an organisation's.
  return describing(
    { action: "update", ...aboutIssue(call, issue), canUndo: true },
    predictLabels(call, issue),
    stateOf(issue.labels ?? []),
  );
};
