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
    if (value === null || Math.abs(own - time) > (isExact ? 0 : cadence.reach / 2)) return [];
    const neighbours = [points[place - 1]?.[1], points[place + 1]?.[1]];
    return { name, colour: colourAt(at), time: own, value, neighbours };
  });
