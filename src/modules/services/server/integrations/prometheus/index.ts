import { get } from "es-toolkit/compat";
import type { Integration } from "../../integration.ts";
import { probeAt } from "../../probe.ts";
import { isQueryPath, prepare } from "./prepare.ts";
import { fill } from "./promql.ts";
import { REFERENCE } from "./reference.ts";
import { page, rows } from "./rows.ts";
import { search } from "./search.ts";

const SKILL = `- Find a metric's name, type and labels with \`search_api_reference\` and words such as "cpu". Never guess a name.
- \`/api/v1/query\` with \`query\` gives one value for each series. \`/api/v1/query_range\` also takes \`start\` and \`end\`, such as \`now-30m\` and \`now\`. Leave \`step\` out.
- A range comes back as a summary of each series, highest first. Every sample is behind the \`result_id\`, as \`time\`, \`value\` and a column for each label, ready to chart.
- Let PromQL do the work. Take \`rate(x[5m])\` of a counter before you add it up. Use \`sum by (label)\`, and \`topk(5, …)\` in an instant query. Rank over a period with \`avg_over_time(x[30m])\` or \`max_over_time\`. A range can miss a spike between two steps.
- The share of a host's CPU in use, from 0 to 1, with the node exporter: \`1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle"}[30m]))\`. In a range, use \`[5m]\`. Its chart's unit is \`ratio\`.
- A percentile: \`histogram_quantile(0.95, sum by (le) (rate(x_bucket[5m])))\`.
- No rows means that no series matched, and not zero. \`up == 0\` and \`/api/v1/targets\` show what is not being scraped. \`/api/v1/alerts\` shows what is firing.
- Say the unit and the period with each figure, and pass on any \`warnings\`.`;

/** A call may leave out the prefix, which the reference then supplies. */
const RANGE_PATH = /^(\/api\/v1)?\/query_range\/?$/;

export const prometheus: Integration = {
  recognisedBy: /^prometheus/i,
  signature: {
    path: "/api/v1/status/buildinfo",
    matches: ({ content }) =>
      get(content, "status") === "success" && get(content, "data.version") !== undefined,
  },
  authFor: (secret) => (secret.includes(":") ? "basic" : "bearer"),
  probe: (access) =>
    probeAt(access, "/api/v1/query?query=1", ({ content }) => get(content, "status") === "success"),
  reference: REFERENCE,
  search,
  skill: { description: "Query metrics in Prometheus.", instructions: SKILL },
  postReads: (_request, path) => isQueryPath(path),
  prepare: (draft, { now }) => prepare(draft, now),
  rangeParams: (path) => (RANGE_PATH.test(path) ? { from: "start", to: "end", step: "step" } : undefined),
  fill,
  failure: ({ content }) => (get(content, "status") === "error" ? String(get(content, "error")) : undefined),
  rows,
  page,
};
