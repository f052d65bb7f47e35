// The type and the columns that the editor picks for whatever the user has not.
import { isEqual, pickBy } from "es-toolkit";
import type { BuiltinType, WidgetKind } from "../../../../src/modules/boards/contract/widgets.ts";
import { isText, numberOf, timesIn } from "../../../../src/modules/boards/shared/cells.ts";
import { whyNotDrawn } from "../../../../src/modules/boards/shared/drawable.ts";
import type { JsonObject } from "../../../../src/shared/common.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { asColumns, columnOptions, namesIn, type Option, optionsIn, withoutBlanks } from "./options.ts";

export type Holds = "times" | "numbers" | "text";

export type Columns = Map<string, Holds>;

export function columnsOf({ columns, rows }: Rows): Columns {
  const holds = (name: string, at: number): Holds => {
    if (timesIn(rows, at, name)?.size) return "times";
    const hasNumber = rows.some((row) => numberOf(row[at]) !== null);
    return hasNumber && !rows.some((row) => isText(row[at])) ? "numbers" : "text";
  };
  return new Map(columns.map((name, at) => [name, holds(name, at)]));
}

const OVER_TIME = ["line-chart", "area-chart"];

function bestFor(type: string, { name, schema }: Option, free: [string, Holds][]): string | undefined {
  const wanted: Holds[] =
    schema.column === "measure"
      ? ["numbers"]
      : OVER_TIME.includes(type) || name === "date"
        ? ["times", "text"]
        : ["text", "times"];
  const fitting = wanted.flatMap((holds) => free.filter(([, each]) => each === holds));
  const best =
    fitting.find(([column]) => column === name) ?? fitting.find(([column]) => !/(^|_)id$/i.test(column));
  return (best ?? fitting[0] ?? free[0])?.[0];
}

/**
 * The config to draw and save: what the user chose, and a fitting value for each required option that they did not.
 * With `mayReplace`, a chosen column that the rows lack gives way too.
 */
export function configFor(
  kind: WidgetKind,
  chosen: JsonObject,
  rows: Rows | undefined,
  mayReplace: boolean,
): JsonObject {
  const config = { ...chosen };
  for (const { name, schema, isRequired } of optionsIn(kind.schema))
    if (isRequired && !schema.column && config[name] === undefined) config[name] = kind.example.config[name];
  if (!rows?.columns.length) return withoutBlanks(config);

  const columns = columnsOf(rows);
  const options = columnOptions(kind);
  for (const { name, schema } of mayReplace ? options : []) {
    const present = namesIn(config[name]).filter((column) => columns.has(column));
    if (!isEqual(present, namesIn(config[name]))) config[name] = asColumns(schema, present) ?? undefined;
  }
  // Measures go first, so that a label never takes the only column of numbers.
  const open = options.filter(({ name, isRequired }) => isRequired && config[name] == null);
  for (const option of open.toSorted((a, b) =>
    String(b.schema.column).localeCompare(String(a.schema.column)),
  )) {
    const used = options.flatMap(({ name }) => namesIn(config[name]));
    const free = [...columns].filter(([column]) => !used.includes(column));
    config[option.name] = asColumns(
      option.schema,
      namesIn(bestFor(kind.type, option, free) ?? rows.columns[0]),
    );
  }
  const filled = withoutBlanks(config);
  if (!OVER_TIME.includes(kind.type) || config.series !== undefined || !mayReplace) return filled;
  const [series] = whyNotDrawn(kind.type, filled, rows)?.series ?? [];
  return series ? { ...filled, series: series.length > 1 ? series : series[0] } : filled;
}

/** What of a config still means something in another type. */
export function carriedOver(from: WidgetKind, to: WidgetKind, config: JsonObject): JsonObject {
  const old = new Map(optionsIn(from.schema).map((option) => [option.name, option.schema]));
  const isAlike = ({ name, schema }: Option): boolean =>
    old.has(name) &&
    old.get(name)?.column === schema.column &&
    (Boolean(schema.column) || old.get(name)?.type === schema.type);
  const alike = optionsIn(to.schema).filter(isAlike);
  const carried = pickBy(config, (_, name) => alike.some((option) => option.name === name));
  const spare = columnOptions(from).filter(({ name }) => config[name] != null && !(name in carried));
  for (const { name, schema, isRequired } of columnOptions(to)) {
    const at =
      isRequired && carried[name] == null
        ? spare.findIndex((each) => each.schema.column === schema.column)
        : -1;
    const names = namesIn(at < 0 ? carried[name] : config[String(spare.splice(at, 1)[0]?.name)]);
    if (names.length > 0) carried[name] = asColumns(schema, names);
  }
  return carried;
}

/** A chart if the rows plainly are one, and otherwise a table. */
export function typeFor(rows: Rows, isFromService: boolean): BuiltinType {
  const columns = columnsOf(rows);
  // Beside a metric's `value`, a label such as code="200" is no second measure.
  const isLabel = (name: string, at: number): boolean =>
    isFromService &&
    columns.get("value") === "numbers" &&
    name !== "value" &&
    rows.rows.some((row) => typeof row[at] === "string");
  const holds = [...columns].map(([name, each], at) =>
    each === "numbers" && isLabel(name, at) ? "text" : each,
  );
  const count = (wanted: Holds): number => holds.filter((each) => each === wanted).length;
  if (count("numbers") !== 1 || rows.rows.length === 0) return "table";
  const moments = new Set(rows.rows.map((row) => row[holds.indexOf("times")])).size;
  if (count("times") === 1 && moments > 1)
    return isFromService || count("text") <= 1 ? "line-chart" : "table";
  if (rows.rows.length === 1 && (isFromService || count("text") === 0)) return "stat";
  return count("text") === 1 ? "bar-chart" : "table";
}
