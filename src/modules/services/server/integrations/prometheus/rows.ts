import { isPlainObject, omit, pick } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { valuesOf } from "../../http.ts";
import type { List, Paging, Reply, Single } from "../../integration.ts";
import { type Labels, labelColumns } from "../../labels.ts";
import { QueryResult, sampleRows } from "./samples.ts";

const records = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isPlainObject) : []);

const texts = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

const withLabels = (first: JsonObject, labels: unknown): JsonObject => ({
  ...first,
  ...labelColumns(labels as Labels, Object.keys(first)),
});

function targets({ activeTargets, droppedTargets }: JsonObject): List {
  const all = [
    ...records(activeTargets),
    ...records(droppedTargets).map((target): JsonObject => ({ ...target, health: "dropped" })),
  ];
  const shown = all.map((target) =>
    withLabels(pick(target, ["health", "lastError", "lastScrape", "scrapeUrl"]), target.labels),
  );
  return { shown, items: all.map((target, at) => ({ ...shown[at], ...omit(target, ["labels"]) })) };
}

const alerts = (data: JsonObject): List => ({
  items: records(data.alerts).map(({ labels, value, ...alert }) =>
    withLabels({ ...alert, value: Number.isFinite(Number(value)) ? Number(value) : null }, labels),
  ),
});

function rules({ groups }: JsonObject): List {
  const items = records(groups).flatMap(({ name: group, file, rules }) =>
    records(rules).map((rule): JsonObject => ({ group, ...rule, file })),
  );
  const columns = ["group", "name", "type", "state", "health", "lastError", "query", "duration"];
  return { items, shown: items.map((rule) => pick(rule, columns)) };
}

const metadata = (data: JsonObject): List => ({
  items: Object.entries(data).flatMap(([metric, entries]) =>
    records(entries).map((entry) => ({ metric, ...entry })),
  ),
});

const LISTS = new Map(Object.entries({ targets, alerts, rules, metadata }));

function dataRows(path: string, data: unknown): List | Single {
  if (Array.isArray(data)) return { items: data, shown: data };
  const result = QueryResult.safeParse(data).data;
  if (result) return sampleRows(result);
  const toList = LISTS.get(path.replace(/^\/api\/v1\/|\/$/g, ""));
  return toList && isPlainObject(data) ? toList(data) : { value: data };
}

/** Every reply of the API has this form. Others, such as that of `/metrics`, do not. */
const envelopeOf = ({ content }: Reply): JsonObject | undefined =>
  isPlainObject(content) && content.status === "success" ? content : undefined;

export function rows(reply: Reply): List | Single | undefined {
  const envelope = envelopeOf(reply);
  if (!envelope) return undefined;
  const found = dataRows(reply.path, envelope.data);
  return {
    ...found,
    warnings: [...texts(envelope.warnings), ...texts(envelope.infos), ...(found.warnings ?? [])],
  };
}

/** Some stores truncate with no warning. One that gives more than the limit has ignored it. */
function fillsLimit({ request, path }: Reply, data: JsonObject): boolean {
  const { length } = Object.keys(Array.isArray(data.result) ? data.result : data);
  // The limit of `/targets/metadata` counts targets, each of which has many rows.
  const isFilled = (limit: number): boolean =>
    path.endsWith("/metadata") ? length >= limit : length === limit;
  return (request ? valuesOf(request, "limit") : [])
    .map(Number)
    .some((limit) => limit > 0 && isFilled(limit));
}

/** Prometheus has no pages. It warns when it truncates, or when a store behind it gave only part. */
export function page(reply: Reply): Paging | undefined {
  const envelope = envelopeOf(reply);
  if (!envelope) return undefined;
  const data = Object(envelope.data);
  const warnings = texts(envelope.warnings).filter((warning) => !warning.startsWith("PromQL "));
  if (warnings.some((warning) => /truncated/i.test(warning)) || data.groupNextToken)
    return {
      state: "cut",
      because:
        "Prometheus truncated the result at its limit, and has no next page. Leave limit and page_size out.",
    };
  if (envelope.isPartial === true)
    return { state: "cut", because: "The store says that the result is partial. Try again later." };
  if (warnings.length > 0)
    return { state: "unproven", because: "Prometheus gave a warning, so some data may be missing." };
  return fillsLimit(reply, data)
    ? {
        state: "unproven",
        because: "The result is as long as its limit, so there may be more. Leave limit and page_size out.",
      }
    : { state: "last" };
}
