import { colourAt } from "../rows.ts";
import { nearest, type TimeData } from "./time-series.ts";

export interface Reading {
  name: string;
  colour: string;
  time: number;
  value: number;
  /** The values before and after it, from which it must be told apart. */
  neighbours: (number | null | undefined)[];
}

/** Each series' own sample at `time` or, unless `isExact`, near it. A series in a gap has none. */
export const readingsAt = ({ series }: TimeData, time: number, isExact: boolean): Reading[] =>
  series.flatMap(({ name, points, cadence }, at) => {
    const place = nearest(points, time, ([each]) => each);
    const [own = time, value = null] = points[place] ?? [];
    const [other, otherValue = null] = points[place + Math.sign(time - own)] ?? [];
    const isOnLine =
      other !== undefined &&
      otherValue !== null &&
      !cadence.isGap(Math.min(own, other), Math.max(own, other));
    const isNear = isOnLine || Math.abs(own - time) <= cadence.reach / 2;
    if (value === null || !(isExact ? own === time : isNear)) return [];
    const neighbours = [points[place - 1]?.[1], points[place + 1]?.[1]];
    return { name, colour: colourAt(at), time: own, value, neighbours };
  });
