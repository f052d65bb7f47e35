// What someone with a link gets of a board: the widgets that it still has, and the data that they draw.

import { uniq } from "es-toolkit";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import type { Rows } from "../../../shared/tables.ts";
import { jsonBytes } from "../../../shared/text.ts";
import type { BoardData, BoardDocument, DataRequest, LinkColumns, Widget } from "../contract/boards.ts";
import { isBuiltinType } from "../contract/widgets.ts";
import { boardData } from "./data.ts";
import { columnOptions, findKind } from "./kinds.ts";
import type { links } from "./postgres-schema.ts";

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

const drawsEveryColumn = ({ type, config }: Widget): boolean => type === "table" && !config.columns;

async function namedColumns(workspace: Workspace, { type, config }: Widget): Promise<string[]> {
  const kind = await findKind(workspace, type, true);
  return uniq(
    (kind ? columnOptions(kind) : []).flatMap(({ option }) => [config[option] ?? []].flat().map(String)),
  );
}

/** Records which columns are public for widgets whose config names none, so that a column added later stays private. */
export async function columnsToShare(
  workspace: Workspace,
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

  const widget_ids = board.nodes.filter(drawsEveryColumn).map(({ id }) => id);
  const { widgets, sources } = await boardData(workspace, board, { widget_ids, filters: {} });
  const ofTables = Object.entries(widgets).flatMap(([id, at]) => {
    const source = sources[at];
    return source && "columns" in source && source.columns.length > 0 ? [[id, source.columns]] : [];
  });
  const ofCustom = await Promise.all(
    custom.map(async (widget) => [widget.id, await namedColumns(workspace, widget)]),
  );
  return { ...Object.fromEntries([...ofTables, ...ofCustom]), ...confirmed };
}

async function drawnPart(workspace: Workspace, link: Link, widget: Widget, all: Rows): Promise<Rows> {
  const fixed = Object.hasOwn(link.columns, widget.id) ? link.columns[widget.id] : undefined;
  const drawn = fixed ?? (drawsEveryColumn(widget) ? all.columns : await namedColumns(workspace, widget));
  const places = all.columns.flatMap((name, at) => (drawn.includes(name) ? [at] : []));
  const rows = all.rows.slice(0, widget.type === "stat" ? 1 : undefined);
  return {
    columns: places.map((at) => String(all.columns[at])),
    rows: places.length > 0 ? rows.map((row) => places.map((at) => row[at] ?? null)) : [],
    complete: all.complete,
    unproven: all.unproven,
  };
}

export async function linkedData(
  workspace: Workspace,
  link: Link,
  board: BoardDocument,
  request: DataRequest,
): Promise<BoardData> {
  const data = await boardData(workspace, board, request);
  const shown: BoardData = { ...data, widgets: {}, sources: [] };
  let bytes = 0;
  for (const [id, at] of Object.entries(data.widgets)) {
    const [widget, source] = [board.nodes.find((each) => each.id === id), data.sources[at]];
    // An error would name the team's tables and services.
    const part =
      widget && source && "rows" in source
        ? await drawnPart(workspace, link, widget, source)
        : { error: "This widget's data is not available just now." };
    bytes += jsonBytes(part);
    const tooMuch = { error: `The board's data passes the limit of ${formatBytes(LIMITS.resultBytes)}.` };
    shown.widgets[id] = shown.sources.push(bytes <= LIMITS.resultBytes ? part : tooMuch) - 1;
  }
  return shown;
}
