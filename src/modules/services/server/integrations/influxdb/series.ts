// The replies of InfluxQL, which versions 1 and 2 both answer at /query.

import { uniq } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../../../../shared/common.ts";
import { uniqueNames } from "../../../../../shared/tables.ts";
import type { List, Paging, Reply } from "../../integration.ts";
import { labelColumns } from "../../labels.ts";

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

export const resultsIn = ({ path, content }: Reply): Results | undefined =>
  isInfluxql(path) ? Results.safeParse(content).data : undefined;

export const errorIn = ({ error, results }: Results): string | undefined =>
  uniq([error, ...results.map((result) => result.error)].filter(Boolean)).join("; ") || undefined;

export function seriesRows({ results }: Results): List {
  const items = results.flatMap(({ statement_id, series }) =>
    series.flatMap(({ name, tags, columns, values }) => {
      const names = uniqueNames(columns);
      const source: JsonObject = {
        ...labelColumns(tags, [...names, "measurement"]),
        ...(name && { [names.includes("measurement") ? "_measurement" : "measurement"]: name }),
        ...(results.length > 1 && { statement_id }),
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

export const seriesPaging = ({ results }: Results): Paging =>
  results.some(({ partial, series }) => partial || series.some((each) => each.partial))
    ? { state: "cut", because: "InfluxDB stopped at its max-row-limit. Narrow the time, or GROUP BY time()." }
    : { state: "last" };
