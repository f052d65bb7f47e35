import type { Integration, List, Reply, Single } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { contentWithText } from "../git-hosts/files.ts";
import { gitHostRows } from "../git-hosts/lists.ts";
import { prepare } from "../git-hosts/prepare.ts";
import { probeOwner } from "../git-hosts/probe.ts";
import { isFromGitHost } from "../git-hosts/shapes.ts";
import { ignoredFilters } from "./filters.ts";
import { giteaPaging } from "./paging.ts";
import { skill } from "./skill.ts";

const POST_READS = /^\/api\/v1\/(markdown(\/raw)?|markup|repos\/[^/]+\/[^/]+\/file-contents)\/?$/;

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
  skill,
  postReads: (_request, path) => POST_READS.test(path),
  prepare,
  content: contentWithText,
  rows,
  page: giteaPaging,
};
