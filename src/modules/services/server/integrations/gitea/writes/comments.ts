import { z } from "zod";
import { bodyOf } from "./body.ts";
import { aboutIssue, requireIssue } from "./issue-fields.ts";
import type { Comment } from "./records.ts";
import { type Predictor, pathIn, type RepoWrite, requireIn } from "./repo-write.ts";
import { creating, deleting, setting } from "./states.ts";

const Text = z.object({ body: z.string().min(1) });

const stateOf = ({ body }: Comment) => ({ body });

const textIn = (call: RepoWrite): string | undefined =>
  bodyOf(call, call.pending.includes("body") ? Text.partial() : Text).body;

export const createComment: Predictor = async (call, number) => {
  const body = textIn(call);
  const { kind, name } = aboutIssue(call, await requireIssue(call, number));
  return {
    ...creating(call, "issues/comments", stateOf, { body }),
    kind: "comment",
    name: `on ${kind} ${name}`,
    names: [],
  };
};

export const changeComment: Predictor = async (call, id) => {
  const rest = `issues/comments/${id}`;
  const comment = await requireIn<Comment>(call, rest, `Comment ${id} of ${call.repo}`);
  const number = (comment.issue_url || comment.pull_request_url).split("/").at(-1);
  const about = {
    kind: "comment",
    name: `by ${comment.user.login} on ${comment.issue_url ? "issue" : "pull request"} #${number}`,
    resource: pathIn(call, rest),
    names: [],
    canUndo: true,
  };
  const body = stateOf(comment);
  if (call.method === "PATCH")
    return {
      ...setting(call, rest, comment, stateOf, { body: textIn(call) }),
      ...about,
      invert: () => ({ method: "PATCH", path: about.resource, body }),
    };
  return {
    ...deleting(call, rest, comment, stateOf),
    ...about,
    undoNote:
      "An undo posts its text as a new comment by the token's user, without its reactions or attachments.",
    invert: () => ({ method: "POST", path: pathIn(call, `issues/${number}/comments`), body }),
  };
};
