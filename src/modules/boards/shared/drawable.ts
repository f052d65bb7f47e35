// Whether a built-in widget can show its rows truthfully. Edits, a board's data and the page all ask here.

import type { Rows } from "../../../shared/tables.ts";
import { clip } from "../../../shared/text.ts";
import type { NotDrawn, WidgetRows } from "../contract/widgets.ts";
import { isBlank, isText, numberOf, timesIn } from "./cells.ts";
import { type Config, groupsBy, joinRows, measureAt, namedBy, rolesOf, rowsBy } from "./points.ts";
import { seriesChoices } from "./series-choices.ts";

/** The options that name columns. They are listed again here, since the schemas would bring zod into the page. */
export const COLUMN_OPTIONS = [
  ...["x", "y", "label", "value", "previous", "series", "size", "detail", "date", "columns"],
  ...["source", "target", "source_port", "target_port", "state"],
];

const CHOICES = "sum, avg, min, max, count, first or last";
const CELL_CHARS = 40;
const SERIES_OFFERED = 5;

export interface ColumnUse {
  option: string;
  column: string;
  needsNumbers: boolean;
}

export function columnProblem(uses: ColumnUse[], data: WidgetRows): NotDrawn | undefined {
  const { columns, rows } = data;
  // An empty list from an API says nothing of its columns.
  if (columns.length === 0) return undefined;
  for (const { option, column, needsNumbers } of uses) {
    const at = measureAt(data, column);
    if (at < 0) {
      const message = `The data has no column "${column}". It has: ${columns.join(", ")}.`;
      return { reason: "missing_column", message, option, column, columns };
    }
    const odd = needsNumbers && rows.find((row) => isText(row[at]));
    if (!odd) continue;
    const value = clip(String(odd[at]), CELL_CHARS);
    const message = `The column "${column}" must hold numbers, but has "${value}".`;
    return { reason: "not_numbers", message, option, column, value };
  }
  return undefined;
}

function columnUses(type: string, config: Config, { columns, rows }: Rows): ColumnUse[] {
  const x = String(config.x);
  const measures =
    type === "scatter-chart"
      ? [...(timesIn(rows, columns.indexOf(x), x) ? [] : ["x"]), "y", "size"]
      : (rolesOf(type)?.measures ?? []);
  // Anything can be counted, and a stat can show text.
  const takesText =
    config.aggregate === "count" ||
    (type === "stat" && [undefined, "first", "last"].includes(config.aggregate as string));
  return COLUMN_OPTIONS.flatMap((option) =>
    namedBy(config, [option]).map((column) => ({
      option,
      column,
      needsNumbers: measures.includes(option) && !takesText,
    })),
  );
}

/** A list can say that it is partial, and what it shows is still true. So is the first of some rows. */
function needsAllRows(type: string, { aggregate, layout }: Config): boolean {
  if (type === "infographic") return aggregate !== undefined || layout === "ranking";
  if (type === "stat") return aggregate !== "first";
  return !["table", "timeline", "rich-text"].includes(type);
}

/** The columns that a config does not use, and that could name a series: text, or whole numbers that repeat. */
export function labelColumns(config: Config, data: Rows): string[] {
  const used = namedBy(config, COLUMN_OPTIONS);
  return data.columns.filter((name, at) => {
    if (used.includes(name) || timesIn(data.rows, at, name)?.size === data.rows.length) return false;
    if (data.rows.some((row) => typeof row[at] === "string")) return true;
    const isWhole = data.rows.every((row) => isBlank(row[at]) || Number.isInteger(row[at]));
    return isWhole && groupsBy(data, [name]).count < data.rows.length;
  });
}

function samePoint(type: string, config: Config, data: Rows): NotDrawn | undefined {
  const roles = rolesOf(type);
  if (!roles || config.aggregate || type === "infographic") return undefined;
  const place = namedBy(config, roles.place);
  if (groupsBy(data, place).count === data.rows.length) return undefined;
  const rows = rowsBy(data, place).find(({ length }) => length > 1) ?? [];
  const [count, option] = [rows.length, "aggregate"];
  if (type === "stat") {
    const message = `A stat shows one figure, but the data has ${count} rows. Set aggregate to ${CHOICES}, or query one row.`;
    return { reason: "several_rows", message, option, count };
  }
  const point = place
    .map((name) => `${name} = ${clip(String(rows[0]?.[data.columns.indexOf(name)] ?? null), CELL_CHARS)}`)
    .join(", ");
  const hasSeries = roles.place.includes("series");
  const series = (hasSeries ? seriesChoices(data, place, labelColumns(config, data)) : [])
    .slice(0, SERIES_OFFERED)
    .map((more) => [...namedBy(config, ["series"]), ...more]);
  const spelt = series.map((names) => JSON.stringify(names.length > 1 ? names : names[0])).join(" or ");
  const ways = spelt
    ? `Set series to ${spelt} to draw them apart, or aggregate to ${CHOICES} to join them.`
    : `Set aggregate to ${CHOICES} to join them${hasSeries ? ", or query a column that tells them apart and set series to it" : ""}.`;
  const message = `${count} rows fall on one point (${point}). ${ways}`;
  return { reason: "same_point", message, option, point, count, series };
}

function negativeSlice(config: Config, data: WidgetRows): NotDrawn | undefined {
  const slices = joinRows("pie-chart", config, data);
  const at = measureAt(slices, String(config.value));
  const row = slices.rows.find((each) => (numberOf(each[at]) ?? 0) < 0);
  if (!row) return undefined;
  const point = clip(String(row[slices.columns.indexOf(String(config.label))] ?? null), CELL_CHARS);
  const value = numberOf(row[at]);
  const message = `A pie cannot show a negative slice, and "${point}" is ${value}. Use a bar-chart, or leave such rows out in the query.`;
  return { reason: "negative_slice", message, option: "value", point, value };
}

function cutRows(type: string, config: Config, { rows, complete, unproven }: Rows): NotDrawn | undefined {
  if (complete || unproven || !needsAllRows(type, config)) return undefined;
  const message = `Only the first ${rows.length} rows could be read, and a ${type} of them would mislead. Group or narrow them in the query, or take a longer step.`;
  return { reason: "cut_rows", message, count: rows.length };
}

/** `config` must fit the schema of the built-in `type`. Rows that are only unproven are drawn, and the widget says so. */
export const whyNotDrawn = (type: string, config: Config, data: WidgetRows): NotDrawn | undefined =>
  columnProblem(columnUses(type, config, data), data) ??
  cutRows(type, config, data) ??
  samePoint(type, config, data) ??
  (type === "pie-chart" ? negativeSlice(config, data) : undefined);
