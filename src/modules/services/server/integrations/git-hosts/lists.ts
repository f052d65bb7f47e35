import { isPlainObject } from "es-toolkit";
import { get } from "es-toolkit/compat";
import type { JsonObject } from "../../../../../shared/common.ts";
import type { List, Reply, Single } from "../../integration.ts";
import { withColumns } from "../columns.ts";
import { fileRows } from "./files.ts";
import { isRaw } from "./paths.ts";

/** A record is of the first kind whose fields it has, since many paths list the same kind. */
const KINDS: [telltale: string, columns: string][] = [
  ["number head base", "number title state draft merged_at user.login head.ref base.ref labels updated_at"],
  [
    "number title",
    "number title state is_pull repo user.login assignees labels milestone.title comments created_at updated_at",
  ],
  ["sha commit parents", "sha date author_name subject"],
  [
    "full_name default_branch",
    "full_name description private archived default_branch open_issues_count updated_at",
  ],
  ["name commit protected", "name protected commit.id commit.sha commit.timestamp"],
  ["tag_name", "id tag_name name draft prerelease author.login published_at"],
  ["name commit", "name commit.sha commit.created"],
  ["path type content", "path type size content"],
  ["path type sha", "path type size"],
  ["filename additions", "filename status additions deletions"],
  ["body user submitted_at", "id user.login state submitted_at body"],
  ["body user issue_url", "id type user.login created_at body label.name assignee.login new_title"],
  ["title open_issues", "id title state open_issues closed_issues due_on"],
  ["name color", "id name color description"],
  ["head_sha status", "id name display_title status conclusion event head_branch started_at run_started_at"],
  ["context target_url", "context status state description updated_at"],
  ["login", "id login full_name"],
];

/** Columns for what lies too deep to have one of its own. */
function withHandyColumns(item: unknown): unknown {
  if (!isPlainObject(item)) return item;
  if ("parents" in item && isPlainObject(item.commit)) {
    const { author, message } = item.commit;
    return {
      date: author?.date,
      author_name: author?.name,
      subject: String(message).split("\n")[0],
      ...item,
    };
  }
  // Both hosts list pull requests among the issues.
  return "number" in item && "title" in item && !("head" in item)
    ? { is_pull: Boolean(item.pull_request), ...item }
    : item;
}

/** A search across repositories has to say which each issue is in. */
function withRepository(items: unknown[], { path }: Reply): unknown[] {
  if (/\/repos\/[^/]+\/[^/]+\/issues\/?$/.test(path)) return items;
  return items.map((item) => {
    const repo =
      get(item, "repository.full_name") ?? /\/repos\/(.+)/.exec(get(item, "repository_url") ?? "")?.[1];
    return repo ? { repo, ...(item as JsonObject) } : item;
  });
}

/** A search, a tree and the like wrap their list, and count it. Gitea writes some empty lists as null. */
export function listOf({ path, headers, text, content }: Reply): unknown[] | undefined {
  if (isRaw(path) || text.trim() === "") return undefined;
  if (Array.isArray(content) || content === null) return content ?? [];
  // A combined status counts its list too, but its own state is the answer.
  if (!isPlainObject(content) || "id" in content || "state" in content) return undefined;
  const isWrapper =
    headers.has("x-total-count") ||
    ["total_count", "truncated", "dir_contents"].some((field) => field in content);
  const lists = Object.values(content).filter((field) => Array.isArray(field) || field === null);
  return isWrapper && lists.length > 0 ? (lists.find(Boolean) ?? []) : undefined;
}

export function gitHostRows(reply: Reply): List | Single {
  const listed = listOf(reply);
  if (!listed) return fileRows(reply) ?? { value: reply.content };
  const items = withRepository(listed.map(withHandyColumns), reply);
  const first: JsonObject = Object(items.find(Boolean));
  const columns = KINDS.find(([telltale]) => telltale.split(" ").every((field) => field in first))?.[1];
  return { items, shown: columns ? withColumns(items, columns.split(" ")) : undefined };
}
