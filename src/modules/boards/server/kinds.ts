import type { Workspace } from "../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { Rows } from "../../../shared/tables.ts";
import { pathOf } from "../contract/board-path.ts";
import type { Problem } from "../contract/boards.ts";
import { type ColumnRole, isBuiltinType, WIDGET_CONFIGS, type WidgetKind } from "../contract/widgets.ts";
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

/** Fills in the required columns that a config leaves out: numbers for measures, and the rest for labels. */
export function withColumnsChosen(kind: WidgetKind, config: JsonObject, { columns, rows }: Rows): JsonObject {
  const isNumeric = (name: string): boolean =>
    rows.some((row) => typeof row[columns.indexOf(name)] === "number");
  const chosen = { ...config };
  for (const { option, role, isRequired } of columnOptions(kind)) {
    if (!isRequired || chosen[option] !== undefined) continue;
    const free = columns.filter((name) => !Object.values(chosen).flat().includes(name));
    const fitting = free.filter((name) => isNumeric(name) === (role === "measure"));
    const choice = fitting.find((name) => !/(^|_)id$/i.test(name)) ?? fitting[0] ?? free[0];
    if (choice !== undefined) chosen[option] = choice;
  }
  return chosen;
}
