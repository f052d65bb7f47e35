// The parts of an ECharts option that several kinds of chart share.

import type { Threshold } from "../../../../src/modules/boards/contract/widgets.ts";
import { formatTick, notationFor } from "./format-figure.ts";
import { chartText, colourAt } from "./rows.ts";
import type { SeriesConfig, Shape } from "./series.ts";
import { describeThreshold, levelOf, limitsOf } from "./thresholds.ts";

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
  textStyle: { fontSize: 11 },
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

/** With a `width`, every label is shown, wrapped or cut to fit. */
export const categoryAxis = (data: string[], width?: number) => ({
  type: "category",
  data,
  axisLabel: { ...LABEL, overflow: "truncate", width: width ?? 140, interval: width ? 0 : "auto" },
});

export const labelWidth = (chartWidth: number, count: number): number | undefined => {
  const each = (chartWidth - 90) / count - 6;
  return each >= 36 ? each : undefined;
};

export interface ValueAxis {
  axis: Record<string, unknown>;
  /** Values are drawn in the unit of the labels, so that ticks are round in GiB or hours too. */
  scale(value: number | null): number | null;
}

export function valueAxis(values: Iterable<number | null>, isFromZero: boolean, unit?: string): ValueAxis {
  let [low, high] = isFromZero ? [0, 0] : [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (value !== null && value < low) low = value;
    if (value !== null && value > high) high = value;
  }
  const magnitude = low <= high ? Math.max(-low, high) : 0;
  const notation = notationFor(magnitude, unit);
  // 1.2005M is harder to read than 1,200,500.
  const isCompact = !notation.isScaled && high - low > magnitude / 20;
  const formatter = (tick: number): string => formatTick(tick, notation, isCompact);
  return {
    axis: { type: "value", splitNumber: 4, scale: !isFromZero, axisLabel: { ...LABEL, formatter } },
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

const LEVEL_STYLES = {
  warning: { color: "#d98a06", type: [2, 4] },
  critical: { color: "#e5484d", type: [7, 4] },
};

/** A labelled line for each threshold, on a series that cannot be seen but makes the axis reach them. */
export function thresholdSeries(
  { thresholds = [], unit, horizontal }: SeriesConfig,
  { scale }: ValueAxis,
  x: number,
): object[] {
  if (thresholds.length === 0) return [];
  const lineAt = (threshold: Threshold, at: number): object => ({
    [horizontal ? "xAxis" : "yAxis"]: scale(threshold.value),
    lineStyle: { ...LEVEL_STYLES[levelOf(threshold)], width: 1.5 },
    label: {
      // Neighbours are labelled at opposite ends, where they cannot cover one another.
      position: `inside${at % 2 ? "End" : "Start"}${threshold.below ? "Top" : "Bottom"}`,
      formatter: () => chartText(describeThreshold(threshold, unit, limitsOf(thresholds))),
    },
  });
  const lines = thresholds.toSorted((a, b) => a.value - b.value).map(lineAt);
  return [
    {
      type: "scatter",
      symbol: "none",
      silent: true,
      tooltip: { show: false },
      data: thresholds.map(({ value }) => (horizontal ? [scale(value), x] : [x, scale(value)])),
      markLine: { silent: true, symbol: "none", precision: 15, data: lines },
    },
  ];
}
