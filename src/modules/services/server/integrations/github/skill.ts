export const skill = {
  description: "Read GitHub: repositories, files, issues, pull requests, commits and workflow runs",
  instructions: `Use api_request. /user/repos and /orgs/ORG/repos list repositories. Under /repos/OWNER/REPO:
- /contents/PATH gives a file as text, or lists a folder. ref picks a branch, tag or commit. For a long file, search or read on with read_result.
- /git/trees/BRANCH with recursive=1 lists every path.
- /issues lists only open ones, with pull requests among them (is_pull). Its params are state (all, closed), labels, assignee, and since (now-7d, by last update). /issues/NUMBER has the text, and /issues/NUMBER/comments the discussion. Use number in a path, never id.
- /pulls, and /pulls/NUMBER/files, whose handle has each file's patch.
- /commits takes sha (a branch), path, since and until.
- /branches, /releases and /actions/runs.
/search/issues takes q, such as "repo:OWNER/REPO is:issue is:open label:bug". It counts every match in total, and gives 1,000 at most.

A list shows its main columns, and its handle has every field. Use page_size -1 before you count or compare. A private repository that the token cannot see answers 404. The reference has only the common reads; GitHub's other REST paths work too.`,
};
