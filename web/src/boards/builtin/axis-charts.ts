// The charts with an axis of categories or steps.

import type { ConfigOf, WidgetRows } from "../../../../src/modules/boards/contract/widgets.ts";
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
  valuesReached,
} from "./chart-parts.ts";
import { formatFigure } from "./format-figure.ts";
import { numberIn, type Row } from "./rows.ts";
import { canAdd, padded, type SeriesConfig, type Shape, seriesOf, stackNote, withinLimit } from "./series.ts";

const MARKED_POINTS = 24;
const CELLS_WITH_BORDERS = 60;

export function categoryChart(shape: Shape, data: WidgetRows, config: SeriesConfig, width: number): Drawing {
  const { x, horizontal, stacked, unit } = config;
  const { names, numbers, placeOf } = categoriesOf(data, x, shape === "bar" ? "rows" : "steps");
  const { series, note } = withinLimit(seriesOf(data, config, placeOf), canAdd(data, config));
  // On an axis of numbers, each line has steps of its own.
  const places = [...names.keys()];
  const lines = series.map(({ points }) => (numbers && !stacked ? points : padded(points, places)));
  const peers = valuesReached(lines, config);
  const along = valueAxis(peers, shape !== "line", unit);
  const across = numbers
    ? {
        ...valueAxis(numbers, false).axis,
        splitLine: { show: false },
        axisLine: { onZero: false },
        axisPointer: { label: { formatter: ({ value }: { value: number }) => String(value) } },
      }
    : horizontal
      ? { ...categoryAxis(names), inverse: true }
      : { ...categoryAxis(names, labelWidth(width, names.length)), boundaryGap: shape !== "area" };
  const isMarked = shape === "line" && names.length <= MARKED_POINTS;
  const drawn = lines.map((line, at) => {
    const own = line.map(([, value]) => value);
    return {
      ...seriesStyle(shape, config, at),
      name: series[at]?.name,
      tooltip: { valueFormatter: (_scaled: unknown, nth: number) => formatFigure(own[nth], unit, peers) },
      data: numbers
        ? line.map(([place, value]) => [numbers[place], along.scale(value)])
        : own.map(along.scale),
      showAllSymbol: true,
      // A point with no neighbour has no line to show it.
      symbol: (_value: unknown, { dataIndex: nth }: { dataIndex: number }) =>
        isMarked || (own[nth - 1] ?? own[nth + 1] ?? null) === null ? "circle" : "none",
    };
  });
  const option = {
    ...frameFor(series, config),
    tooltip: { trigger: "axis", axisPointer: { type: shape === "bar" ? "shadow" : "line" } },
    xAxis: horizontal ? along.axis : across,
    yAxis: horizontal ? across : along.axis,
    series: [...drawn, ...thresholdSeries(config, along, numbers?.[0] ?? 0)],
  };
  return { option, notes: [note, stackNote(series, config)] };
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
  // The colours span the values, so that 99.1% and 99.9% differ. If all are equal, they are measured from zero.
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const [min, max] = low < high ? [low, high] : [Math.min(low, 0), Math.max(high, 0)];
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
      formatter: (end: number) => formatFigure(end, unit, [min, max]),
      text: [max, min].map((end) => formatFigure(end, unit, [min, max])),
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
