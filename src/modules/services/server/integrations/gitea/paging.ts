import { withParam } from "../../http.ts";
import type { Paging, Progress, Reply } from "../../integration.ts";
import { linkHeader, numberIn } from "../../reading/signals.ts";
import { listOf } from "../git-hosts/lists.ts";
import { pagingOfOne } from "../git-hosts/paging.ts";
import { inRepository, isContents } from "../git-hosts/paths.ts";
import { isFromGitHost, mayHaveTwins } from "../git-hosts/shapes.ts";

/** The size of a page, unless the server or the request sets another. */
const USUAL_PAGE = 30;

/** A timeline's total counts only the page, and that of commits ignores `since` and `until`. */
const miscounts = ({ path, url: { searchParams } }: Reply): boolean =>
  (isTimeline(path) && searchParams.has("page")) ||
  (inRepository(path) === "commits" && (searchParams.has("since") || searchParams.has("until")));

const isTimeline = (path: string): boolean => /^issues\/\d+\/timeline$/.test(inRepository(path) ?? "");

function isFullStatus({ path, url, content }: Reply): boolean {
  const pageSize = Math.min(numberIn(url.searchParams.get("limit")) ?? USUAL_PAGE, USUAL_PAGE);
  return (
    /^commits\/.+\/status$/.test(inRepository(path) ?? "") && Object(content).statuses?.length >= pageSize
  );
}

/** Gitea caps a page's size, and leaves out `Link` on many lists, so its total decides. */
export function giteaPaging(reply: Reply, { size, rowsSoFar }: Progress): Paging | undefined {
  const { url, path, headers, content } = reply;
  if (!isFromGitHost(reply)) return undefined;
  if (isFullStatus(reply))
    return {
      state: "unproven",
      because: "Gitea combines only one page of statuses. List …/statuses for all of them.",
    };
  const items = listOf(reply);
  if (!items) return pagingOfOne(reply, "Read it at /repos/OWNER/REPO/raw/PATH.");
  if (isContents(path)) return { state: "last" };
  const next = [
    { url: withParam(url, "page", Math.max(numberIn(url.searchParams.get("page")) ?? 1, 1) + 1) },
  ];
  if (miscounts(reply)) return size === 0 ? { state: "last" } : { state: "maybe", next };
  const total = numberIn(headers.get("x-total-count") ?? Object(content).total_count);
  if (total === undefined) return undefined;
  const isTrusted = Boolean(linkHeader(reply, "next")) && mayHaveTwins(items);
  return rowsSoFar >= total || size === 0
    ? { state: "last", total }
    : { state: "more", next, isTrusted, total };
}
