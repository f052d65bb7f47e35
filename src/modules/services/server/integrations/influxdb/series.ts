// The replies of InfluxQL, which versions 1 and 2 both answer at /query.

import { uniq } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../../../../shared/common.ts";
import { uniqueNames } from "../../../../../shared/tables.ts";
import { valuesOf } from "../../http.ts";
import type { List, Paging, Reply } from "../../integration.ts";
import { labelColumns } from "../../labels.ts";
import { listsTags, statementsIn } from "./influxql.ts";

const Series = z.object({
  name: z.string().optional(),
  tags: z.record(z.string(), z.string()).optional(),
  columns: z.array(z.string()).default([]),
  values: z.array(z.array(z.unknown())).default([]),
  partial: z.boolean().optional(),
});

const Results = z.object({
  error: z.string().optional(),
  results: z
    .array(
      z.object({
        statement_id: z.number().optional(),
        series: z.array(Series).default([]),
        messages: z.array(z.object({ text: z.string() })).default([]),
        error: z.string().optional(),
        partial: z.boolean().optional(),
      }),
    )
    .default([]),
});
type Results = z.infer<typeof Results>;

export const isInfluxql = (path: string): boolean => /^\/query\/?$/.test(path);

/** A reply in chunks is a list of such documents. */
export function resultsIn({ path, content }: Reply): Results | undefined {
  const chunks = isInfluxql(path) ? z.array(Results).safeParse([content].flat()).data : undefined;
  return (
    chunks && {
      error: chunks.find(({ error }) => error)?.error,
      results: chunks.flatMap(({ results }) => results),
    }
  );
}

const countStatements = (results: Results["results"]): number =>
  uniq(results.map(({ statement_id }, at) => statement_id ?? at)).length;

export const errorIn = ({ error, results }: Results): string | undefined =>
  uniq([error, ...results.map((result) => result.error)].filter(Boolean)).join("; ") || undefined;

export function seriesRows({ results }: Results): List {
  const hasSeveral = countStatements(results) > 1;
  const items = results.flatMap(({ statement_id, series }) =>
    series.flatMap(({ name, tags, columns, values }) => {
      const names = uniqueNames(columns);
      const source: JsonObject = {
        ...labelColumns(tags, [...names, "measurement"]),
        ...(name && { [names.includes("measurement") ? "_measurement" : "measurement"]: name }),
        ...(hasSeveral && { statement_id }),
      };
      return values.map((row) => ({
        ...Object.fromEntries(names.map((column, at) => [column, row[at]])),
        ...source,
      }));
    }),
  );
  const warnings = results.flatMap(({ messages }) => messages.map(({ text }) => text));
  return { items, shown: items, warnings };
}

export function seriesPaging({ results }: Results, { request }: Reply): Paging {
  const because = "InfluxDB stopped at its max-row-limit. Narrow the time, or GROUP BY time().";
  const given = (name: string): string[] => (request ? valuesOf(request, name) : []);
  const isChunked = uniq(given("chunked")).join() === "true";
  // In a chunk, `partial` only says that another follows.
  const ends = isChunked ? results.slice(-1) : results;
  if (ends.some(({ partial, series }) => partial || series.some((each) => each.partial)))
    return { state: "cut", because };
  // If the limit falls at the end of a statement, the later ones are left out with no sign.
  const [query = ""] = given("q");
  const asked = statementsIn(query).filter((statement) => /\b(select|show)\b/i.test(statement));
  if (countStatements(results) < asked.length) return { state: "cut", because };
  return listsTags(query) && !isChunked
    ? { state: "unproven", because: "InfluxDB may have stopped at its max-row-limit. Leave chunked out." }
    : { state: "last" };
}
