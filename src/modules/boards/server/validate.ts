import { isEqual, isPlainObject } from "es-toolkit";
import pMap from "p-map";
import { unwrapDatabaseError } from "../../../core/platform/database.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { isApiError } from "../../../shared/errors.ts";
import type { Rows } from "../../../shared/tables.ts";
import { pathOf } from "../contract/board-path.ts";
import {
  BoardDocument,
  type LiveSource,
  type PathEdit,
  Position,
  type Problem,
  Size,
  type Widget,
} from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { isBuiltinType, type WidgetKind } from "../contract/widgets.ts";
import { columnProblem, whyNotDrawn } from "../shared/drawable.ts";
import { namedBy } from "../shared/points.ts";
import { BUILTIN_KINDS } from "./builtin-kinds.ts";
import { rowsOf, type Sources, sourcesFor } from "./data.ts";
import { filterValues, mayUse, optionsSourceOf } from "./filters.ts";
import { columnOptions, configProblems, requireKind } from "./kinds.ts";
import { freePlace } from "./layout.ts";

const WIDGETS_AT_ONCE = 6;
const USUAL_SIZE = { width: 480, height: 320 };

/** The edits that give a size and a free place to each widget that was written without. */
export function placements(value: unknown): PathEdit[] {
  const nodes =
    isPlainObject(value) && Array.isArray(value.nodes) && value.nodes.length <= BOARD_LIMITS.boardWidgets
      ? value.nodes
      : [];
  const sizeOf = (node: Partial<Widget>): Widget["size"] =>
    Size.safeParse(node.size).data ??
    BUILTIN_KINDS.find(({ type }) => type === node.type)?.size ??
    USUAL_SIZE;
  const taken = nodes
    .filter((node) => Position.safeParse(node?.position).success)
    .map((node) => ({ position: node.position, size: sizeOf(node) }));
  const edits: PathEdit[] = [];
  for (const [index, node] of nodes.entries()) {
    if (!isPlainObject(node)) continue;
    const size = sizeOf(node);
    if (node.position === undefined) {
      const position = freePlace(taken, size);
      taken.push({ position, size });
      edits.push({ path: `nodes[${index}].position`, action: "set", value: position });
    }
    if (node.size === undefined) edits.push({ path: `nodes[${index}].size`, action: "set", value: size });
  }
  return edits;
}

function linkProblems({ nodes, edges, filters }: BoardDocument): Problem[] {
  const repeats = (list: string, items: { id: string }[]): Problem[] =>
    items.flatMap(({ id }, at) =>
      items.findIndex((other) => other.id === id) < at
        ? [{ path: `${list}[${at}].id`, message: `The id "${id}" is used twice.` }]
        : [],
    );
  const ids = new Set(nodes.map(({ id }) => id));
  const dangling = edges.flatMap((edge, at) =>
    (["source", "target"] as const)
      .filter((end) => !ids.has(edge[end]))
      .map((end) => ({ path: `edges[${at}].${end}`, message: `There is no widget "${edge[end]}".` })),
  );
  const defaults = filters.flatMap((filter, at) =>
    filter.type === "select" &&
    filter.default !== undefined &&
    Array.isArray(filter.options) &&
    !filter.options.includes(filter.default)
      ? [{ path: `filters[${at}].default`, message: "Expected one of the options." }]
      : [],
  );
  return [
    ...repeats("nodes", nodes),
    ...repeats("edges", edges),
    ...repeats("filters", filters),
    ...dangling,
    ...defaults,
  ];
}

/** Turns an `ApiError` into a problem at `path`. An outage is not a problem with the board, so it is rethrown. */
function asProblem(path: string, error: unknown): Problem[] {
  const cause = unwrapDatabaseError(error);
  if (!isApiError(cause) || cause.code === "database_unavailable") throw error;
  return [{ path, message: cause.message }];
}

function drawingProblems(kind: WidgetKind, config: Widget["config"], rows: Rows): Problem[] {
  const uses = columnOptions(kind).flatMap(({ option, role }) =>
    namedBy(config, [option]).map((column) => ({ option, column, needsNumbers: role === "measure" })),
  );
  const found = isBuiltinType(kind.type) ? whyNotDrawn(kind.type, config, rows) : columnProblem(uses, rows);
  return found ? [{ path: found.option ? `config.${found.option}` : "data", message: found.message }] : [];
}

async function widgetProblems(
  workspace: Workspace,
  sources: Sources,
  { type, data, config }: Widget,
  isOnBoard: boolean,
): Promise<Problem[]> {
  let path = "type";
  try {
    const kind = await requireKind(workspace, type, isOnBoard);
    if (kind.type !== type) return [{ path, message: `A board pins a version. Write ${kind.type}.` }];
    const wrong = configProblems(kind, config);
    if (wrong.length > 0)
      return wrong.map((problem) => ({
        ...problem,
        path: `config${/^\w/.test(problem.path) ? "." : ""}${problem.path}`,
      }));

    path = "data";
    if (!data)
      return kind.example.data
        ? [{ path, message: `${type} needs data: rows, result_id, sql, or service and path.` }]
        : [];
    return drawingProblems(kind, config, await rowsOf(sources, data, BOARD_LIMITS.widgetRows));
  } catch (error) {
    return asProblem(path, error);
  }
}

/** SQL fails without its filter, but a placeholder would be sent as it is, and match nothing. */
function strandedPlaceholders(source: LiveSource | undefined, lostFilters: string[]): string | undefined {
  const id = lostFilters.find((each) => mayUse({ path: source?.path, params: source?.params }, each));
  return id && `{{${id}}} needs the filter ${id}, which this edit removes.`;
}

async function optionsProblems(
  sources: Sources,
  source: LiveSource,
  lostFilters: string[],
  path: string,
): Promise<Problem[]> {
  const message = strandedPlaceholders(source, lostFilters);
  if (message) return [{ path, message }];
  return rowsOf(sources, source, 1).then(
    () => [],
    (error) => asProblem(path, error),
  );
}

export type Checked =
  { document: BoardDocument; problems?: undefined } | { document?: undefined; problems: Problem[] };

/**
 * Checks a board. Widgets that are as they were in `before` are not asked for their data again, unless
 * `isThorough`, so that a table which has gone does not stop every other edit.
 */
export async function checkBoard(
  workspace: Workspace,
  value: unknown,
  before: BoardDocument | undefined,
  isThorough = false,
): Promise<Checked> {
  const parsed = BoardDocument.safeParse(value);
  if (!parsed.success)
    return { problems: parsed.error.issues.map(({ path, message }) => ({ path: pathOf(path), message })) };
  const document = parsed.data;
  const broken = linkProblems(document);
  if (broken.length > 0) return { problems: broken };

  const earlier = before?.nodes ?? [];
  const lost = (before?.filters ?? [])
    .map(({ id }) => id)
    .filter((id) => !document.filters.some((filter) => filter.id === id));
  const usesLost = (source: LiveSource = {}): boolean => lost.some((id) => mayUse(source, id));
  const filters = filterValues(document.filters, {});
  const sourcesOf = (isSaved: boolean): Sources =>
    sourcesFor(workspace, filters, isSaved, document.meta.time_range);
  const [own, saved] = [sourcesOf(false), sourcesOf(true)];
  const substance = ({ type, data, config }: Widget): unknown => [type, data, config];

  const found = await pMap(
    document.nodes,
    async (widget, at) => {
      const isUnchanged = earlier.some(
        (old) => old.id === widget.id && isEqual(substance(old), substance(widget)),
      );
      if (isUnchanged && !isThorough && !usesLost(widget.data)) return [];
      const stranded = strandedPlaceholders(widget.data, lost);
      if (stranded) return [{ path: `nodes[${at}].data`, message: `In "${widget.id}": ${stranded}` }];
      const isKnownHandle = earlier.some(({ data }) => data?.result_id === widget.data?.result_id);
      const problems = await widgetProblems(
        workspace,
        isKnownHandle ? saved : own,
        widget,
        earlier.some(({ type }) => type === widget.type),
      );
      return problems.map(({ path, message }) => ({
        path: `nodes[${at}].${path}`,
        message: `In "${widget.id}": ${message}`,
      }));
    },
    { concurrency: WIDGETS_AT_ONCE },
  );
  for (const [at, filter] of document.filters.entries()) {
    const source = optionsSourceOf(filter);
    const isUnchanged = before?.filters.some((old) => isEqual(optionsSourceOf(old), source));
    if (source && (!isUnchanged || isThorough || usesLost(source)))
      found.push(await optionsProblems(own, source, lost, `filters[${at}].options`));
  }
  return found.flat().length > 0 ? { problems: found.flat() } : { document };
}
