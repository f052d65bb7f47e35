// The parts of an ECharts option that several kinds of chart share.

import { formatTick, notationFor } from "./format-figure.ts";
import { colourAt } from "./rows.ts";
import { type Point, type SeriesConfig, type Shape, sumOf } from "./series.ts";
import { shortener } from "./shorten.ts";
import { LEVEL_LINES, levelOf, limitsOf } from "./thresholds.ts";

export interface Drawing {
  option: Record<string, unknown>;
  /** What the picture leaves out, or could be mistaken for. */
  notes?: (string | undefined)[];
}

export const LABEL = { fontSize: 11, hideOverlap: true };

export const LEGEND = {
  type: "scroll",
  bottom: 0,
  icon: "circle",
  itemWidth: 8,
  itemHeight: 8,
  itemGap: 14,
  pageIconSize: 10,
  // A legend that scrolls is clipped to its lines, which must have room for accents and tall letters.
  textStyle: { fontSize: 11, lineHeight: 16 },
  // Hosts and interfaces often differ only at the end.
  formatter: (name: string) => (name.length > 32 ? `${name.slice(0, 15)}…${name.slice(-16)}` : name),
};

export const gridFor = (hasLegend: boolean) => ({
  top: 10,
  left: 4,
  right: 12,
  bottom: hasLegend ? 30 : 4,
  outerBoundsMode: "same",
});

/** One series needs a legend only if the data gave it its name. */
export const hasLegend = (series: unknown[], config: { series?: unknown }): boolean =>
  series.length > 1 || config.series !== undefined;

export const frameFor = (series: { name: string }[], config: { series?: unknown }) => ({
  legend: { ...LEGEND, show: hasLegend(series, config), data: series.map(({ name }) => name) },
  grid: gridFor(hasLegend(series, config)),
});

/** With a `width`, every label is shown, cut to fit. */
export const categoryAxis = (data: string[], width?: number) => ({
  type: "category",
  data,
  axisLabel: {
    ...LABEL,
    formatter: shortener(data, width ?? 140, LABEL.fontSize),
    interval: width ? 0 : "auto",
  },
});

export const labelWidth = (chartWidth: number, count: number): number | undefined => {
  const each = (chartWidth - 90) / count - 6;
  return each >= 36 ? each : undefined;
};

/** The numbers that a value axis must reach, which also decide its unit. */
export const valuesReached = (lines: Point[][], { stacked, thresholds }: SeriesConfig): (number | null)[] =>
  [...lines, ...(stacked ? [sumOf(lines.map((points) => ({ points })))] : [])]
    .flatMap((points) => points.map(([, value]) => value))
    .concat(limitsOf(thresholds));

export interface ValueAxis {
  axis: Record<string, unknown>;
  /** Values are drawn in the unit of the labels, so that ticks are round in GiB or hours too. */
  scale(value: number | null): number | null;
}

export function valueAxis(values: Iterable<number | null>, isFromZero: boolean, unit?: string): ValueAxis {
  let [low, high] = isFromZero ? [0, 0] : [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  let isWhole = true;
  for (const value of values) {
    if (value !== null && !Number.isInteger(value)) isWhole = false;
    if (value !== null && value < low) low = value;
    if (value !== null && value > high) high = value;
  }
  const magnitude = low <= high ? Math.max(-low, high) : 0;
  const notation = notationFor(magnitude, unit);
  // 1.2005M is harder to read than 1,200,500.
  const isCompact = !notation.isScaled && high - low > magnitude / 20;
  const formatter = (tick: number): string => formatTick(tick, notation, isCompact);
  return {
    axis: {
      type: "value",
      splitNumber: 4,
      scale: !isFromZero,
      // A count has no ticks between 0 and 1.
      minInterval: isWhole && notation.size === 1 ? 1 : undefined,
      axisLabel: { ...LABEL, formatter },
    },
    scale: (value) => (value === null ? null : value / notation.size),
  };
}

/** The look of the `at`th series. */
export function seriesStyle(shape: Shape, { stacked, smooth, horizontal }: SeriesConfig, at: number): object {
  const common = { color: colourAt(at), stack: stacked ? "all" : undefined };
  if (shape === "bar") {
    const rounded = horizontal ? [0, 4, 4, 0] : [4, 4, 0, 0];
    return { ...common, type: "bar", barMaxWidth: 40, itemStyle: { borderRadius: stacked ? 0 : rounded } };
  }
  return {
    ...common,
    type: "line",
    smooth,
    // A curve must not swing past its points.
    smoothMonotone: "x",
    symbolSize: 6,
    areaStyle: shape === "area" ? { opacity: stacked ? 0.3 : 0.16 } : undefined,
  };
}

/** A line for each threshold, on a series that cannot be seen but makes the axis reach them. */
export function thresholdSeries(
  { thresholds = [], horizontal }: SeriesConfig,
  { scale }: ValueAxis,
  x: number,
): object[] {
  if (thresholds.length === 0) return [];
  const lines = thresholds.map((threshold) => ({
    [horizontal ? "xAxis" : "yAxis"]: scale(threshold.value),
    lineStyle: { ...LEVEL_LINES[levelOf(threshold)], width: 1.5 },
  }));
  return [
    {
      type: "scatter",
      symbol: "none",
      silent: true,
      tooltip: { show: false },
      data: thresholds.map(({ value }) => (horizontal ? [scale(value), x] : [x, scale(value)])),
      markLine: { silent: true, symbol: "none", precision: 15, label: { show: false }, data: lines },
    },
  ];
}
