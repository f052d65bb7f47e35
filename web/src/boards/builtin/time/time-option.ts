import type { Span } from "../../../../../src/modules/boards/contract/time-range.ts";
import {
  frameFor,
  LABEL,
  seriesStyle,
  thresholdSeries,
  type ValueAxis,
  valueAxis,
  valuesReached,
} from "../chart-parts.ts";
import type { Point, SeriesConfig, Shape } from "../series.ts";
import { type TickRequest, timeTicks } from "./ticks.ts";
import type { TimeData } from "./time-series.ts";

const MARKED_POINTS = 31;
const THIN_LINES_FROM = 200;
/** About what the value axis and the margins take of a widget's width. */
export const BESIDE_PLOT = 90;
/** A piece of line that is shorter than this many pixels is marked with a dot. */
const VISIBLE_LENGTH = 3;

/** The board's range, widened if need be so that no point is hidden and no bar is cut. */
export function wholeSpan(shape: Shape, { times, step }: TimeData, range: Span | undefined): Span {
  const margin = shape === "bar" || (times.length === 1 && !range) ? step / 2 : 0;
  const [from, to] = [(times[0] ?? 0) - margin, (times.at(-1) ?? 0) + margin];
  return {
    from: Math.floor(Math.min(from, range?.from ?? from)),
    to: Math.ceil(Math.max(to, range?.to ?? to)),
  };
}

/** The points in view, and for a line the next on each side, which it runs towards. */
const within = (path: Point[], { from, to }: Span, beyond: number): Point[] =>
  path.filter(
    (point, at) => (path[at + beyond] ?? point)[0] >= from && (path[at - beyond] ?? point)[0] <= to,
  );

/** The places at which a piece of line begins that is too short to see. */
function lonePoints(path: Point[], visibleMs: number): Set<number> {
  const lone = new Set<number>();
  let start = 0;
  for (let at = 0; at <= path.length; at++) {
    if ((path[at]?.[1] ?? null) !== null) continue;
    if (at > start && (path[at - 1]?.[0] ?? 0) - (path[start]?.[0] ?? 0) < visibleMs) lone.add(start);
    start = at + 1;
  }
  return lone;
}

/** ECharts copies an option deeply, which takes no time for a typed array. */
function flatten(path: Point[], { scale }: ValueAxis): Float64Array {
  const flat = new Float64Array(2 * path.length);
  path.forEach(([time, value], at) => {
    flat[2 * at] = time;
    flat[2 * at + 1] = scale(value) ?? Number.NaN;
  });
  return flat;
}

export function timeAxis(request: TickRequest): object {
  const ticks = timeTicks(request);
  const customValues = [...ticks.keys()];
  return {
    type: "time",
    min: request.from,
    max: request.to,
    containShape: false,
    axisLine: { onZero: false },
    axisTick: { show: true, customValues },
    axisLabel: { ...LABEL, customValues, formatter: (at: number) => ticks.get(at) ?? "" },
  };
}

export function timeOption(
  shape: Shape,
  { series, times, grain, step, zone }: TimeData,
  config: SeriesConfig,
  span: Span,
  width: number,
): { option: Record<string, unknown>; scale: ValueAxis["scale"] } {
  const plotWidth = Math.max(1, width - BESIDE_PLOT);
  const paths = series.map(({ path }) => within(path, span, shape === "bar" ? 0 : 1));
  const along = valueAxis(valuesReached(paths, config), shape !== "line", config.unit);
  const calendar = grain === "instant" ? undefined : { first: times[0] ?? 0, step };

  const marks = (path: Point[]): object => {
    if (shape === "bar") return { barMinWidth: 1 };
    const lineStyle = { width: path.length < THIN_LINES_FROM ? 2 : 1.25 };
    if (shape === "line" && path.length <= MARKED_POINTS) return { lineStyle, symbol: "circle" };
    const lone = lonePoints(path, (VISIBLE_LENGTH * (span.to - span.from)) / plotWidth);
    const symbol = (_value: unknown, { dataIndex }: { dataIndex: number }): string =>
      lone.has(dataIndex) ? "circle" : "none";
    return lone.size > 0 ? { lineStyle, symbol } : { lineStyle, showSymbol: false };
  };
  const drawn = paths.map((path, at) => ({
    ...seriesStyle(shape, config, at),
    ...marks(path),
    name: series[at]?.name,
    // The pointer is followed outside the canvas, which need then not be drawn again.
    silent: true,
    progressive: 0,
    dimensions: ["x", "y"],
    data: flatten(path, along),
  }));
  const option = {
    ...frameFor(series, config),
    useUTC: true,
    xAxis: timeAxis({ ...span, width: plotWidth, zone, calendar }),
    yAxis: along.axis,
    series: [...drawn, ...thresholdSeries(config, along, span.from)],
  };
  return { option, scale: along.scale };
}
