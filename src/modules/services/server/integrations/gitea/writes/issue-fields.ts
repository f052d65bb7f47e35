// The fields that issues and pull requests share, in the form in which they are written.

import { uniq } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../../../../../shared/common.ts";
import { type Prediction, Refusal } from "../../../predicting/prediction.ts";
import { Moment, Title } from "./body.ts";
import { idsOf, labelsInWords } from "./label-choice.ts";
import type { Issue, Label, Milestone, Pull } from "./records.ts";
import { findIn, pathIn, type RepoWrite, requireIn } from "./repo-write.ts";
import { momentOf } from "./states.ts";

export const IssueFields = z
  .object({
    title: Title,
    body: z.string(),
    assignee: z.string(),
    assignees: z.array(z.string()),
    milestone: z.int().min(0),
    due_date: Moment,
  })
  .partial();

const isPull = (issue: Issue): issue is Pull => "head" in issue;

const inOrder = (logins: string[]): string[] => uniq(logins).sort((a, b) => a.localeCompare(b, "en"));

export const stateOfIssue = (issue: Issue): JsonObject => ({
  title: issue.title,
  body: issue.body,
  state: issue.state,
  assignees: inOrder((issue.assignees ?? []).map(({ login }) => login)),
  milestone: issue.milestone?.id ?? null,
  due_date: momentOf(issue.due_date),
  labels: idsOf(issue.labels),
  ...(isPull(issue) ? { head: issue.head.label, base: issue.base.ref } : { ref: issue.ref }),
});

export const nameOfIssue = ({ number, title }: Issue): string => `#${number}, ${title}`;

export const aboutIssue = (
  call: RepoWrite,
  issue: Issue,
): Pick<Prediction, "kind" | "name" | "resource" | "names"> => ({
  kind: isPull(issue) || issue.pull_request ? "pull request" : "issue",
  name: nameOfIssue(issue),
  resource: pathIn(call, `issues/${issue.number}`),
  names: [],
});

/**
 * Less the labels that a plan's earlier writes delete, and a milestone that they delete by its title. The general rules
 * allow for one that is deleted by its id.
 */
function asPlanned<T extends Issue>({ earlier }: RepoWrite, issue: T): T {
  const isDeleted = (path: string): boolean =>
    earlier.some(({ method, rest }) => method === "DELETE" && rest === path);
  const { labels, milestone } = issue;
  return {
    ...issue,
    labels: labels?.filter(({ id }) => !isDeleted(`labels/${id}`)) ?? null,
    milestone: milestone && isDeleted(`milestones/${milestone.title}`) ? null : milestone,
  };
}

export const requireIssue = async (call: RepoWrite, number: string): Promise<Issue> =>
  asPlanned(call, await requireIn<Issue>(call, `issues/${number}`, `Issue #${number} of ${call.repo}`));

export const requirePull = async (call: RepoWrite, number: string): Promise<Pull> =>
  asPlanned(call, await requireIn<Pull>(call, `pulls/${number}`, `Pull request #${number} of ${call.repo}`));

/** `assignee` and `assignees` together replace the whole set. */
export async function chosenAssignees(
  call: RepoWrite,
  { assignee, assignees }: z.infer<typeof IssueFields>,
): Promise<string[] | undefined> {
  if (assignee === undefined && !assignees) return undefined;
  const wanted = [...(assignees ?? []), ...(assignee ? [assignee] : [])];
  const allowed = wanted.length > 0 && (await findIn<{ login: string }[]>(call, "assignees"));
  // A token for issues alone may not list them.
  if (!allowed) return inOrder(wanted);
  const logins = allowed.map(({ login }) => login);
  const spelt = wanted.map((name) => {
    const login = logins.find((each) => each.toLowerCase() === name.toLowerCase());
    if (login) return login;
    const choices = inOrder(logins).slice(0, 20).join(", ");
    throw new Refusal(`"${name}" cannot be assigned in ${call.repo}. These can: ${choices}.`);
  });
  return inOrder(spelt);
}

export const chosenMilestone = async (
  call: RepoWrite,
  id: number | undefined,
): Promise<Milestone | undefined> =>
  id ? requireIn<Milestone>(call, `milestones/${id}`, `Milestone ${id} of ${call.repo}`) : undefined;

export const issueInWords =
  (milestones: (Milestone | null | undefined)[], labels: Label[]): Prediction["inWords"] =>
  (field, value) => {
    if (field === "labels") return labelsInWords(labels, value);
    return field === "milestone" ? milestones.find((each) => each && each.id === value)?.title : undefined;
  };
