import { isEqual, isPlainObject, union } from "es-toolkit";
import pMap from "p-map";
import { unwrapDatabaseError } from "../../../core/platform/database.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { isApiError } from "../../../shared/errors.ts";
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
import { BUILTIN_KINDS } from "./builtin-kinds.ts";
import { followsRange, rowsOf, type Sources, sourcesFor } from "./data.ts";
import { filterValues, mayUse, optionsSourceOf } from "./filters.ts";
import { configProblems, problemOf, requireKind } from "./kinds.ts";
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
    const found = problemOf(kind, config, await rowsOf(sources, data, BOARD_LIMITS.widgetRows));
    return found ? [{ path: found.option ? `config.${found.option}` : path, message: found.message }] : [];
  } catch (error) {
    return asProblem(path, error);
  }
}

const optionsProblems = (sources: Sources, source: LiveSource, path: string): Promise<Problem[]> =>
  rowsOf(sources, source, 1).then(
    () => [],
    (error) => asProblem(path, error),
  );

const asOpened = (workspace: Workspace, { filters, meta }: BoardDocument, isSaved: boolean): Sources =>
  sourcesFor(workspace, filterValues(filters, {}), isSaved, meta.time_range);

export type Checked =
  { document: BoardDocument; problems?: undefined } | { document?: undefined; problems: Problem[] };

/**
 * Checks a board. Unless `isThorough`, a source that is as it was in `before` is read only if the edit changes a default
 * or the range that it uses, and then fails the edit only if it worked before or has lost a filter. So a table that has
 * gone stops no other edit.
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
  const [own, saved] = [asOpened(workspace, document, false), asOpened(workspace, document, true)];
  const old = asOpened(workspace, before ?? document, true);
  const changedFilters = union(Object.keys(old.filters), Object.keys(own.filters)).filter(
    (id) => old.filters[id] !== own.filters[id],
  );
  const isNewRange = !isEqual(before?.meta.time_range, document.meta.time_range);

  async function newProblems(
    source: LiveSource | undefined,
    check: (sources: Sources) => Promise<Problem[]>,
  ): Promise<Problem[]> {
    if (!source) return [];
    const isAffected =
      changedFilters.some((id) => mayUse(source, id)) ||
      (isNewRange && (await followsRange(saved, source).catch(() => false)));
    const problems = isAffected ? await check(saved) : [];
    const losesFilter = changedFilters.some((id) => !Object.hasOwn(own.filters, id) && mayUse(source, id));
    return problems.length === 0 || losesFilter || (await check(old)).length === 0 ? problems : [];
  }

  const substance = ({ type, data, config }: Widget): unknown => [type, data, config];
  const found = await pMap(
    document.nodes,
    async (widget, at) => {
      const isUnchanged = earlier.some(
        (each) => each.id === widget.id && isEqual(substance(each), substance(widget)),
      );
      const isKnownHandle = earlier.some(({ data }) => data?.result_id === widget.data?.result_id);
      const isOnBoard = earlier.some(({ type }) => type === widget.type);
      const check = (sources: Sources) => widgetProblems(workspace, sources, widget, isOnBoard);
      const problems = await (isUnchanged && !isThorough
        ? newProblems(widget.data, check)
        : check(isKnownHandle ? saved : own));
      return problems.map(({ path, message }) => ({
        path: `nodes[${at}].${path}`,
        message: `In "${widget.id}": ${message}`,
      }));
    },
    { concurrency: WIDGETS_AT_ONCE },
  );
  for (const [at, filter] of document.filters.entries()) {
    const source = optionsSourceOf(filter);
    if (!source) continue;
    const isUnchanged = before?.filters.some((each) => isEqual(optionsSourceOf(each), source));
    const check = (sources: Sources) => optionsProblems(sources, source, `filters[${at}].options`);
    found.push(await (isUnchanged && !isThorough ? newProblems(source, check) : check(own)));
  }
  return found.flat().length > 0 ? { problems: found.flat() } : { document };
}
