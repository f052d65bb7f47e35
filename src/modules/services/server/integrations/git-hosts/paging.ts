import { isPlainObject } from "es-toolkit";
import type { Paging, Reply } from "../../integration.ts";
import { linkHeader } from "../../reading/signals.ts";
import { lacksContent } from "./files.ts";
import { isRaw } from "./paths.ts";

/** For a reply that is one thing. A commit, a comparison and a combined status each hold a list that has pages. */
export function pagingOfOne(reply: Reply, adviceForFile: string): Paging {
  const { path, content } = reply;
  if (isRaw(path)) return { state: "last" };
  if (lacksContent(content))
    return { state: "cut", because: `The reply lacks the file's content. ${adviceForFile}` };
  const isShort =
    isPlainObject(content) &&
    (content.total_commits > content.commits?.length || content.total_count > content.statuses?.length);
  return isShort || linkHeader(reply, "next")
    ? { state: "cut", because: "A list inside the reply has more pages. Ask for them with `page`." }
    : { state: "last" };
}
