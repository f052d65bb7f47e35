// What someone with a link gets of a board: the widgets that it still has, and the data that they draw.

import { pickBy, uniq } from "es-toolkit";
import pMap from "p-map";
import type { Env } from "../../../core/platform/env.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, invalidField, isApiError } from "../../../shared/errors.ts";
import type { Rows } from "../../../shared/tables.ts";
import { refreshSecondsOf } from "../contract/board-refresh.ts";
import type {
  BoardDocument,
  DataRequest,
  Filter,
  FilterChoices,
  LinkColumns,
  LinkedBoard,
  TimeRange,
  Widget,
} from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { DEFAULT_TIME_RANGE, within } from "../contract/time-range.ts";
import { isBuiltinType, type WidgetRows } from "../contract/widgets.ts";
import { joinRows } from "../shared/points.ts";
import { boardData } from "./board-data.ts";
import { rowsOf, type Sources } from "./data.ts";
import { columnOptions, findKind } from "./kinds.ts";
import type { links } from "./postgres-schema.ts";

const TABLES_AT_ONCE = 6;

export type Link = typeof links.$inferSelect;

export function linkedDocument({ document, removed }: Link, now: BoardDocument): BoardDocument {
  const isKept = (id: string): boolean =>
    !removed.includes(id) && now.nodes.some((widget) => widget.id === id);
  return {
    ...document,
    nodes: document.nodes.filter(({ id }) => isKept(id)),
    edges: document.edges.filter(({ source, target }) => isKept(source) && isKept(target)),
  };
}

const unlessRefused = (error: unknown): Promise<never> | undefined =>
  isApiError(error) ? undefined : Promise.reject(error);

const drawsEveryColumn = ({ type, config }: Widget): boolean => type === "table" && !config.columns;

async function namedColumns(workspace: Workspace, { type, config }: Widget): Promise<string[]> {
  const kind = await findKind(workspace, type, true);
  return uniq(
    (kind ? columnOptions(kind) : []).flatMap(({ option }) => [config[option] ?? []].flat().map(String)),
  );
}

/** Records which columns are public for widgets whose config names none, so that a column added later stays private. */
export async function columnsToShare(
  sources: Sources,
  board: BoardDocument,
  confirmed: LinkColumns,
): Promise<LinkColumns> {
  const custom = board.nodes.filter(({ type, data }) => data && !isBuiltinType(type));
  const unknown = Object.keys(confirmed).find((id) => !custom.some((widget) => widget.id === id));
  if (unknown)
    throw new ApiError(
      "invalid_request",
      `columns: "${unknown}" is not a custom widget with data on this board.`,
    );

  const tables = await pMap(
    board.nodes.filter(drawsEveryColumn),
    async ({ id, data }) => {
      const found = data && (await rowsOf(sources, data, BOARD_LIMITS.widgetRows).catch(unlessRefused));
      return found?.columns.length ? [[id, found.columns]] : [];
    },
    { concurrency: TABLES_AT_ONCE },
  );
  const ofCustom = await Promise.all(
    custom.map(async (widget) => [widget.id, await namedColumns(sources.workspace, widget)]),
  );
  return { ...Object.fromEntries([...tables.flat(), ...ofCustom]), ...confirmed };
}

/** Rows that are joined are given joined, so that a total does not give away its parts. */
async function drawnPart(workspace: Workspace, link: Link, widget: Widget, given: Rows): Promise<WidgetRows> {
  const all = joinRows(widget.type, widget.config, given);
  const fixed = Object.hasOwn(link.columns, widget.id) ? link.columns[widget.id] : undefined;
  const drawn = fixed ?? (drawsEveryColumn(widget) ? all.columns : await namedColumns(workspace, widget));
  const places = all.columns.flatMap((name, at) => (drawn.includes(name) ? [at] : []));
  return {
    ...all,
    columns: places.map((at) => String(all.columns[at])),
    rows: places.length > 0 ? all.rows.map((row) => places.map((at) => row[at] ?? null)) : [],
  };
}

export const rangeOf = ({ time_range, document }: Link): TimeRange =>
  time_range ?? document.meta.time_range ?? DEFAULT_TIME_RANGE;

const fixedIn = ({ filters }: Link): FilterChoices =>
  pickBy(filters, (value) => value !== null) as FilterChoices;

/** A fixed filter shows only its own value. Options from a query come with the data. */
function publicFilter(link: Link, filter: Filter): Filter {
  const isGiven = Object.hasOwn(link.filters, filter.id);
  const value = (isGiven ? link.filters[filter.id] : filter.default) ?? undefined;
  if (filter.type === "date") return { ...filter, default: value?.toString() };
  const listed = Array.isArray(filter.options) ? filter.options : [];
  return { ...filter, default: value, options: isGiven && value !== undefined ? [value] : listed };
}

export function linkedBoard(link: Link, document: BoardDocument): LinkedBoard {
  const live = document.nodes
    .map((widget) => [widget.id, refreshSecondsOf(document, widget)])
    .filter(([, seconds]) => seconds);
  return {
    board: {
      ...document,
      meta: { ...document.meta, time_range: rangeOf(link) },
      filters: document.filters.map((filter) => publicFilter(link, filter)),
      nodes: document.nodes.map(({ data, ...widget }) => widget),
    },
    fixed_filters: Object.keys(fixedIn(link)),
    refresh: Object.fromEntries(live),
  };
}

/** A range is cut to the link's and not refused, since a zoom into the last hour drifts out of it as time passes. */
export function linkedData(
  env: Env,
  { link, workspace, document }: { link: Link; workspace: Workspace; document: BoardDocument },
  request: DataRequest,
): Promise<Response> {
  const fixed = fixedIn(link);
  const changed = Object.keys(fixed).find(
    (id) => Object.hasOwn(request.filters, id) && request.filters[id] !== fixed[id],
  );
  if (changed) throw invalidField(`filters.${changed}`, "this link has fixed its value.");
  return boardData(
    {
      env,
      workspace,
      boardId: link.board_id,
      board: document,
      visitor: { fixed, drawnPart: (widget, all) => drawnPart(workspace, link, widget, all) },
    },
    {
      ...request,
      filters: { ...link.filters, ...request.filters },
      // A visitor's refresh joins a fetch that is under way, so that many at once are still one.
      max_age: request.max_age === 0 ? Number.MIN_VALUE : request.max_age,
      time_range: within(rangeOf(link), request.time_range),
    },
  );
}
