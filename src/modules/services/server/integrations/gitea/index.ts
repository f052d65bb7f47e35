import type { Integration, List, Reply, Single } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { contentWithText } from "../git-hosts/files.ts";
import { gitHostRows } from "../git-hosts/lists.ts";
import { probeOwner } from "../git-hosts/probe.ts";
import { withTimes } from "../git-hosts/times.ts";
import { giteaPaging } from "./paging.ts";
import { skill } from "./skill.ts";

const POST_READS = /^\/api\/v1\/(markdown(\/raw)?|markup|repos\/[^/]+\/[^/]+\/file-contents)\/?$/;

const labelsOf = (issue: unknown): string[] =>
  (Object(issue).labels ?? []).map(({ name }: { name: unknown }) => String(name).toLowerCase());

/** Gitea drops a label that it does not know from the filter, and so may answer with every issue. */
function rows(reply: Reply): List | Single {
  const found = gitHostRows(reply);
  const wanted = reply.url.searchParams.get("labels")?.toLowerCase().split(",") ?? [];
  const lacks = (name: string): boolean =>
    Boolean(found.items?.some((item) => !labelsOf(item).includes(name.trim())));
  const ignored = /\/issues(\/search)?\/?$/.test(reply.path)
    ? wanted.filter((name) => name && lacks(name))
    : [];
  if (ignored.length === 0) return found;
  return {
    ...found,
    warnings: [
      `Some of these lack the label ${ignored.join(" or ")}. Gitea ignores a label that does not exist.`,
    ],
  };
}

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
  rows,
  page: giteaPaging,
};
