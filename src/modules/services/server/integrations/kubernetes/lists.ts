// A list as the API server lays it out for `kubectl get`, with each whole object behind its row.

import { isPlainObject, orderBy, pick } from "es-toolkit";
import { get } from "es-toolkit/compat";
import { z } from "zod";
import type { JsonObject } from "../../../../../shared/common.ts";
import { hideInData } from "../../../../../shared/secrets/index.ts";
import { type ServiceRequest, withParam } from "../../http.ts";
import type { Draft, List, Paging, Progress, Reply } from "../../integration.ts";
import { withSmallerLimit } from "../params.ts";
import { isList, targetOf } from "./target.ts";

const AS_TABLE = "application/json;as=Table;v=v1;g=meta.k8s.io, application/json";

/** What usually fits one reply. Events are small, and can be put in order only within a page. */
const PAGE_SIZE = { events: 4000, others: 200 };

/** The extra columns of `kubectl get -o wide` that are worth their room. */
const WIDE_COLUMNS = ["node", "images", "count"];

/** The fields in which the two events APIs say when it last happened, best first. */
const EVENT_TIMES = [
  "series.lastObservedTime",
  "lastTimestamp",
  "deprecatedLastTimestamp",
  "eventTime",
  "metadata.creationTimestamp",
];

const Fields = z.record(z.string(), z.unknown());

const Table = z.object({
  kind: z.literal("Table"),
  columnDefinitions: z.array(z.object({ name: z.string(), priority: z.number().default(0) })),
  rows: z.array(z.object({ cells: z.array(z.unknown()), object: Fields.nullish() })).nullable(),
});

/** What a server that cannot make tables answers. */
const PlainList = z.object({ items: z.array(Fields).nullable() });

const ListMeta = z.object({
  metadata: z.object({ continue: z.string().optional(), remainingItemCount: z.number().optional() }),
});

interface Row {
  cells: JsonObject;
  object: JsonObject;
}

export function asTable(draft: Draft, pageSize: number): Draft {
  const usual = PAGE_SIZE[targetOf(draft).resource === "events" ? "events" : "others"];
  const limit = draft.url.searchParams.get("limit") ?? (pageSize > 0 ? pageSize : usual);
  const url = withParam(withParam(draft.url, "limit", limit), "includeObject", "Object");
  return { ...draft, url, headers: { accept: AS_TABLE } };
}

export const smallerList = ({ url }: ServiceRequest, path: string): { url: URL } | undefined =>
  isList(targetOf({ url, path })) ? withSmallerLimit(url, PAGE_SIZE.others) : undefined;

const columnName = (heading: string): string =>
  heading
    .toLowerCase()
    .replace("(s)", "s")
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");

function rowsIn(content: unknown): { rows: Row[]; columns: string[] } | undefined {
  const table = Table.safeParse(content).data;
  if (!table) {
    const rows = PlainList.safeParse(content).data?.items?.map((object) => ({
      cells: { name: get(object, "metadata.name"), created: get(object, "metadata.creationTimestamp") },
      object,
    }));
    return rows && { rows, columns: ["name", "created"] };
  }
  const all = table.columnDefinitions.map(({ name, priority }) => ({ name: columnName(name), priority }));
  const rows = (table.rows ?? []).map(({ cells, object }) => ({
    // Only now has a cell the name that may show it to be a secret.
    cells: hideInData(
      Object.fromEntries(all.map(({ name }, at) => [name, cells[at] === "<none>" ? null : cells[at]])),
    ),
    object: object ?? {},
  }));
  const columns = all.filter(({ name, priority }) => priority === 0 || WIDE_COLUMNS.includes(name));
  return { rows, columns: columns.map(({ name }) => name) };
}

/**
 * An object's fields as columns, such as `status.phase`, which leaves the name `status` to the table's own column. Maps
 * whose keys people choose, such as labels and a ConfigMap's data, stay JSON, or each key would take a column.
 */
function columnsOf(object: JsonObject): JsonObject {
  const cell = (value: unknown): unknown => (isPlainObject(value) ? JSON.stringify(value) : value);
  return Object.fromEntries(
    Object.entries(object).flatMap(([name, value]) =>
      isPlainObject(value) && !/^(binary)?data$/i.test(name)
        ? Object.entries(value).map(([field, inner]) => [`${name}.${field}`, cell(inner)])
        : [[name, cell(value)]],
    ),
  );
}

function newestFirst(rows: Row[]): Row[] {
  const timed = rows.map(({ cells, object }) => {
    const time = EVENT_TIMES.map((field) => get(object, field)).find(Boolean);
    return { cells: { time, ...cells }, object };
  });
  return orderBy(timed, [({ cells }) => Date.parse(String(cells.time))], ["desc"]);
}

export function listRows(reply: Reply): List | undefined {
  const found = rowsIn(reply.content);
  if (!found) return undefined;
  const isEvents = targetOf(reply).resource === "events";
  const rows = (isEvents ? newestFirst(found.rows) : found.rows).map(({ cells, object }) => ({
    cells: { ...pick(Object(object.metadata), ["namespace"]), ...cells },
    object,
  }));
  const spansNamespaces =
    !reply.url.pathname.includes("/namespaces/") && rows.some(({ cells }) => cells.namespace);
  const columns = [
    ...(isEvents ? ["time"] : []),
    ...(spansNamespaces ? ["namespace"] : []),
    ...found.columns,
  ];
  const isPaged = Boolean(ListMeta.safeParse(reply.content).data?.metadata.continue);
  return {
    columns,
    items: rows.map(({ cells, object }) => ({ ...cells, ...columnsOf(object) })),
    shown: rows.map(({ cells }) => pick<JsonObject, string>(cells, columns)),
    warnings:
      isEvents && isPaged
        ? [
            "Events are in order only within a page, so these may not be the newest. Narrow them with fieldSelector, or sort all pages by time.",
          ]
        : [],
  };
}

export function listPaging({ url, content }: Reply, { rowsSoFar }: Progress): Paging | undefined {
  const metadata = ListMeta.safeParse(content).data?.metadata;
  if (!metadata) return undefined;
  if (!metadata.continue) return { state: "last" };
  const next = withParam(url, "continue", metadata.continue);
  // The token has the version in it, and the server refuses to be given both.
  for (const name of ["resourceVersion", "resourceVersionMatch"]) next.searchParams.delete(name);
  const { remainingItemCount: remaining } = metadata;
  return {
    state: "more",
    next: [{ url: next }],
    isTrusted: next.href !== url.href,
    total: remaining === undefined ? undefined : rowsSoFar + remaining,
  };
}
