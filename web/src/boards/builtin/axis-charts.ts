import type { ConfigOf } from "../../../../src/modules/boards/contract/widgets.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { chartText, formatFigure, groupsIn, numberIn, sumIn, textIn } from "./rows.ts";

export interface ChartOption extends Record<string, unknown> {
  series: ({ name?: string } & Record<string, unknown>)[];
}

/** The most series in a chart. More cannot be told apart, and grouping by a column of ids would make thousands. */
const MOST_SERIES = 40;

const LABEL = { fontSize: 11, hideOverlap: true };

export const LEGEND = {
  type: "scroll",
  bottom: 0,
  icon: "circle",
  itemWidth: 8,
  itemHeight: 8,
  itemGap: 14,
  pageIconSize: 10,
  textStyle: { fontSize: 11 },
  formatter: (name: string) => (name.length > 20 ? `${name.slice(0, 19)}…` : name),
};

const frameFor = (hasLegend: boolean) => ({
  legend: { ...LEGEND, show: hasLegend },
  grid: { top: 10, left: 4, right: 12, bottom: hasLegend ? 30 : 4, outerBoundsMode: "same" },
});

/** With a `width`, every label is shown, wrapped or cut to fit. */
const categoryAxis = (data: string[], width?: number) => ({
  type: "category",
  data,
  axisLabel: { ...LABEL, overflow: "truncate", width: width ?? 110, interval: width ? 0 : "auto" },
});

const valueAxis = (unit?: string) => ({
  type: "value",
  splitNumber: 4,
  axisLabel: { ...LABEL, formatter: (value: number) => formatFigure(value, unit, true) },
});

const labelWidth = (chartWidth: number, count: number): number | undefined => {
  const each = (chartWidth - 90) / count - 6;
  return each >= 36 ? each : undefined;
};

type SeriesConfig = ConfigOf<"bar-chart"> & ConfigOf<"line-chart">;

function seriesOf(data: Rows, { x, y, series }: SeriesConfig, categories: string[]) {
  const measures = [y].flat();
  return [...groupsIn(data, data.rows, [series].flat()[0])].slice(0, MOST_SERIES).flatMap(([group, rows]) => {
    const byCategory = groupsIn(data, rows, x);
    return measures.map((measure) => ({
      name: [series && group, (!series || measures.length > 1) && chartText(measure)]
        .filter(Boolean)
        .join(" · "),
      data: categories.map((category) => sumIn(data, byCategory.get(category), measure)),
    }));
  });
}

const axisTooltip = (type: string, unit?: string) => ({
  trigger: "axis",
  axisPointer: { type },
  valueFormatter: (value: number) => formatFigure(value, unit),
});

export function barChart(data: Rows, config: SeriesConfig, width: number): ChartOption {
  const { x, stacked, horizontal, unit } = config;
  const categories = [...groupsIn(data, data.rows, x).keys()];
  const series = seriesOf(data, config, categories);
  const rounded = horizontal ? [0, 4, 4, 0] : [4, 4, 0, 0];
  return {
    ...frameFor(series.length > 1),
    tooltip: axisTooltip("shadow", unit),
    xAxis: horizontal ? valueAxis(unit) : categoryAxis(categories, labelWidth(width, categories.length)),
    yAxis: horizontal ? { ...categoryAxis(categories), inverse: true } : valueAxis(unit),
    series: series.map((each) => ({
      ...each,
      type: "bar",
      stack: stacked ? "all" : undefined,
      barMaxWidth: 40,
      itemStyle: { borderRadius: stacked ? 0 : rounded },
    })),
  };
}

export function lineChart(data: Rows, config: SeriesConfig, width: number, isFilled: boolean): ChartOption {
  const { x, stacked, smooth, unit } = config;
  const categories = [...groupsIn(data, data.rows, x).keys()];
  // Series that start on different days would otherwise put the days out of order.
  const isDates = categories.every((category) => /^\d{4}-\d\d/.test(category));
  if (isDates) categories.sort();
  const series = seriesOf(data, config, categories);
  return {
    ...frameFor(series.length > 1),
    tooltip: axisTooltip("line", unit),
    xAxis: {
      ...categoryAxis(categories, isDates ? undefined : labelWidth(width, categories.length)),
      boundaryGap: !isFilled,
    },
    yAxis: { ...valueAxis(unit), scale: !isFilled },
    series: series.map((each) => ({
      ...each,
      type: "line",
      smooth,
      stack: stacked ? "all" : undefined,
      symbol: "circle",
      symbolSize: 6,
      showSymbol: categories.length <= (isFilled ? 1 : 24),
      areaStyle: isFilled ? { opacity: stacked ? 0.3 : 0.16 } : undefined,
    })),
  };
}

export function scatterChart(
  data: Rows,
  { x, y, series, size, label }: ConfigOf<"scatter-chart">,
): ChartOption {
  const largest = Math.max(...data.rows.map((row) => numberIn(data, row, size) ?? 0)) || 1;
  const groups = [...groupsIn(data, data.rows, [series].flat()[0])].slice(0, MOST_SERIES);
  const axis = (name: string) => ({
    ...valueAxis(),
    scale: true,
    name: chartText(name),
    nameLocation: "middle",
    nameGap: 26,
    nameTruncate: { maxWidth: 180 },
    axisLine: { show: false },
  });
  return {
    ...frameFor(groups.length > 1),
    tooltip: { formatter: ({ name }: { name: string }) => name },
    xAxis: axis(x),
    yAxis: axis(y),
    series: groups.map(([name, rows]) => ({
      type: "scatter",
      name,
      data: rows.map((row) => ({
        name: chartText(
          [label, series, x, y, size]
            .flat()
            .flatMap((column) => (column ? `${column}: ${textIn(data, row, column)}` : []))
            .join("\n"),
        ),
        value: [numberIn(data, row, x), numberIn(data, row, y)],
        symbolSize: size ? 6 + 26 * Math.sqrt(Math.max(0, (numberIn(data, row, size) ?? 0) / largest)) : 10,
      })),
    })),
  };
}

export function heatmap(data: Rows, { x, y, value, unit }: ConfigOf<"heatmap">, width: number): ChartOption {
  const across = [...groupsIn(data, data.rows, x).keys()];
  const down = groupsIn(data, data.rows, y);
  const cells = [...down].flatMap(([line, rows], at) =>
    [...groupsIn(data, rows, x)].flatMap(([column, inCell]) => {
      const sum = sumIn(data, inCell, value);
      const name = `${line} · ${column}\n${formatFigure(sum, unit)}`;
      return sum === null ? [] : { name, sum, value: [across.indexOf(column), at, sum] };
    }),
  );
  const sums = cells.map(({ sum }) => sum);
  const [min, max] = [Math.min(0, ...sums), Math.max(0, ...sums)];
  const bare = { axisLine: { show: false } };
  return {
    grid: frameFor(true).grid,
    tooltip: { formatter: ({ name }: { name: string }) => name },
    xAxis: { ...categoryAxis(across, labelWidth(width - 50, across.length)), ...bare },
    yAxis: { ...categoryAxis([...down.keys()]), ...bare, inverse: true },
    visualMap: {
      min,
      max: max === min ? min + 1 : max,
      orient: "horizontal",
      left: "center",
      bottom: 0,
      padding: 4,
      itemWidth: 8,
      text: [max, min].map((end) => formatFigure(end, unit, true)),
      inRange: { color: ["rgba(99, 102, 241, 0.18)", "rgba(99, 102, 241, 1)"] },
    },
    series: [{ type: "heatmap", data: cells }],
  };
}
