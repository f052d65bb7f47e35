import { get } from "es-toolkit/compat";
import type { Integration } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { withJoined } from "../params.ts";
import { asTable, listPaging, listRows, smallerList } from "./lists.ts";
import { logPaging, logRows, logUrl } from "./logs.ts";
import { isFromCluster, tidy } from "./objects.ts";
import { REFERENCE } from "./reference.ts";
import { REFUSED_PATHS, refusal } from "./refusal.ts";
import { skill } from "./skill.ts";
import { isList, isLog, targetOf } from "./target.ts";
import { predict } from "./writes.ts";

/** The server answers these, as it does for `kubectl auth can-i`, and stores nothing. */
const ASKS_ABOUT_ITSELF =
  /^\/apis\/auth(entication|orization)\.k8s\.io\/v1\/selfsubject(access|rules)?reviews$/;

export const kubernetes: Integration = {
  recognisedBy: /^(kubernetes|k8s)/i,
  hasLookalikes: true,
  signature: { path: "/version", matches: ({ content }) => get(content, "gitVersion") !== undefined },
  authFor: () => "bearer",
  // Any account may read `/api`, whatever its roles. Anyone at all may read `/version`.
  probe: (access) => probeAt(access, "/api", ({ content }) => get(content, "kind") === "APIVersions"),
  // Only version 2 has every group, custom ones included, in one document.
  specPaths: ["/openapi/v2"],
  undescribed: { params: /^(includeObject|sinceTime)$/ },
  reference: REFERENCE,
  skill,
  refusal,
  unlisted: REFUSED_PATHS,
  postReads: (_request, path) => ASKS_ABOUT_ITSELF.test(path),

  prepare(given, { now, pageSize }) {
    // For a DELETE too, where a dropped selector would delete more.
    const draft = { ...given, url: withJoined(given.url, ["labelSelector", "fieldSelector"]) };
    if (draft.method !== "GET") return draft;
    const target = targetOf(draft);
    if (isLog(target)) return { ...draft, url: logUrl(draft.url, now, pageSize) };
    return isList(target) ? asTable(draft, pageSize) : draft;
  },
  content(reply) {
    const target = targetOf(reply);
    // A log stays text, even when it is one line of JSON.
    return isLog(target) ? reply.text : tidy(reply.content, target.resource === "secrets");
  },
  rows(reply) {
    const target = targetOf(reply);
    if (isLog(target)) return logRows(String(reply.content));
    if (!target.resource || !isFromCluster(reply.content)) return undefined;
    return (isList(target) && listRows(reply)) || { value: reply.content };
  },
  page(reply, progress) {
    const target = targetOf(reply);
    if (isLog(target)) return logPaging(reply);
    if (!isFromCluster(reply.content)) return undefined;
    return isList(target) ? listPaging(reply, progress) : { state: "last" };
  },
  smaller: smallerList,
  predict,
};
