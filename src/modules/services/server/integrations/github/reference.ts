// GitHub's API does not serve its own description, so these are the common reads.

import { mapKeys } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { operation, reference } from "../../openapi.ts";

const TIME = "now-7d or ISO 8601";
const PAGING = { per_page: "100 at most", page: "From 1" };
const ORDER = { sort: "Such as created or updated", direction: "asc or desc" };
const STATE = "open (the default), closed or all";
const NUMBER = { "{number}": "Its number, not its id" };

const REPOSITORY = { "{owner}": "A user or an organisation", "{repo}": "The repository's name" };

const one = (summary: string, parameters: Record<string, string> = {}): JsonObject => ({
  get: operation(summary, { ...REPOSITORY, ...parameters }),
});

const list = (summary: string, parameters: Record<string, string> = {}): JsonObject =>
  one(summary, { ...parameters, ...PAGING });

const IN_A_REPOSITORY = {
  "": one("Get a repository"),
  "/contents/{path}": one("Get a file as text, or list a folder", {
    "{path}": "From the root",
    ref: "A branch, tag or commit",
  }),
  "/git/trees/{ref}": one("List the files in a tree", {
    "{ref}": "A branch, tag or commit",
    recursive: "1 for all depths",
  }),
  "/git/blobs/{sha}": one("Get a file of over 1 MB as text", { "{sha}": "The file's sha" }),
  "/issues": list("List issues and pull requests", {
    state: STATE,
    labels: "Names, with commas between",
    assignee: "A login, none or *",
    creator: "A login",
    mentioned: "A login",
    milestone: "A number, none or *",
    since: `Updated after ${TIME}`,
    ...ORDER,
  }),
  "/issues/{number}": one("Get an issue", NUMBER),
  "/issues/{number}/comments": list("List the comments on an issue or a pull request", {
    ...NUMBER,
    since: TIME,
  }),
  "/pulls": list("List pull requests", { state: STATE, head: "OWNER:BRANCH", base: "A branch", ...ORDER }),
  "/pulls/{number}": one("Get a pull request", NUMBER),
  "/pulls/{number}/files": list("List the files that a pull request changes, with their patches", NUMBER),
  "/commits": list("List commits", {
    sha: "A branch or commit",
    path: "Only those that touch it",
    author: "A login",
    since: TIME,
    until: TIME,
  }),
  "/branches": list("List branches", { protected: "true or false" }),
  "/releases": list("List releases"),
  "/actions/runs": list("List workflow runs", {
    branch: "A name",
    event: "Such as push",
    status: "Such as failure",
    head_sha: "A commit",
  }),
};

export const REFERENCE = reference("GitHub", "v3", "/", {
  "/user/repos": {
    get: operation("List the repositories that the token can reach", { ...ORDER, ...PAGING }),
  },
  "/orgs/{org}/repos": {
    get: operation("List an organisation's repositories", { "{org}": "Its login", ...ORDER, ...PAGING }),
  },
  "/search/issues": {
    get: operation("Search issues and pull requests", {
      "q*": "Such as repo:OWNER/REPO is:issue is:open",
      sort: ORDER.sort,
      order: ORDER.direction,
      ...PAGING,
    }),
  },
  ...mapKeys(IN_A_REPOSITORY, (_operations, path) => `/repos/{owner}/{repo}${path}`),
});
