// Written from GitHub's documentation, and not tried against GitHub itself.

import type { Integration } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { contentWithText } from "../git-hosts/files.ts";
import { gitHostRows } from "../git-hosts/lists.ts";
import { probeOwner } from "../git-hosts/probe.ts";
import { withTimes } from "../git-hosts/times.ts";
import { githubPaging } from "./paging.ts";
import { REFERENCE } from "./reference.ts";
import { skill } from "./skill.ts";

export const github: Integration = {
  recognisedBy: /^github/i,
  host: "api.github.com",
  authFor: () => "bearer",
  probe(access) {
    // GitHub Enterprise Server has its API under a prefix.
    const prefix = access.service.url.endsWith("/api/v3") ? "/api/v3" : "";
    return access.service.secret ? probeOwner(access, `${prefix}/user`) : probeAt(access, `${prefix}/meta`);
  },
  reference: REFERENCE,
  skill,
  prepare: withTimes,
  content: contentWithText,
  rows: gitHostRows,
  page: githubPaging,
};
