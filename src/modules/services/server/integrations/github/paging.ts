import type { Paging, Progress, Reply } from "../../integration.ts";
import { linkHeader, numberIn } from "../../reading/signals.ts";
import { listOf } from "../git-hosts/lists.ts";
import { pagingOfOne } from "../git-hosts/paging.ts";
import { inRepository } from "../git-hosts/paths.ts";
import { isFromGitHost, mayHaveTwins } from "../git-hosts/shapes.ts";

/** Lists that GitHub ends at a fixed length, with no sign that it did. */
const CAPS: [path: RegExp, rows: number, instead: string][] = [
  [/^contents(\/|$)/, 1000, "List /git/trees/BRANCH"],
  [/^pulls\/\d+\/commits$/, 250, "List /commits for its branch"],
  [/^pulls\/\d+\/files$/, 3000, "Compare the two branches' trees"],
];

/** GitHub sends a `Link` to the next page whenever there is one. */
export function githubPaging(reply: Reply, { rowsSoFar }: Progress): Paging | undefined {
  if (!isFromGitHost(reply)) return undefined;
  const items = listOf(reply);
  if (!items) return pagingOfOne(reply, "Read it at /repos/OWNER/REPO/git/blobs/SHA.");
  const { total_count, incomplete_results, truncated } = Object(reply.content);
  const total = numberIn(total_count);
  if (truncated) return { state: "cut", because: "GitHub cut the tree. List its folders one at a time." };
  const doubt = incomplete_results
    ? "GitHub's search ran out of time, so it may have missed some."
    : undefined;
  const link = URL.parse(linkHeader(reply, "next") ?? "");
  if (link) {
    // The link may name the repository by its id, so only its query is taken.
    const url = new URL(link.search, reply.url);
    return {
      state: "more",
      next: [{ url }],
      isTrusted: url.href !== reply.url.href && mayHaveTwins(items),
      total,
      doubt,
    };
  }
  const cap = CAPS.find(([path, rows]) => rowsSoFar >= rows && path.test(inRepository(reply.path) ?? ""));
  return cap
    ? { state: "cut", because: `GitHub lists ${cap[1]} of these at most. ${cap[2]} instead.` }
    : { state: "last", total, doubt };
}
