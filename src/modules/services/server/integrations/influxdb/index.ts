import { isPlainObject } from "es-toolkit";
import { withoutEndSlash } from "../../address.ts";
import { FORM, valuesOf } from "../../http.ts";
import type { Access, Draft, Integration, Verdict } from "../../integration.ts";
import { operation, reference } from "../../openapi.ts";
import { probeAt } from "../../probe.ts";
import { absoluteTime } from "../../times.ts";
import { fill } from "./fill.ts";
import { FLUX_PATH, fluxError, fluxRecords } from "./flux.ts";
import { listsTags, onlyQueries } from "./influxql.ts";
import { errorIn, isInfluxql, resultsIn, seriesPaging, seriesRows } from "./series.ts";

const SKILL = `- Query with InfluxQL: \`GET /query\` with \`params: {"db": "…", "q": "…"}\`. Each row has its \`time\`, fields, tags and \`measurement\`.
- Look before you query: \`SHOW DATABASES\`, \`SHOW MEASUREMENTS\`, \`SHOW FIELD KEYS FROM m\`, \`SHOW TAG KEYS FROM m\`, \`SHOW TAG VALUES FROM m WITH KEY = "host"\`. A wrong name gives no rows and no error.
- Bound the time if the question does, and let InfluxDB aggregate: \`SELECT mean("usage") FROM "cpu" WHERE time > now() - 30m GROUP BY time(1m), "host"\`.
- Names take double quotes and values single ones: \`"host" = 'db1'\`. With the wrong quotes nothing matches.
- \`LIMIT\` counts for each series, and \`ORDER BY\` takes only time. To rank, use \`top()\` over a subquery.
- \`DROP\`, \`DELETE\`, \`CREATE\` and \`SELECT … INTO\` change data, and wait for approval.
- To add points, \`POST /write\` with \`params: {"db": "…"}\` and line protocol as the body: \`cpu,host=db1 usage=0.5\`. Query to see that they arrived.
- Version 2 also takes Flux, as \`POST /api/v2/query\` with \`params: {"org": "…"}\` and \`body: {"query": "…"}\`. Flux can write, so it waits for approval unless an admin has said that the token cannot.`;

/** For version 1, which publishes no description. */
const REFERENCE = reference("InfluxDB", "1", "/", {
  "/query": {
    get: operation("Run InfluxQL: SELECT points, or SHOW databases, measurements, tags and fields", {
      "q*": "Such as SELECT mean(usage) FROM cpu WHERE time > now() - 30m GROUP BY time(1m), host",
      db: "The database",
      rp: "The retention policy",
      epoch: "Gives times as numbers, in s, ms or ns",
      params: "JSON with the values of $placeholders",
    }),
  },
  "/ping": { get: operation("Check that it is up") },
});

async function probe(access: Access): Promise<Verdict> {
  const second = await probeAt(
    access,
    "/api/v2/buckets?limit=1",
    ({ content }) => "buckets" in Object(content),
  );
  if (![404, 501].includes(second.http_status ?? 0)) return second;
  return probeAt(access, "/query?q=SHOW+DATABASES", (reply) => Boolean(resultsIn(reply)?.results.length));
}

function prepare(draft: Draft, now: number): Draft {
  const { path, body } = draft;
  if (withoutEndSlash(path) === "/api/v2/delete" && isPlainObject(body))
    return {
      ...draft,
      body: { ...body, start: absoluteTime(body.start, now), stop: absoluteTime(body.stop, now) },
    };
  if (!isInfluxql(path)) return draft;
  const url = new URL(draft.url);
  const form = isPlainObject(body)
    ? body.q
    : new URLSearchParams(typeof body === "string" ? body : "").get("q");
  // Chunks lift the server's limit on rows, so they are asked for only where that limit would go unnoticed.
  if (listsTags(String(form ?? url.searchParams.get("q")))) url.searchParams.set("chunked", "true");
  else url.searchParams.delete("chunked");
  // CSV loses the types.
  return { ...draft, url, contentType: FORM, headers: { accept: "application/json" } };
}

const isFlux = (path: string): boolean => withoutEndSlash(path) === FLUX_PATH;

export const influxdb: Integration = {
  recognisedBy: /influx/i,
  signature: { path: "/ping", matches: ({ headers }) => headers.has("x-influxdb-version") },
  authFor: (secret) => (secret.includes(":") ? "basic" : "token"),
  probe,
  fill,
  specPaths: ["/api/v2/swagger.json"],
  undescribed: { params: /^chunked$/ },
  reference: REFERENCE,
  skill: { description: "Query and write time series in InfluxDB.", instructions: SKILL },
  postReads(request, path, { token_cannot_write }) {
    if (isFlux(path)) return token_cannot_write;
    const queries = isInfluxql(path) ? valuesOf(request, "q") : [];
    return (
      (queries.length > 0 && queries.every(onlyQueries)) || /^\/api\/v2\/query\/(analyze|ast)\/?$/.test(path)
    );
  },
  prepare: (draft, { now }) => prepare(draft, now),
  failure(reply) {
    const results = resultsIn(reply);
    return results ? errorIn(results) : isFlux(reply.path) ? fluxError(reply.text) : undefined;
  },
  content: ({ path, text }) => (isFlux(path) ? fluxRecords(text) : undefined),
  rows(reply) {
    const results = resultsIn(reply);
    return results && seriesRows(results);
  },
  page(reply) {
    const results = resultsIn(reply);
    return results ? seriesPaging(results, reply) : isFlux(reply.path) ? { state: "last" } : undefined;
  },
  caution: (path) =>
    isFlux(path)
      ? "A query can write. It counts as a read once an admin confirms that the service's token cannot."
      : undefined,
};
