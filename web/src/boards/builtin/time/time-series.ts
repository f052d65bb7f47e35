// From rows to series over time, each with its own times.

import { t } from "i18next";
import type { WidgetRows } from "../../../../../src/modules/boards/contract/widgets.ts";
import { isBlank, timesIn } from "../../../../../src/modules/boards/shared/cells.ts";
import {
  canAdd,
  type Point,
  padded,
  type Series,
  type SeriesConfig,
  type Shape,
  seriesOf,
  stackNote,
  withinLimit,
} from "../series.ts";
import { type Cadence, cadenceOf, sharedStep } from "./gaps.ts";
import { DAY, type Grain, grainOf, instantOf, MINUTE } from "./zone.ts";

export interface TimeSeries extends Series {
  cadence: Cadence;
  /** What is drawn: the points, with a null in each gap. In a stack, every series has the same times. */
  path: Point[];
}

export interface TimeData {
  series: TimeSeries[];
  /** Of all the series, in order. */
  times: number[];
  grain: Grain;
  /** The usual time between two points of a series. */
  step: number;
  zone: string;
  notes: (string | undefined)[];
}

const BY_NAME = new Intl.Collator("en", { numeric: true });

const timesOf = (points: Point[]): number[] => points.map(([time]) => time);

const allTimes = (lists: Point[][]): number[] => [
  ...Float64Array.from(new Set(lists.flatMap(timesOf))).sort(),
];

function broken(points: Point[], { isGap }: Cadence): Point[] {
  const path: Point[] = [];
  for (const point of points) {
    const last = path.at(-1);
    if (last && isGap(last[0], point[0])) path.push([Math.round((last[0] + point[0]) / 2), null]);
    path.push(point);
  }
  return path;
}

/**
 * A sampled line at other times, for stacking: on the way between two of its points, and level for less than a step
 * past its ends, so that a stack does not dip only because its series are sampled in turn.
 */
function resampled(path: Point[], times: number[], step: number): Point[] {
  let next = 0;
  return times.map((time) => {
    while ((path[next]?.[0] ?? time) < time) next++;
    const [before, after] = [path[next - 1], path[next]];
    if (after?.[0] === time) return after;
    if (before && after && before[1] !== null && after[1] !== null)
      return [time, before[1] + ((after[1] - before[1]) * (time - before[0])) / (after[0] - before[0])];
    const end = [before, after].find(
      (point) => point && point[1] !== null && Math.abs(point[0] - time) < 0.9 * step,
    );
    return [time, end?.[1] ?? null];
  });
}

/** Nothing, unless `x` holds times. */
export function timeData(
  shape: Shape,
  data: WidgetRows,
  config: SeriesConfig,
  zone: string,
): TimeData | undefined {
  const place = data.columns.indexOf(config.x);
  const parsed = config.horizontal ? undefined : timesIn(data.rows, place, config.x);
  const timeless = data.rows.filter((row) => isBlank(row[place])).length;
  // Among categories, the rows with no date can have a bar too.
  if (!parsed || (timeless > 0 && shape === "bar")) return undefined;
  const grain = grainOf(parsed.values());
  const isSampled = grain === "instant" && shape !== "bar";
  const instants = new Map([...parsed].map(([cell, time]) => [cell, instantOf(time, zone)]));
  const all = seriesOf(data, config, (row) => instants.get(row[place] ?? null));
  // Which host reports first changes with each refresh, and its colour must not.
  if (isSampled && config.series) all.sort((a, b) => BY_NAME.compare(a.name, b.name));
  const times = allTimes(all.map(({ points }) => points));
  // Samples that were taken at different moments have no sum.
  const isAligned = !isSampled || all.some(({ points }) => 1.5 * points.length >= times.length);
  const { series, note } = withinLimit(all, isAligned && canAdd(data, config));

  // Days and months are the same for every series, so one series can show that another lacks some.
  const shared = sharedStep(grain === "instant" ? series.map(({ points }) => timesOf(points)) : [times]);
  const usual = Number.isFinite(shared)
    ? shared
    : { instant: MINUTE, day: DAY, month: 30 * DAY, year: 365 * DAY }[grain];
  const ofAll = grain === "instant" ? undefined : cadenceOf(times, zone);
  const lines = series.map((each) => {
    const cadence = (config.stacked && ofAll) || cadenceOf(timesOf(each.points), zone, shared);
    return { ...each, cadence, path: shape === "bar" ? each.points : broken(each.points, cadence) };
  });
  if (config.stacked) {
    const paths = lines.map(({ path }) => path);
    const stackTimes =
      ofAll && shape !== "bar"
        ? timesOf(
            broken(
              times.map((time) => [time, 0]),
              ofAll,
            ),
          )
        : allTimes(paths);
    for (const line of lines)
      line.path = isSampled
        ? resampled(line.path, stackTimes, Math.min(line.cadence.step, usual))
        : padded(line.points, stackTimes);
  }
  return {
    series: lines,
    times,
    grain,
    step: usual,
    zone,
    notes: [
      note,
      stackNote(config.stacked ? lines.map(({ name, path }) => ({ name, points: path })) : [], config),
      timeless > 0 ? t("charts:noTime", { rows: t("charts:rows", { count: timeless }) }) : undefined,
    ],
  };
}

/** The place of the item that is nearest to `time`, in a list that is in order. */
export function nearest<Item>(items: Item[], time: number, timeOf: (item: Item) => number): number {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const halfway = (timeOf(items[middle] as Item) + timeOf(items[middle + 1] as Item)) / 2;
    if (time > halfway) low = middle + 1;
    else high = middle;
  }
  return low;
}
