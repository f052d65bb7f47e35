import { isBlank } from "../../../../core/platform/records.ts";
import { linesOf } from "../../../../core/platform/whole-results.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import type { RowLines } from "../../../../shared/tables.ts";
import { type Connection, connect } from "../connection.ts";
import type { List, Reply, Single } from "../integration.ts";
import type { ResolvedCall } from "../resolve.ts";
import { parsed } from "./content.ts";
import { failureOf } from "./failures.ts";
import { lateStart } from "./late-start.ts";
import { envelopeOf, listFinder, type listIn } from "./lists.ts";
import { firstUrl, pager } from "./paging.ts";
import { emptyNote, listPreview, singlePreview, warningOn } from "./preview.ts";
import { pagingOfSingle } from "./single.ts";
import { type TableBuilder, tableBuilder } from "./table.ts";
import { readWhatFits } from "./too-large.ts";
import {
  type Answer,
  type Failed,
  FULL,
  type Shortfall,
  type Source,
  unproven,
  type Walked,
  walk,
} from "./walk.ts";

/** How a service refuses a page size, in a status or inside a 200. */
const REFUSES_SIZE = [200, 400, 413, 422];

function rowsOf({ integration }: ResolvedCall, reply: Reply, findList: typeof listIn): List | Single {
  const content = hideInData(integration?.content?.(reply) ?? reply.content, reply.url.pathname);
  const known = integration?.rows?.({ ...reply, content });
  if (known) return known;
  const items = findList({ ...reply, content })?.items;
  // The field's name says "first page", because a `next` inside it would otherwise seem to contradict `complete`.
  return items ? { items, extra: { first_page_envelope: envelopeOf(content, items) } } : { value: content };
}

function sourceOf(connection: Connection, resolved: ResolvedCall): Omit<Source, "keep"> {
  const { service, integration, request, checked } = resolved;
  const expectsData = checked?.operation ? checked.operation.repliesJson : integration !== undefined;
  const [findList, pagingOf] = [listFinder(), pager(service.url, checked?.operation?.paging)];
  return {
    async fetch(change) {
      const sent = { ...request, ...change, headers: { ...request.headers, ...change.headers } };
      const reply = {
        ...parsed(service.url, await readWhatFits(connection, sent, integration)),
        request: sent,
      };
      const reason = failureOf(service.name, reply, integration, expectsData);
      return reason
        ? { reason, http_status: reply.status }
        : { reply, rows: rowsOf(resolved, reply, findList) };
    },
    pagingOf: (reply, progress) => integration?.page?.(reply, progress) ?? pagingOf(reply, progress),
  };
}

/** The size that is added to fetch every page only saves requests, so a service that refuses it is asked without it. */
async function firstPage(
  source: Pick<Source, "fetch">,
  resolved: ResolvedCall,
  pageSize: number,
): Promise<Answer | Failed> {
  const asWritten = resolved.request.url;
  const url = firstUrl(asWritten, resolved.checked?.operation?.paging, pageSize);
  const first = await source.fetch({ url });
  const mayBeOurs = pageSize === -1 && url.href !== asWritten.href;
  return !first.rows && mayBeOurs && REFUSES_SIZE.includes(first.http_status) ? source.fetch({}) : first;
}

function keepSingle(
  { integration, checked }: ResolvedCall,
  table: TableBuilder,
  reply: Reply,
  { value }: Single,
): Shortfall | undefined {
  const rows = isBlank(value) ? [] : typeof value === "string" ? linesOf(value) : [value];
  if (typeof value === "string") table.addColumns(["value"]);
  if (!rows.every((row) => table.add(row))) return FULL;
  const paging =
    integration?.page?.(reply, { size: 1, rowsSoFar: 1, pagesSoFar: 1 }) ??
    pagingOfSingle(reply, checked?.operation?.paging);
  if (paging.state === "last") return unproven(paging.doubt);
  return "because" in paging
    ? { because: paging.because, isCut: paging.state === "cut" }
    : { because: "The service may have more than this reply.", isCut: paging.state === "more" };
}

interface Fetched {
  rows: RowLines;
  summary: JsonObject;
  preview: JsonObject;
  forModel(): JsonObject;
}

interface ReadOptions {
  pageSize: number;
  fields?: string[];
  signal?: AbortSignal;
}

export async function fetchRows(
  workspace: Workspace,
  resolved: ResolvedCall,
  table: TableBuilder,
  { pageSize, fields = [], signal }: ReadOptions,
): Promise<Fetched | Failed> {
  const { problems = [], doubts = [] } = resolved.checked ?? {};
  const source = sourceOf(await connect(workspace, resolved.service, signal), resolved);
  const first = await firstPage(source, resolved, pageSize);
  if (!first.rows) return { ...first, reason: [first.reason, ...problems].join(" ") };

  const { reply, rows } = first;
  const warnings = new Set([...doubts, ...(rows.warnings ?? [])]);
  const pages = listPreview(fields);
  let main = 0;
  function keep(list: List): boolean {
    for (const warning of list.warnings ?? []) warnings.add(warning);
    const { columns, items } = pages.add(list);
    // Chosen fields come before even an integration's first columns.
    table.addColumns(
      fields.length > 0 ? [...columns, ...(list.columns ?? [])] : [...(list.columns ?? []), ...columns],
    );
    main ||= table.positionAfter(columns);
    return items.every((item) => table.add(item));
  }
  let { shortfall, total }: Walked = rows.items
    ? await walk({ ...source, keep }, reply, rows, pageSize === -1)
    : { shortfall: keepSingle(resolved, table, reply, rows) };
  const late = rows.items && total !== table.count() ? lateStart(resolved, reply) : undefined;
  shortfall = late?.isCut ? late : (shortfall ?? late);
  if (table.isTooWide()) warnings.add("The handle has no room for some of the fields.");

  const lines = { ...table.finish(), partial: shortfall?.isCut, unproven: shortfall && !shortfall.isCut };
  const preview = rows.items ? pages : singlePreview(rows.value, fields);
  for (const warning of warningOn(preview.unknownFields(), lines.columns)) warnings.add(warning);
  const summary = {
    http_status: reply.status,
    complete: !shortfall,
    ...(shortfall?.isCut && { cut: true }),
    incomplete_because: shortfall?.because,
    ...(rows.items && { row_count: lines.rowCount, total, result_columns: lines.columns.join(", ") }),
    ...(main > 0 && main < lines.columns.length && { main_column_count: main }),
    ...(warnings.size > 0 && { warnings: [...warnings] }),
    note: emptyNote(rows.items ? pages.data() : rows.value),
  };
  return {
    rows: lines,
    summary,
    preview: { ...rows.extra, data: preview.data() },
    forModel: () => ({ ...rows.extra, ...preview.forModel(table.filledColumns()) }),
  };
}

/** Reads from a service, stores the rows under a handle, and reports whether they are complete. */
export async function readService(
  workspace: Workspace,
  resolved: ResolvedCall,
  options: ReadOptions,
): Promise<JsonObject> {
  const fetched = await fetchRows(workspace, resolved, tableBuilder(), options);
  if (!fetched.rows) return { status: "error", ...fetched };
  const { summary, preview } = fetched;
  const { http_status, result_columns, main_column_count, ...about } = summary;
  return {
    ...summary,
    result_id: await workspace.results.save(fetched.rows),
    ...preview,
    for_model: { ...(http_status !== 200 && { http_status }), ...about, ...fetched.forModel() },
  };
}
