import { isPlainObject } from "es-toolkit";
import { get } from "es-toolkit/compat";
import type { JsonObject } from "../../../../../shared/common.ts";
import { withoutEndSlash } from "../../address.ts";
import type { Draft, Integration, Reply } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { absoluteTime } from "../../times.ts";
import { REFERENCE } from "./reference.ts";
import { rows } from "./rows.ts";
import { predict } from "./silences.ts";

const SKILL = `- \`GET /api/v2/alerts\` lists what is firing now, a row each, with a column for each label. Resolved alerts are not kept: for history, query \`ALERTS\` in Prometheus.
- \`state\` is \`active\` if an alert notifies, and \`suppressed\` if it is silenced or inhibited. A suppressed alert is still firing, so mention it.
- Filter with \`params: {"filter": ["severity=\\"critical\\"", "instance=~\\"db.*\\""]}\`. All must match.
- \`startsAt\` is when it began. Alerts that began together often share a cause.
- \`GET /api/v2/silences\` lists silences. Only those with \`state\` \`active\` mute anything.
- To silence, \`POST /api/v2/silences\` with \`{"matchers": [{"name": "alertname", "value": "…"}], "endsAt": "now+2h", "createdBy": "the user's name, or Signalbox", "comment": "…"}\`. First list the alerts with the same matchers as a filter, and match no more than was asked. \`DELETE /api/v2/silence/{id}\` ends one.`;

const STATUS = "/api/v2/status";

const isStatus = ({ content }: Reply): boolean =>
  ["cluster.status", "versionInfo"].every((field) => get(content, field));

function withTimes(fields: JsonObject, now: number): JsonObject {
  const times = ["startsAt", "endsAt"]
    .filter((name) => name in fields)
    .map((name) => [name, absoluteTime(fields[name], now)]);
  return { ...fields, ...Object.fromEntries(times) };
}

function prepare(draft: Draft, now: number): Draft {
  const { path, body } = draft;
  if (Array.isArray(body))
    return { ...draft, body: body.map((each) => (isPlainObject(each) ? withTimes(each, now) : each)) };
  if (withoutEndSlash(path) !== "/api/v2/silences" || !isPlainObject(body)) return draft;
  // Alertmanager insists on `isRegex`. A silence that is being changed keeps the start that it is given.
  const matchers = Array.isArray(body.matchers)
    ? body.matchers.map((matcher) => ({ isRegex: false, ...matcher }))
    : body.matchers;
  return { ...draft, body: withTimes({ ...(!body.id && { startsAt: "now" }), ...body, matchers }, now) };
}

export const alertmanager: Integration = {
  recognisedBy: /alertmanager/i,
  hasLookalikes: true,
  signature: { path: STATUS, matches: isStatus },
  authFor: (secret) => (secret.includes(":") ? "basic" : "bearer"),
  probe: (access) => probeAt(access, STATUS, isStatus),
  reference: REFERENCE,
  skill: { description: "See firing alerts and silences in Alertmanager.", instructions: SKILL },
  prepare: (draft, { now }) => prepare(draft, now),
  rows,
  predict,
  // Its API has no paging.
  page: ({ path, content }) =>
    path.startsWith("/api/v2/") && typeof content === "object" ? { state: "last" } : undefined,
};
