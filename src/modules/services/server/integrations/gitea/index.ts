import type { Integration } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { contentWithText } from "../git-hosts/files.ts";
import { gitHostRows } from "../git-hosts/lists.ts";
import { probeOwner } from "../git-hosts/probe.ts";
import { withTimes } from "../git-hosts/times.ts";
import { giteaPaging } from "./paging.ts";
import { skill } from "./skill.ts";

const POST_READS = /^\/api\/v1\/(markdown(\/raw)?|markup|repos\/[^/]+\/[^/]+\/file-contents)\/?$/;

export const gitea: Integration = {
  recognisedBy: /gitea|forgejo/i,
  authFor: () => "token",
  probe: (access) =>
    access.service.secret ? probeOwner(access, "/api/v1/user") : probeAt(access, "/api/v1/version"),
  specPaths: ["/swagger.v1.json"],
  skill,
  postReads: (_request, path) => POST_READS.test(path),
  prepare: withTimes,
  content: contentWithText,
  rows: gitHostRows,
  page: giteaPaging,
};
