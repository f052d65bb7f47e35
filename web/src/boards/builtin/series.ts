// From rows, one to a point, to the series that a bar, line or area chart draws.

import { t } from "i18next";
import type { Aggregate, ConfigOf, WidgetRows } from "../../../../src/modules/boards/contract/widgets.ts";
import { numberOf } from "../../../../src/modules/boards/shared/cells.ts";
import { measureAt, namedBy, rowsBy, total } from "../../../../src/modules/boards/shared/points.ts";
import { unitOf } from "../../../../src/modules/boards/shared/units.ts";
import { chartText, type Row, textIn } from "./rows.ts";

export type SeriesConfig = ConfigOf<"bar-chart"> & ConfigOf<"line-chart">;
export type Shape = "bar" | "line" | "area";

export type Point = [x: number, value: number | null];

export interface Series {
  name: string;
  /** In the order of `x`. */
  points: Point[];
}

/** Past this many, series that can be added up are folded into one. */
const SERIES_APART = 40;
/** Those that cannot are drawn up to this many. Grouping by a column of ids would make thousands. */
const MOST_SERIES = 200;

export const addsUp = (aggregate: Aggregate | undefined): boolean =>
  aggregate !== "avg" && aggregate !== "min" && aggregate !== "max";

/** The data may have an "Other" of its own. */
export function otherName(kept: { name: string }[], count: number): string {
  const other = t("boards:other");
  return kept.some(({ name }) => name === other) ? `${other} (${count})` : other;
}

export const seriesName = (data: WidgetRows, row: Row | undefined, columns: string[]): string[] =>
  columns.map((column) => chartText(textIn(data, row ?? [], column)));

/** A row for which `xOf` gives nothing is left out. */
export function seriesOf(
  data: WidgetRows,
  config: SeriesConfig,
  xOf: (row: Row) => number | undefined,
): Series[] {
  const [labels, measures] = [namedBy(config, ["series"]), namedBy(config, ["y"])];
  return rowsBy(data, labels).flatMap((rows) =>
    measures.map((measure) => {
      const place = measureAt(data, measure);
      const points: Point[] = [];
      for (const row of rows) {
        const x = xOf(row);
        if (x !== undefined) points.push([x, numberOf(row[place])]);
      }
      const isNamed = labels.length === 0 || measures.length > 1;
      return {
        name: [...seriesName(data, rows[0], labels), ...(isNamed ? [chartText(measure)] : [])].join(" · "),
        points: points.sort((a, b) => a[0] - b[0]),
      };
    }),
  );
}

/** A point at each of `xs`, with null where there was none. */
export function padded(points: Point[], xs: number[]): Point[] {
  const values = new Map(points);
  return xs.map((x) => [x, values.get(x) ?? null]);
}

/** The sum at each `x` at which some series has a point. */
export const sumOf = (series: Pick<Series, "points">[]): Point[] =>
  [
    ...Map.groupBy(
      series.flatMap(({ points }) => points),
      ([x]) => x,
    ),
  ]
    .map(([x, points]): Point => {
      const values = points.flatMap(([, value]) => value ?? []);
      return [x, values.length > 0 ? total(values) : null];
    })
    .sort((a, b) => a[0] - b[0]);

/** Only a chart that already adds its numbers, by stacking or by joining rows, shows that they can be added. */
export function canAdd({ joined }: WidgetRows, { stacked, aggregate, unit, y }: SeriesConfig): boolean {
  if (stacked) return addsUp(aggregate);
  if (!joined || [y].flat().length > 1) return false;
  return aggregate === "count" || (aggregate === "sum" && !unitOf(unit)?.isPercent);
}

/** Splits off all but the `most` heaviest. Both parts keep their order, and so their colours. */
function heaviest<Item>(items: Item[], most: number, weigh: (item: Item) => number): [Item[], Item[]] {
  const ranked = items.map((item) => ({ item, weight: weigh(item) })).sort((a, b) => b.weight - a.weight);
  const kept = new Set(ranked.slice(0, most).map(({ item }) => item));
  return [items.filter((item) => kept.has(item)), items.filter((item) => !kept.has(item))];
}

export interface Shown<Item> {
  series: Item[];
  note?: string;
}

export function atMost<Item>(all: Item[], weigh: (item: Item) => number): Shown<Item> {
  if (all.length <= MOST_SERIES) return { series: all };
  const [series, rest] = heaviest(all, MOST_SERIES, weigh);
  return { series, note: t("charts:notShown", { hidden: rest.length, all: all.length }) };
}

export function withinLimit(all: Series[], isAddable: boolean): Shown<Series> {
  const sizes = ({ points }: Series): number[] => points.map(([, value]) => Math.abs(value ?? 0));
  if (!isAddable || all.length <= SERIES_APART)
    return atMost(all, (each) => sizes(each).reduce((a, b) => Math.max(a, b), 0));
  const [kept, rest] = heaviest(all, SERIES_APART - 1, (each) => total(sizes(each)));
  return { series: [...kept, { name: otherName(kept, rest.length), points: sumOf(rest) }] };
}

/** Percentages that stack past the whole were not parts of one. */
export function stackNote(series: Series[], { stacked, unit }: SeriesConfig): string | undefined {
  const { isPercent, steps = [] } = unitOf(unit) ?? {};
  if (!stacked || !isPercent || series.length < 2) return undefined;
  // Parts that were each rounded may come to a little more.
  const most = 101 * (steps[0]?.[1] ?? 1);
  return sumOf(series).some(([, sum]) => (sum ?? 0) > most) ? t("charts:pastWhole") : undefined;
}
