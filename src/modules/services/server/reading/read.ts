import { digest } from "../../../../core/platform/secrets.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import type { RowLines } from "../../../../shared/tables.ts";
import { plural } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { type Connection, connect, type ServiceReply } from "../connection.ts";
import type { Plan } from "../plan.ts";
import { contentOf, envelopeOf, errorMessageOf, listIn } from "./content.ts";
import { continuationOf, type Page, SIZE_PARAMS, withParam } from "./paging.ts";
import { saysMore, totalOf } from "./signals.ts";
import { type TableBuilder, tableBuilder } from "./table.ts";

const PREVIEW_ROWS = 50;

/** A large page means fewer requests. A server with a lower maximum returns fewer rows. */
const LARGE_PAGE = 100;

const FULL = `The limit of ${plural(SERVICE_LIMITS.rowsPerRead, "row")} or ${formatBytes(LIMITS.resultBytes)} was reached. Filter, or ask for fewer fields.`;

function firstUrl({ request: { url }, checked }: Plan, pageSize: number): URL {
  if (pageSize === 0 || SIZE_PARAMS.some((name) => url.searchParams.has(name))) return url;
  const described = SIZE_PARAMS.find((name) => checked?.operation?.queryParams.includes(name));
  if (pageSize > 0) return withParam(url, described ?? "limit", pageSize);
  // If the caller asked for a page number, changing the size would change which rows it has.
  return described && !url.searchParams.has("page") ? withParam(url, described, LARGE_PAGE) : url;
}

interface Walk {
  connection: Connection;
  plan: Plan;
  table: TableBuilder;
  preview: unknown[];
  /** Digests of the pages so far, since a server that ignores a paging parameter repeats itself. */
  seen: Set<string>;
}

type Taken = Page & { fitted: boolean; envelope: unknown };

const idOf = (item: unknown): unknown => (item as JsonObject | undefined)?.id;

/** Adds a page's rows to the table. Returns `undefined` if the reply has no list, or repeats an earlier page. */
function takePage(
  { plan, table, preview, seen }: Walk,
  reply: ServiceReply,
  content: unknown,
): Taken | undefined {
  const { url, headers } = reply;
  const listed = listIn({ headers, content });
  const ends = [listed?.[0], listed?.at(-1)];
  const mark = digest(listed?.length ? JSON.stringify(ends.map((item) => idOf(item) ?? item)) : url.href);
  if (!listed || seen.has(mark)) return undefined;
  seen.add(mark);
  // Paging uses the unredacted reply, because its tokens can look like secrets.
  const shown = hideInData(content, url.pathname);
  const items = listIn({ headers, content: shown }) ?? [];
  preview.push(...items.slice(0, PREVIEW_ROWS - preview.length));
  const fitted = items.every((item) => table.add(item));
  return {
    url,
    headers,
    content,
    envelope: envelopeOf(shown, items),
    fitted,
    size: items.length,
    lastId: idOf(listed.at(-1)),
    rowsSoFar: table.count(),
    described: plan.checked?.operation?.queryParams,
  };
}

/** Fetches the pages after the first. It returns why the list is not complete, if it is not. */
async function fetchMorePages(walk: Walk, first: Taken, wantsAll: boolean): Promise<string | undefined> {
  const { connection, plan } = walk;
  const deadline = Date.now() + SERVICE_LIMITS.pagingMs;
  for (let page = first, pages = 1; ; pages++) {
    if (!page.fitted) return FULL;
    const next = continuationOf(plan.service.url, page);
    if (!next || (!wantsAll && next.likelihood === "remote")) return undefined;
    const isCertain = next.likelihood === "certain";
    if (!wantsAll)
      return `There ${isCertain ? "are" : "may be"} more pages. Use page_size -1 to fetch them all.`;
    if (pages >= SERVICE_LIMITS.pagesPerRead || Date.now() > deadline)
      return `Stopped after ${plural(pages, "page")}, at the limit on pages or time.`;

    let following: Taken | undefined;
    let refusal: string | undefined;
    for (const url of next.urls) {
      const reply = await connection.read({ ...plan.request, url });
      // Some servers answer a page past the end with an error. That is reported only if the reply said that there were
      // more rows.
      if (!reply.ok) refusal = `Page ${pages + 1} failed. ${errorMessageOf(plan.service.name, reply)}`;
      if (!reply.ok && ![400, 404, 422].includes(reply.status)) return refusal;
      following = reply.ok ? takePage(walk, reply, contentOf(reply)) : undefined;
      if (following) break;
    }
    if (!following)
      return isCertain
        ? (refusal ?? "The service says there is more, but its next page could not be reached.")
        : undefined;
    page = following;
  }
}

type Fetched =
  | { rows: RowLines; summary: JsonObject; preview: JsonObject }
  | { rows?: undefined; reason: string; http_status: number };

export async function fetchRows(
  workspace: Workspace,
  plan: Plan,
  pageSize: number,
  table: TableBuilder,
  signal?: AbortSignal,
): Promise<Fetched> {
  const connection = await connect(workspace, plan.service, signal);
  const reply = await connection.read({ ...plan.request, url: firstUrl(plan, pageSize) });
  const { problems = [], doubts = [] } = plan.checked ?? {};
  const http_status = reply.status;
  if (!reply.ok)
    return { reason: [errorMessageOf(plan.service.name, reply), ...problems].join(" "), http_status };

  const content = contentOf(reply);
  const walk: Walk = { connection, plan, table, preview: [], seen: new Set() };
  const page = takePage(walk, reply, content);
  const single = page ? undefined : hideInData(content, reply.url.pathname);
  let shortfall: string | undefined;
  if (page) {
    shortfall = await fetchMorePages(walk, page, pageSize === -1).catch((error: unknown) =>
      isApiError(error) ? `A later page failed. ${error.message}` : Promise.reject(error),
    );
  } else if (saysMore({ headers: reply.headers, content }) && !idOf(content)) {
    table.add(single);
    shortfall = "The reply says that there is more, but no list was found in it.";
  } else if (!(typeof single === "string" ? single.split(/\r?\n/) : [single]).every((row) => table.add(row)))
    shortfall = FULL;

  const total = page && totalOf(page, page.size);
  if (total !== undefined && table.count() < total)
    shortfall ??= `The service counts ${plural(total, "row")} in all.`;
  const rows = { ...table.finish(), partial: shortfall !== undefined };
  const warnings = [
    ...doubts,
    ...(table.isTooWide() ? ["The handle has no room for some of the fields."] : []),
  ];
  const summary = {
    http_status,
    complete: !rows.partial,
    incomplete_because: shortfall,
    ...(page && { row_count: rows.rowCount, total, result_columns: rows.columns.join(", ") }),
    ...(warnings.length > 0 && { warnings }),
  };
  // The field's name says "first page", because a `next` inside it would otherwise seem to contradict `complete`.
  return {
    rows,
    summary,
    preview: { first_page_envelope: page?.envelope, data: page ? walk.preview : single },
  };
}

/** Reads from a service, stores the rows under a handle, and reports whether they are complete. */
export async function readService(
  workspace: Workspace,
  plan: Plan,
  pageSize: number,
  signal?: AbortSignal,
): Promise<JsonObject> {
  const fetched = await fetchRows(workspace, plan, pageSize, tableBuilder(), signal);
  if (!fetched.rows) return { status: "error", ...fetched };
  return { ...fetched.summary, result_id: await workspace.results.save(fetched.rows), ...fetched.preview };
}
