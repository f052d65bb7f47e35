// The answer to a request for a board's data, for a teammate or for a link's visitor.

import { mapValues, maxBy, uniq } from "es-toolkit";
import type { Env } from "../../../core/platform/env.ts";
import { publicError } from "../../../core/platform/log.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import type { Rows } from "../../../shared/tables.ts";
import { hasRole } from "../../../shared/tenants.ts";
import { isLive, periodOf } from "../contract/board-refresh.ts";
import type {
  BoardData,
  BoardDocument,
  DataRequest,
  FilterChoices,
  LiveSource,
  Widget,
  WidgetData,
} from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { DEFAULT_TIME_RANGE, isoSpan, spanOf } from "../contract/time-range.ts";
import { isBuiltinType, type WidgetRows } from "../contract/widgets.ts";
import { rowsOf, sourcesFor } from "./data.ts";
import { type Fetched, fetcherOf, TOO_MUCH_DATA } from "./fetcher.ts";
import {
  type CheckedFilters,
  checkedFilters,
  type FilterValues,
  mayUse,
  uncheckedMessage,
} from "./filters.ts";
import { findKind, problemOf } from "./kinds.ts";
import { customCode } from "./widgets/library.ts";

// An error would name the team's tables and services, and a problem its columns and cells.
const NOT_AVAILABLE = "This widget's data is not available just now.";
const NO_OPTIONS = "This filter's options are not available just now.";
const NOT_DRAWN = "This widget cannot be drawn truthfully from its data just now.";

export interface Viewing {
  env: Env;
  workspace: Workspace;
  boardId: string;
  board: BoardDocument;
  /** Set for a link's visitor. */
  visitor?: {
    fixed: FilterChoices;
    drawnPart(widget: Widget, all: Rows): Promise<WidgetRows>;
  };
}

/** Viewers may not read services, so a viewer's board data is fetched with the current role of the board's owner. */
export async function onBehalfOf(workspace: Workspace, ownerId: string): Promise<Workspace> {
  const { actor, team } = workspace;
  if (hasRole(actor.role, "member")) return workspace;
  const owner = (await team.members()).find(({ user_id }) => user_id === ownerId);
  return { ...workspace, actor: { ...actor, role: owner?.role ?? actor.role } };
}

const encode = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));
const decode = (json: Uint8Array): Rows => JSON.parse(new TextDecoder().decode(json));

async function fetchLive(
  { env, workspace: { actor }, boardId, board }: Viewing,
  { time_range, max_age }: DataRequest,
  filters: FilterValues,
  sources: LiveSource[],
): Promise<Fetched[]> {
  if (sources.length === 0) return [];
  return fetcherOf(env, actor.tenantId, boardId).read({
    actor,
    filters,
    range: time_range ?? board.meta.time_range ?? DEFAULT_TIME_RANGE,
    maxAge: max_age,
    sources: sources.map((source) => ({ source, periodSeconds: periodOf(board.meta, source) })),
  });
}

export const filtersFor = (viewing: Viewing, request: DataRequest): Promise<CheckedFilters> =>
  checkedFilters(
    viewing.board.filters,
    request.filters,
    viewing.visitor?.fixed ?? {},
    async (source, values) => {
      const [fetched] = (await fetchLive(viewing, request, values, [source])) as [Fetched];
      return "json" in fetched ? decode(fetched.json) : fetched;
    },
  );

async function readStored(workspace: Workspace, data: WidgetData): Promise<Fetched> {
  try {
    return {
      json: encode(await rowsOf(sourcesFor(workspace, {}, true), data, BOARD_LIMITS.widgetRows)),
      ageMs: 0,
    };
  } catch (error) {
    return { error: publicError(error, { tenant_id: workspace.actor.tenantId }).message, ageMs: 0 };
  }
}

/** Widgets with the same data, which is as fresh as the one that refreshes most often needs. */
function groupsOf(
  { meta, nodes }: BoardDocument,
  ids: string[] | undefined,
): { data: WidgetData; widgets: Widget[] }[] {
  const wanted = nodes.filter(({ id, data }) => data && (ids?.includes(id) ?? true));
  const groups = Map.groupBy(wanted, ({ data }) => JSON.stringify({ ...data, refresh: undefined }));
  return [...groups.values()].map((widgets) => ({
    data: { ...widgets[0]?.data, refresh: Math.min(...widgets.map(({ data }) => periodOf(meta, data))) },
    widgets,
  }));
}

/** What each of the widgets gets of their source, as JSON. Those that get all of it get the same bytes. */
async function partsOf(
  { workspace, visitor }: Viewing,
  widgets: Widget[],
  fetched: Fetched,
): Promise<Uint8Array[]> {
  if ("error" in fetched)
    return Array(widgets.length).fill(encode({ error: visitor ? NOT_AVAILABLE : fetched.error }));
  const rows = decode(fetched.json);
  return Promise.all(
    widgets.map(async (widget) => {
      const kind = await findKind(workspace, widget.type, true);
      const found = kind && problemOf(kind, widget.config, rows);
      const problem = found && visitor ? { reason: found.reason, message: NOT_DRAWN } : found;
      if (problem) return encode({ error: problem.message, problem });
      return visitor ? encode(await visitor.drawnPart(widget, rows)) : fetched.json;
    }),
  );
}

/** A `BoardData`. It is put together from bytes, so that only one source's rows are ever held parsed. */
export async function boardData(viewing: Viewing, request: DataRequest): Promise<Response> {
  const { workspace, board, visitor } = viewing;
  const { values, options, unchecked } = await filtersFor(viewing, request);
  const groups = groupsOf(board, request.widget_ids);
  const blockerOf = (data: WidgetData): string | undefined => unchecked.find((id) => mayUse(data, id));
  const toFetch = groups.map(({ data }) => data).filter((data) => isLive(data) && !blockerOf(data));
  const fetchedLive = await fetchLive(viewing, request, values, toFetch);

  const [widgets, live]: [BoardData["widgets"], BoardData["live"]] = [{}, {}];
  const sources: Uint8Array[] = [];
  let bytes = 0;
  function placeOf(part: Uint8Array): number {
    if (sources.includes(part)) return sources.indexOf(part);
    const fits = bytes + part.length <= BOARD_LIMITS.boardDataBytes;
    if (fits) bytes += part.length;
    return sources.push(fits ? part : encode({ error: TOO_MUCH_DATA })) - 1;
  }
  for (const { data, widgets: members } of groups) {
    const blocker = blockerOf(data);
    const fetched: Fetched = blocker
      ? { error: uncheckedMessage(blocker), ageMs: 0 }
      : (fetchedLive[toFetch.indexOf(data)] ?? (await readStored(workspace, data)));
    const parts = await partsOf(viewing, members, fetched);
    for (const [at, { id }] of members.entries()) {
      widgets[id] = placeOf(parts[at] as Uint8Array);
      if (isLive(data))
        live[id] = { age_ms: fetched.ageMs, time_range: fetched.span && isoSpan(fetched.span) };
    }
  }

  const wanted = board.nodes.filter(({ id }) => request.widget_ids?.includes(id) ?? true);
  const customTypes = uniq(wanted.map(({ type }) => type).filter((type) => !isBuiltinType(type)));
  const newest = maxBy(
    fetchedLive.flatMap(({ span }) => span ?? []),
    ({ to }) => to,
  );
  const rest: Omit<BoardData, "sources"> = {
    widgets,
    custom: customTypes.length > 0 ? await customCode(workspace, customTypes) : {},
    time_range: isoSpan(newest ?? spanOf(request.time_range ?? board.meta.time_range ?? DEFAULT_TIME_RANGE)),
    live,
    options: mapValues(options, (each) => (visitor && each.error ? { ...each, error: NO_OPTIONS } : each)),
  };
  const listed = sources.flatMap((source, at) => (at > 0 ? [",", source] : [source]));
  return new Response(new Blob([`${JSON.stringify(rest).slice(0, -1)},"sources":[`, ...listed, "]}"]), {
    headers: { "content-type": "application/json" },
  });
}
