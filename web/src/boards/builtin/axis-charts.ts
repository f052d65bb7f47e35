// The charts on two axes, but for those over time.

import type { ConfigOf, WidgetRows } from "../../../../src/modules/boards/contract/widgets.ts";
import { namedBy, rowsBy } from "../../../../src/modules/boards/shared/points.ts";
import { categoriesOf } from "./categories.ts";
import {
  categoryAxis,
  type Drawing,
  frameFor,
  gridFor,
  labelWidth,
  seriesStyle,
  thresholdSeries,
  valueAxis,
} from "./chart-parts.ts";
import { formatFigure } from "./format-figure.ts";
import { chartText, colourAt, numberIn, type Row, textIn } from "./rows.ts";
import {
  atMost,
  canAdd,
  type SeriesConfig,
  type Shape,
  seriesName,
  seriesOf,
  stackNote,
  withinLimit,
} from "./series.ts";
import { limitsOf } from "./thresholds.ts";

const MARKED_POINTS = 24;
const CELLS_WITH_BORDERS = 60;

export function categoryChart(shape: Shape, data: WidgetRows, config: SeriesConfig, width: number): Drawing {
  const { x, horizontal, unit, thresholds } = config;
  const { names, placeOf } = categoriesOf(data, x, shape === "bar" ? "rows" : "steps");
  const { series, note } = withinLimit(seriesOf(data, config, placeOf), canAdd(data, config));
  const values = series.map(({ points }) => {
    const all = new Array<number | null>(names.length).fill(null);
    for (const [place, value] of points) all[place] = value;
    return all;
  });
  const peers = [
    ...series.flatMap(({ points }) => points.map(([, value]) => value)),
    ...limitsOf(thresholds),
  ];
  const along = valueAxis(peers, shape !== "line", unit);
  const across = horizontal
    ? { ...categoryAxis(names), inverse: true }
    : { ...categoryAxis(names, labelWidth(width, names.length)), boundaryGap: shape !== "area" };
  const isMarked = shape === "line" && names.length <= MARKED_POINTS;
  const drawn = values.map((own, at) => ({
    ...seriesStyle(shape, config, at),
    name: series[at]?.name,
    tooltip: { valueFormatter: (_scaled: unknown, place: number) => formatFigure(own[place], unit, peers) },
    data: own.map(along.scale),
    showAllSymbol: true,
    // A point with no neighbour has no line to show it.
    symbol: (_value: unknown, { dataIndex: place }: { dataIndex: number }) =>
      isMarked || (own[place - 1] ?? own[place + 1] ?? null) === null ? "circle" : "none",
  }));
  const option = {
    ...frameFor(series, config),
    tooltip: { trigger: "axis", axisPointer: { type: shape === "bar" ? "shadow" : "line" } },
    xAxis: horizontal ? along.axis : across,
    yAxis: horizontal ? across : along.axis,
    series: [...drawn, ...thresholdSeries(config, along, 0)],
  };
  return { option, notes: [note, stackNote(series, config)] };
}

export function scatterChart(data: WidgetRows, config: ConfigOf<"scatter-chart">): Drawing {
  const { x, y, size } = config;
  const labels = namedBy(config, ["series"]);
  const { series: groups, note } = atMost(rowsBy(data, labels), ({ length }) => length);
  const numbersIn = (column?: string): (number | null)[] =>
    data.rows.map((row) => numberIn(data, row, column));
  const largest = numbersIn(size).reduce<number>((most, each) => Math.max(most, each ?? 0), 0) || 1;
  const axis = (name: string) => ({
    ...valueAxis(numbersIn(name), false).axis,
    name: chartText(name),
    nameLocation: "middle",
    nameGap: 26,
    nameTruncate: { maxWidth: 180 },
    axisLine: { show: false },
  });
  const told = namedBy(config, ["label", "series", "x", "y", "size"]);
  const series = groups.map((rows, at) => ({
    type: "scatter",
    name: seriesName(data, rows[0], labels).join(" · "),
    color: colourAt(at),
    data: rows.map((row) => ({
      name: chartText(told.map((column) => `${column}: ${textIn(data, row, column)}`).join("\n")),
      value: [numberIn(data, row, x), numberIn(data, row, y)],
      symbolSize: size ? 6 + 26 * Math.sqrt(Math.max(0, (numberIn(data, row, size) ?? 0) / largest)) : 10,
    })),
  }));
  const option = {
    ...frameFor(series, config),
    tooltip: { formatter: ({ name }: { name: string }) => name },
    xAxis: axis(x),
    yAxis: axis(y),
    series,
  };
  return { option, notes: [note] };
}

export function heatmap(
  data: WidgetRows,
  { x, y, value, unit }: ConfigOf<"heatmap">,
  width: number,
): Drawing {
  const [across, down] = [categoriesOf(data, x, "steps"), categoriesOf(data, y, "rows")];
  const cellOf = (row: Row): [number, number, number][] => {
    const number = numberIn(data, row, value);
    return number === null ? [] : [[across.placeOf(row) ?? 0, down.placeOf(row) ?? 0, number]];
  };
  const cells = data.rows.flatMap(cellOf);
  const values = cells.map(([, , number]) => number);
  const [min, max] = [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0)];
  const bare = { axisLine: { show: false } };
  const isDense = Math.max(across.names.length, down.names.length) > CELLS_WITH_BORDERS;
  const option = {
    grid: gridFor(true),
    tooltip: {
      formatter: ({ value: [column, line, number] }: { value: [number, number, number] }) =>
        `${down.names[line]} · ${across.names[column]}\n${formatFigure(number, unit, values)}`,
    },
    xAxis: { ...categoryAxis(across.names, labelWidth(width - 50, across.names.length)), ...bare },
    yAxis: { ...categoryAxis(down.names), ...bare, inverse: true },
    visualMap: {
      min,
      max: max === min ? min + 1 : max,
      orient: "horizontal",
      left: "center",
      bottom: 0,
      padding: 4,
      itemWidth: 8,
      formatter: (end: number) => formatFigure(end, unit),
      text: [max, min].map((end) => formatFigure(end, unit)),
      inRange: { color: ["rgba(99, 102, 241, 0.18)", "rgba(99, 102, 241, 1)"] },
    },
    series: [
      {
        type: "heatmap",
        data: cells,
        progressive: 0,
        ...(isDense && { itemStyle: { borderWidth: 0, borderRadius: 0 } }),
      },
    ],
  };
  return { option };
}
