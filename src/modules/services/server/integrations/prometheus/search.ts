// Finds the metrics and labels that a Prometheus holds.

import { chunk, orderBy, sumBy } from "es-toolkit";
import { z } from "zod";
import { ApiError } from "../../../../../shared/errors.ts";
import { clip, plural } from "../../../../../shared/text.ts";
import type { ReferenceQuery } from "../../../contract/descriptions.ts";
import type { Access } from "../../integration.ts";
import { errorMessageOf } from "../../reading/failures.ts";

const METRICS_PER_PAGE = 15;
/** Each costs a request. */
const METRICS_WITH_LABELS = 5;
const MAX_LABELS = 5;
const MAX_VALUES = 20;
const MAX_WORDS = 10;

const FILLER = /^(the|of|in|on|by|for|per|and|all|list|get|which|what|metrics?|labels?)$/;

const Names = z.array(z.string());
const Metadata = z.record(z.string(), z.array(z.object({ type: z.string(), help: z.string() })));

async function ask<T>({ get, service }: Access, path: string, schema: z.ZodType<T>): Promise<T> {
  const reply = await get(`/api/v1${path}`);
  const data = schema.safeParse(Object(reply.content).data).data;
  if (reply.ok && data) return data;
  throw new ApiError("service_error", errorMessageOf(service.name, reply));
}

const listed = (names: string[], max: number): string =>
  clip(names.slice(0, max).join(", "), 400) + (names.length > max ? `, and ${names.length - max} more` : "");

function families(metrics: string[]): string {
  const groups = [...Map.groupBy(metrics, (name) => name.split(/[_:.]/)[0])];
  const counted = orderBy(groups, [([, { length }]) => length], ["desc"]).map(
    ([start, { length }]) => `${start} (${length})`,
  );
  return `# ${plural(metrics.length, "metric")}\nSearch with words to find them. By first word: ${listed(counted, 40)}.`;
}

export async function search({ query, page }: ReferenceQuery, access: Access): Promise<string | undefined> {
  if (/^`?([a-z]+ )?\//i.test(query.trim())) return undefined;
  const words = query
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && !FILLER.test(word))
    .slice(0, MAX_WORDS);
  const metrics = await ask(access, "/label/__name__/values", Names);
  if (words.length === 0) return families(metrics);

  const [labels, metadata] = await Promise.all([
    ask(access, "/labels", Names),
    // Some compatible stores have no metadata.
    ask(access, "/metadata", Metadata).catch((): z.infer<typeof Metadata> => ({})),
  ]);
  const about = (name: string) =>
    (metadata[name] ?? metadata[name.replace(/_(bucket|sum|count|total)$/, "")])?.[0];
  const scoreOf = (name: string): number => {
    const [lower, help] = [name.toLowerCase(), about(name)?.help?.toLowerCase() ?? ""];
    const parts = lower.split(/[_:.]/);
    return sumBy(words, (word) =>
      parts.includes(word) ? 4 : lower.includes(word) ? 3 : Number(help.includes(word)),
    );
  };
  const scored = metrics.map((name) => ({ name, score: scoreOf(name) })).filter(({ score }) => score > 0);
  const pages = chunk(
    orderBy(scored, ["score", ({ name }) => name.length], ["desc", "asc"]),
    METRICS_PER_PAGE,
  );

  const metricLines = (pages[page - 1] ?? []).map(async ({ name }, at) => {
    const { type, help } = about(name) ?? {};
    const selector = new URLSearchParams({ "match[]": `{__name__=${JSON.stringify(name)}}` });
    const own = at < METRICS_WITH_LABELS ? await ask(access, `/labels?${selector}`, Names) : [];
    const shown = own.filter((label) => label !== "__name__");
    return `- \`${name}\`${type ? ` (${type})` : ""} ${clip(help ?? "", 100)}${shown.length > 0 ? ` Labels: ${listed(shown, MAX_VALUES)}.` : ""}`;
  });
  const labelLines = labels
    .filter(
      (label) =>
        page === 1 && label !== "__name__" && words.some((word) => label.toLowerCase().includes(word)),
    )
    .slice(0, MAX_LABELS)
    .map(
      async (label) =>
        `- Label \`${label}\`: ${listed(await ask(access, `/label/${encodeURIComponent(label)}/values`, Names), MAX_VALUES)}`,
    );
  const lines = await Promise.all([...metricLines, ...labelLines]);
  if (lines.length === 0)
    return `No ${page > 1 ? "further " : ""}metric or label matches.\n\n${families(metrics)}`;
  const more =
    page < pages.length
      ? [`${plural(scored.length, "metric")} match. For more, repeat the query with page ${page + 1}.`]
      : [];
  return ["# Metrics and labels", ...lines, ...more].join("\n");
}
