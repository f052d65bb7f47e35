import { z } from "zod";
import { plural } from "../../../../../../shared/text.ts";
import { bodyOf, Moment, requireNoNulls, State, Title } from "./body.ts";
import type { Milestone } from "./records.ts";
import { type Predictor, pathIn, type RepoWrite, requestWith, requireIn } from "./repo-write.ts";
import { creating, deleting, momentOf, setting, valuesToRestore } from "./states.ts";

/** Gitea reads this as no date. */
const NEVER = "0001-01-01T00:00:00Z";

const Fields = z
  .object({ title: Title.trim(), description: z.string(), state: State, due_on: Moment })
  .partial();

const stateOf = ({ title, description, state, due_on }: Milestone) => ({
  title,
  description,
  state,
  due_on: momentOf(due_on),
});

/** An edit keeps only the day, and makes it due when that ends in the server's zone, which is the zone of replies. */
const dayOf = (time: string | null): string | null => (time && momentOf(time) ? time.slice(0, 10) : null);

const editableIn = (milestone: Milestone) => ({ ...stateOf(milestone), due_on: dayOf(milestone.due_on) });

/** `key` is an id or a title. */
async function requireMilestone(call: RepoWrite, key: string) {
  const what = `Milestone ${key} of ${call.repo}`;
  const milestone = await requireIn<Milestone>(call, `milestones/${encodeURIComponent(key)}`, what);
  const rest = `milestones/${milestone.id}`;
  const about = { kind: "milestone", name: milestone.title, resource: pathIn(call, rest), canUndo: true };
  return { milestone, rest, about };
}

export const createMilestone: Predictor = async (call) => {
  const given = bodyOf(call, call.pending.includes("title") ? Fields : Fields.required({ title: true }));
  const { title = "", description = "", state = "open", due_on } = given;
  return {
    ...creating(call, "milestones", stateOf, { title, description, state, due_on: momentOf(due_on) }),
    kind: "milestone",
    name: title,
  };
};

export const editMilestone: Predictor = async (call, key) => {
  const given = bodyOf(call, Fields);
  const { milestone, rest, about } = await requireMilestone(call, key);
  requireNoNulls(call, stateOf(milestone), { description: '"description": ""' });
  const due_on = Object(call.body).due_on === null ? NEVER : given.due_on;
  const change = setting(call, rest, milestone, editableIn, { ...given, due_on: due_on && dayOf(due_on) });
  const hasHour = milestone.due_on && !milestone.due_on.includes("T23:59:59");
  return {
    ...change,
    ...about,
    unchecked: hasHour ? [`It is due at ${milestone.due_on}. Any edit drops the time of day, for good.`] : [],
    // An edit that leaves the date out clears it.
    request: requestWith(call, { ...given, due_on: due_on ?? milestone.due_on ?? undefined }),
    invert(observed) {
      const body = valuesToRestore(change.before, observed);
      if ("due_on" in body) body.due_on = milestone.due_on ?? NEVER;
      return { method: "PATCH", path: about.resource, body };
    },
  };
};

export const deleteMilestone: Predictor = async (call, key) => {
  const { milestone, rest, about } = await requireMilestone(call, key);
  const count = milestone.open_issues + milestone.closed_issues;
  const body = { ...stateOf(milestone), due_on: milestone.due_on ?? undefined };
  return {
    ...deleting(call, rest, milestone, stateOf),
    ...about,
    unchecked:
      count > 0 ? [`It now has ${plural(count, "issue")}. Any still in it are left with no milestone.`] : [],
    undoNote: "An undo makes it again under a new id, with no issues in it.",
    invert: () => ({ method: "POST", path: pathIn(call, "milestones"), body }),
  };
};
