import { uniq } from "es-toolkit";
import pMap from "p-map";
import { z } from "zod";
import { publicError } from "../../../core/platform/log.ts";
import type { Results } from "../../../core/platform/results.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import type { Cell, Rows } from "../../../shared/tables.ts";
import { hasRole } from "../../../shared/tenants.ts";
import { jsonBytes } from "../../../shared/text.ts";
import { type RowReader, rowReader } from "../../data/server/index.ts";
import { rowsFromService } from "../../services/server/index.ts";
import type { BoardData, BoardDocument, DataRequest, Filter, WidgetData } from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { DEFAULT_TIME_RANGE, isoSpan, spanOf } from "../contract/time-range.ts";
import { tableOf } from "../contract/widget-frame.ts";
import { isBuiltinType } from "../contract/widgets.ts";
import { customCode } from "./widgets/library.ts";

const SOURCES_AT_ONCE = 6;

type FilterValues = Record<string, Cell>;

/** Each filter's value, which must be one that the board offers. A link's visitor can choose no other. */
export function filterValues(filters: Filter[], given: DataRequest["filters"]): FilterValues {
  return Object.fromEntries(
    filters.map((filter) => {
      const value = Object.hasOwn(given, filter.id) ? (given[filter.id] ?? null) : (filter.default ?? null);
      const isOffered =
        value === null ||
        (filter.type === "select"
          ? !Array.isArray(filter.options) || filter.options.includes(value)
          : z.iso.date().safeParse(value).success);
      if (isOffered) return [filter.id, value];
      throw new ApiError(
        "invalid_request",
        `filters.${filter.id}: expected ${filter.type === "select" ? "one of its options" : "a date such as 2027-01-31"}.`,
      );
    }),
  );
}

export interface Sources {
  workspace: Workspace;
  query: RowReader;
  filters: FilterValues;
  readHandle: Results["read"];
}

/**
 * Set `isSaved` for data on a saved board. Its handles may then be anyone's, since access was checked when they were
 * added.
 */
export function sourcesFor(workspace: Workspace, filters: FilterValues, isSaved: boolean): Sources {
  const { results } = workspace;
  return {
    workspace,
    filters,
    query: rowReader(workspace),
    readHandle: isSaved ? results.readAnyones : results.read,
  };
}

/** A widget's rows. This calls no model and stores no handle, so a refresh costs no credits. */
export async function rowsOf(
  { workspace, query, filters, readHandle }: Sources,
  data: WidgetData,
  maxRows: number,
): Promise<Rows> {
  const { rows, result_id, sql, service = "", path = "/", params } = data;
  if (rows) return tableOf(rows);
  if (sql) return query(sql, filters, maxRows);
  if (!result_id) return rowsFromService(workspace, { service, path, params }, maxRows);
  const page = await readHandle(result_id, 0, maxRows);
  const { columns, items, complete, cut, next } = page;
  const isCut = cut || next !== null;
  return {
    columns,
    rows: items,
    complete: complete && !isCut,
    ...(!complete && !isCut && { unproven: true }),
  };
}

/** Viewers may not read services, so a viewer's board data is fetched with the current role of the board's owner. */
export async function onBehalfOf(workspace: Workspace, ownerId: string): Promise<Workspace> {
  const { actor, team } = workspace;
  if (hasRole(actor.role, "member")) return workspace;
  const owner = (await team.members()).find(({ user_id }) => user_id === ownerId);
  return { ...workspace, actor: { ...actor, role: owner?.role ?? actor.role } };
}

/** Fetches the widgets' data. An error in one source is returned for its widgets, and does not affect the others. */
export async function boardData(
  workspace: Workspace,
  board: BoardDocument,
  { widget_ids, filters }: DataRequest,
): Promise<BoardData> {
  const sources = sourcesFor(workspace, filterValues(board.filters, filters), true);
  const wanted = board.nodes.filter(({ id }) => widget_ids?.includes(id) ?? true);
  const groups = [
    ...Map.groupBy(
      wanted.filter(({ data }) => data),
      ({ data }) => JSON.stringify({ ...data, refresh: undefined }),
    ).values(),
  ];

  let bytes = 0;
  async function load(data: WidgetData): Promise<BoardData["sources"][number]> {
    try {
      const rows = await rowsOf(sources, data, BOARD_LIMITS.widgetRows);
      bytes += jsonBytes(rows);
      return bytes <= LIMITS.resultBytes
        ? rows
        : {
            error: `The board's data passes the limit of ${formatBytes(LIMITS.resultBytes)}. Ask for fewer rows.`,
          };
    } catch (error) {
      return { error: publicError(error, { tenant_id: workspace.actor.tenantId }).message };
    }
  }
  const customTypes = uniq(wanted.map(({ type }) => type).filter((type) => !isBuiltinType(type)));
  return {
    widgets: Object.fromEntries(groups.flatMap((widgets, at) => widgets.map(({ id }) => [id, at]))),
    sources: await pMap(groups, ([first]) => load(first?.data as WidgetData), {
      concurrency: SOURCES_AT_ONCE,
    }),
    time_range: isoSpan(spanOf(board.meta.time_range ?? DEFAULT_TIME_RANGE)),
    live: {},
    options: {},
    custom: customTypes.length > 0 ? await customCode(workspace, customTypes) : {},
  };
}
