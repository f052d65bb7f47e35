export const skill = {
  tools: ["propose_plan"],
  description: "Read and change Gitea or Forgejo: repositories, files, issues, pull requests and commits",
  instructions: `Use api_request. Paths start with /api/v1. Find a repository with /repos/search and q. Under /repos/OWNER/REPO:
- /contents/PATH gives a file as text, or lists a folder. ref picks a branch, tag or commit. For a long file, search or read on with read_result.
- /git/trees/BRANCH with recursive=true lists every path.
- /issues lists only open ones, with pull requests among them. Its params are state (all, closed), type (issues, pulls), labels, q, and since (now-7d, by last update). /issues/NUMBER has the text, and /issues/NUMBER/comments the discussion. Use number in a path, never id.
- /pulls, /pulls/NUMBER/files, and /pulls/NUMBER.diff for the change as text.
- /commits takes sha (a branch), path, since and until. Add stat=false and files=false to make it quick. /git/commits/SHA.diff shows one.
- /branches, /tags, /releases, /labels and /milestones.
/repos/issues/search looks in every repository.

A list shows its main columns, and its result_id has every field. total is the count. Use page_size -1 before you add up or compare. A private repository that the token cannot see answers 404.

To edit a file, PATCH /contents/PATH with {"edits": [{"find": "…", "replace": "…"}], "message": "…"}. Each find must match once, or have "all": true. POST {"text": "…"} makes a file, and DELETE deletes one. Never write base64 or a sha. Hidden secrets stay as they are. branch picks the branch, and new_branch makes one.
Put several writes in one propose_plan. A pull request is two steps: the edit with "new_branch": "fix", then POST /pulls with title, "head": "fix" and base (the repository's default_branch). Further edits take "branch": "fix".
PATCH /issues/NUMBER sets title, body, state, assignees ([] clears) and milestone (an id; 0 clears). POST /issues/NUMBER/labels adds {"labels": ["bug"]}, and DELETE /issues/NUMBER/labels/NAME takes one off.`,
};
