import type { Draft, Integration, List, Reply, Single } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { contentWithText } from "../git-hosts/files.ts";
import { gitHostRows } from "../git-hosts/lists.ts";
import { prepare as prepareForGitHost } from "../git-hosts/prepare.ts";
import { probeOwner } from "../git-hosts/probe.ts";
import { isFromGitHost } from "../git-hosts/shapes.ts";
import { searchFileWrites } from "./files/reference.ts";
import { isFileWrite, withTextBody } from "./files/request.ts";
import { ignoredFilters } from "./filters.ts";
import { giteaPaging } from "./paging.ts";
import { predict } from "./predict.ts";
import { predictorAhead } from "./predict-ahead.ts";
import { skill } from "./skill.ts";

const POST_READS = /^\/api\/v1\/(markdown(\/raw)?|markup|repos\/[^/]+\/[^/]+\/file-contents)\/?$/;

const A_LABEL_OF_AN_ISSUE = /^(\/api\/v1)?\/repos\/[^/]+\/[^/]+\/issues\/\d+\/labels\/./;

/** Writes that are turned into Gitea's own before they are sent. */
const isOurOwn = (method: string, path: string): boolean =>
  isFileWrite(method, path) || (method === "DELETE" && A_LABEL_OF_AN_ISSUE.test(path));

function prepare(draft: Draft, context: { now: number }): Draft {
  const { method, path } = draft;
  if (!isOurOwn(method, path)) return prepareForGitHost(draft, context);
  if (path.startsWith("/api/")) return withTextBody(draft);
  // For other calls, the description supplies the prefix.
  const url = new URL(draft.url);
  url.pathname = `${url.pathname.slice(0, -path.length)}/api/v1${path}`;
  return withTextBody({ ...draft, url, path: `/api/v1${path}` });
}

function rows(reply: Reply): List | Single | undefined {
  if (!isFromGitHost(reply)) return undefined;
  const found = gitHostRows(reply);
  return found.items ? { ...found, warnings: ignoredFilters(reply, found.items) } : found;
}

export const gitea: Integration = {
  recognisedBy: /gitea|forgejo/i,
  authFor: () => "token",
  probe: (access) =>
    access.service.secret ? probeOwner(access, "/api/v1/user") : probeAt(access, "/api/v1/version"),
  specPaths: ["/swagger.v1.json"],
  undescribed: { calls: isOurOwn },
  search: searchFileWrites,
  skill,
  postReads: (_request, path) => POST_READS.test(path),
  prepare,
  content: contentWithText,
  rows,
  page: giteaPaging,
  predict,
  predictorAhead,
};
