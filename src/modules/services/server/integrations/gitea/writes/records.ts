// What is used of Gitea's records.

export interface Label {
  id: number;
  name: string;
  color: string;
  description: string;
  exclusive: boolean;
  is_archived: boolean;
}

export interface Milestone {
  id: number;
  title: string;
  description: string;
  state: string;
  due_on: string | null;
  open_issues: number;
  closed_issues: number;
}

export interface Repository {
  name: string;
  default_branch: string;
  empty: boolean;
  archived: boolean;
  stars_count: number;
  topics: string[] | null;
  permissions?: { admin: boolean };
  [setting: string]: unknown;
}

export interface TreeEntry {
  path: string;
  mode: string;
  sha: string;
}

export interface Branch {
  name: string;
  commit: { id: string };
  protected: boolean;
  user_can_push: boolean;
}

/** A pull request is read as one of these at `issues/NUMBER`, and as a `Pull` at `pulls/NUMBER`. */
export interface Issue {
  number: number;
  title: string;
  body: string;
  state: string;
  ref?: string;
  due_date: string | null;
  comments: number;
  assignees: { login: string }[] | null;
  labels: Label[] | null;
  milestone: Milestone | null;
  pull_request?: { merged: boolean } | null;
  repository?: { full_name: string };
}

export interface Pull extends Issue {
  /** `label` is the branch's name even after it is deleted. */
  head: { label: string; sha: string; repo_id: number };
  base: { ref: string; repo_id: number; repo: Repository };
  merged: boolean;
  mergeable: boolean;
  draft: boolean;
  allow_maintainer_edit: boolean;
}

export interface Comment {
  id: number;
  body: string;
  user: { login: string };
  issue_url: string;
  pull_request_url: string;
}
