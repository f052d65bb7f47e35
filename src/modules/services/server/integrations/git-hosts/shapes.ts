// Tells a git host's reply from that of another API which only shares its name.

import { isPlainObject } from "es-toolkit";
import type { Reply } from "../../integration.ts";
import { saysMore } from "../../reading/signals.ts";
import { listOf } from "./lists.ts";
import { apiPath, isRaw } from "./paths.ts";

const ROOTS = /^\/(repos|repositories|users?|orgs|teams|search|issues|notifications|packages|admin)(\/|$)/;

/** Most of a host's records have one of these, and few of another API's do. */
const MARKS = [
  "node_id",
  "html_url",
  "sha",
  "commit",
  "number",
  "login",
  "filename",
  "file_contents",
  "total_commits",
];

const hasAny = (record: unknown, fields: string[]): boolean =>
  isPlainObject(record) && fields.some((field) => field in record);

export function isFromGitHost(reply: Reply): boolean {
  const { path, headers, content } = reply;
  if (headers.has("x-github-request-id") || isRaw(path)) return true;
  if (!ROOTS.test(apiPath(path)) || typeof content === "string") return false;
  // Neither host points to a next page in the body.
  if (isPlainObject(content) && saysMore({ headers: new Headers(), wrappers: [content] })) return false;
  if (!Array.isArray(content))
    return listOf(reply) !== undefined || hasAny(content, [...MARKS, "id", "name", "encoding"]);
  return (
    content.length === 0 ||
    headers.has("x-total-count") ||
    content.some((item) => hasAny(item, [...MARKS, "color"]))
  );
}

/** Commits, files and branches have no `id`, but never equal one another. One that comes twice is a true repeat. */
export const mayHaveTwins = (items: unknown[]): boolean =>
  items.every((item) => isPlainObject(item) && !hasAny(item, ["sha", "name", "path", "filename"]));
