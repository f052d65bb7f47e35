// Written from GitHub's documentation, and not tried against GitHub itself.

import type { Integration } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { contentWithText } from "../git-hosts/files.ts";
import { gitHostRows } from "../git-hosts/lists.ts";
import { prepare } from "../git-hosts/prepare.ts";
import { probeOwner } from "../git-hosts/probe.ts";
import { isFromGitHost } from "../git-hosts/shapes.ts";
import { githubPaging } from "./paging.ts";
import { REFERENCE } from "./reference.ts";
import { skill } from "./skill.ts";

export const github: Integration = {
  recognisedBy: /^github/i,
  hasLookalikes: true,
  host: "api.github.com",
  authFor: () => "bearer",
  probe(access) {
    // GitHub Enterprise Server has its API under a prefix.
    const prefix = access.service.url.endsWith("/api/v3") ? "/api/v3" : "";
    return access.service.secret
      ? probeOwner(access, `${prefix}/user`)
      : probeAt(access, `${prefix}/meta`, ({ text }) => text.includes("verifiable_password_authentication"));
  },
  reference: REFERENCE,
  skill,
  prepare,
  content: contentWithText,
  rows: (reply) => (isFromGitHost(reply) ? gitHostRows(reply) : undefined),
  page: githubPaging,
};
