import { maxBy } from "es-toolkit";
import type { Workspace } from "../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { Rows } from "../../../shared/tables.ts";
import { pathOf } from "../contract/board-path.ts";
import type { Problem } from "../contract/boards.ts";
import {
  type ColumnRole,
  isBuiltinType,
  type NotDrawn,
  WIDGET_CONFIGS,
  type WidgetKind,
} from "../contract/widgets.ts";
import { isText, timesIn } from "../shared/cells.ts";
import { columnProblem, labelColumns, whyNotDrawn } from "../shared/drawable.ts";
import { groupsBy, namedBy, rolesOf } from "../shared/points.ts";
import { seriesChoices } from "../shared/series-choices.ts";
import { BUILTIN_KINDS } from "./builtin-kinds.ts";
import { findCustomKind, searchCustomKinds } from "./widgets/library.ts";
import { schemaProblems } from "./widgets/manifest.ts";

export const searchKinds = async (workspace: Workspace, query: string): Promise<WidgetKind[]> => [
  ...BUILTIN_KINDS,
  ...(await searchCustomKinds(workspace, query)),
];

export const findKind = async (
  workspace: Workspace,
  type: string,
  isOnBoard: boolean,
): Promise<WidgetKind | undefined> =>
  isBuiltinType(type)
    ? BUILTIN_KINDS.find((each) => each.type === type)
    : findCustomKind(workspace, type, isOnBoard);

export async function requireKind(
  workspace: Workspace,
  type: string,
  isOnBoard: boolean,
): Promise<WidgetKind> {
  const kind = await findKind(workspace, type, isOnBoard);
  if (kind) return kind;
  throw new ApiError(
    "invalid_request",
    `There is no widget type "${type}" that you can use. The built-in ones are: ${Object.keys(WIDGET_CONFIGS).join(", ")}.`,
  );
}

export function configProblems(kind: WidgetKind, config: JsonObject): Problem[] {
  if (!isBuiltinType(kind.type)) return schemaProblems(kind.schema, config);
  const options = Object.keys(WIDGET_CONFIGS[kind.type].shape).join(", ");
  return (WIDGET_CONFIGS[kind.type].safeParse(config).error?.issues ?? []).map(({ path, message }) => ({
    path: pathOf(path),
    message: `${message}. The options of ${kind.type} are: ${options}. An example: ${JSON.stringify(kind.example.config)}.`,
  }));
}

/** The options of a config that name columns. */
export function columnOptions({
  schema,
}: WidgetKind): { option: string; role: ColumnRole; isRequired: boolean }[] {
  const { properties = {}, required = [] } = schema as {
    properties?: Record<string, { column?: ColumnRole }>;
    required?: string[];
  };
  return Object.entries(properties).flatMap(([option, { column }]) =>
    column ? [{ option, role: column, isRequired: required.includes(option) }] : [],
  );
}

/** Why a widget cannot show these rows. Of a custom widget, only the columns that it needs are known. */
export function problemOf(kind: WidgetKind, config: JsonObject, rows: Rows): NotDrawn | undefined {
  if (isBuiltinType(kind.type)) return whyNotDrawn(kind.type, config, rows);
  const uses = columnOptions(kind).flatMap(({ option, role }) =>
    namedBy(config, [option]).map((column) => ({ option, column, needsNumbers: role === "measure" })),
  );
  return columnProblem(uses, rows);
}

/** The options that are best given a column of times, by type. */
const TAKES_TIMES = new Set(["line-chart.x", "area-chart.x", "heatmap.x", "timeline.date"]);

/** A `series` that gives each row its own point, unless all it would do is give each row its own colour. */
function plainSeries(type: string, config: JsonObject, data: Rows): string[] | undefined {
  const place = rolesOf(type)?.place;
  if (!place?.includes("series") || (config.series ?? config.aggregate) !== undefined) return undefined;
  const columns = namedBy(config, place);
  if (groupsBy(data, columns).count === data.rows.length) return undefined;
  const labels = labelColumns(config, data).filter((name) => {
    const at = data.columns.indexOf(name);
    return data.rows.some((row) => typeof row[at] === "string") && !timesIn(data.rows, at, name);
  });
  const isOnePoint = groupsBy(data, columns).count === 1;
  const repeating = labels.filter((name) => isOnePoint || groupsBy(data, [name]).count < data.rows.length);
  return seriesChoices(data, columns, repeating)[0];
}

/**
 * Fills in the required columns that a config leaves out, and a `series` if one plainly tells the rows apart. It never
 * chooses an `aggregate`: only the user knows whether their numbers add up.
 */
export function withColumnsChosen(kind: WidgetKind, config: JsonObject, data: Rows): JsonObject {
  const columns = data.columns.map((name, at) => {
    const cells = data.rows.map((row) => row[at] ?? null);
    const isTime = timesIn(data.rows, at, name) !== undefined;
    return {
      name,
      isTime,
      isNumeric: !isTime && cells.some((cell) => typeof cell === "number"),
      readsAsNumber: !isTime && !cells.some(isText),
      varies: cells.some((cell) => cell !== cells[0]),
      isId: /(^|_)id$/i.test(name),
    };
  });
  const chosen = { ...config };
  for (const { option, role, isRequired } of columnOptions(kind)) {
    if (!isRequired || chosen[option] !== undefined) continue;
    const wantsTimes = TAKES_TIMES.has(`${kind.type}.${option}`);
    // From the weightiest down. Of columns that are alike, the first is taken.
    const merits = ({
      name,
      isTime,
      isNumeric,
      readsAsNumber,
      varies,
      isId,
    }: (typeof columns)[number]): boolean[] =>
      role === "measure"
        ? [readsAsNumber && name === "value", isNumeric, readsAsNumber, !isId]
        : [wantsTimes && isTime, !isNumeric, !isId, varies, name !== "__name__", !isTime || varies];
    const free = columns.filter(({ name }) => !Object.values(chosen).flat().includes(name));
    const best = maxBy(free, (column) => merits(column).reduce((score, has) => 2 * score + Number(has), 0));
    if (best) chosen[option] = best.name;
  }
  const series = plainSeries(kind.type, chosen, data);
  return series ? { ...chosen, series: series.length > 1 ? series : String(series[0]) } : chosen;
}
