// Where data is missing. Nothing says how often a series is sampled, so that is learnt from its times.

import { clockAt, DAY, type Grain } from "./zone.ts";

/** Months differ by a tenth, and a scrape may come a little late. */
const JITTER = 0.15;
const FEW_STEPS = 8;
/** Events that come at no fixed step are joined across a pause of this many usual ones. */
const IRREGULAR_PAUSE = 8;
const MOST_FILLED = 2000;

export interface Cadence {
  /** The usual time between two points. Infinite for a single point. */
  step: number;
  /** Points further apart than this have data missing between them, but for a weekend. */
  reach: number;
  isGap(from: number, to: number): boolean;
}

const stepsOf = (times: number[]): number[] => times.slice(1).map((time, at) => time - (times[at] ?? 0));

/** The median, but among a few steps the gaps may be half, so a shorter one is taken. */
function usualOf(steps: number[]): number {
  const sorted = Float64Array.from(steps).sort();
  return (
    sorted[Math.floor((steps.length - 1) / (steps.length < FEW_STEPS ? 4 : 2))] ?? Number.POSITIVE_INFINITY
  );
}

/** The usual step over several series, each in order. */
export const sharedStep = (series: number[][]): number => usualOf(series.flatMap(stepsOf));

/** A series with few points cannot show its own step, so `shared` stands in if it is shorter. */
export function cadenceOf(times: number[], zone: string, shared = Number.POSITIVE_INFINITY): Cadence {
  const steps = stepsOf(times);
  const step = Math.min(usualOf(steps), steps.length < 3 ? shared : Number.POSITIVE_INFINITY);
  const onBeat = steps.filter((each) => {
    const beats = each / step;
    return (
      beats > IRREGULAR_PAUSE || Math.abs(beats - Math.max(1, Math.round(beats))) <= JITTER * Math.sqrt(beats)
    );
  });
  const reach = step * (onBeat.length >= 0.8 * steps.length ? 1.5 : IRREGULAR_PAUSE);

  const weekday = (time: number): number => new Date(clockAt(time, zone)).getUTCDay();
  // Four days or fewer may miss a weekend by chance.
  const isWeekdaysOnly =
    Math.abs(step / DAY - 1) <= JITTER && times.length > 4 && times.every((time) => weekday(time) % 6 !== 0);
  return {
    step,
    reach,
    isGap: (from, to) =>
      to - from > reach && !(isWeekdaysOnly && to - from < 3.5 * DAY && weekday(from) === 5),
  };
}

/** Times in order, with evenly spaced ones put into the gaps. It is for axes that give each time the same room. */
export function withMissingSteps(times: number[], grain: Grain, zone: string): number[] {
  const { step, isGap } = cadenceOf(times, zone);
  const counts = times.map((time, at) => {
    const next = times[at + 1] ?? time;
    return isGap(time, next) ? Math.round((next - time) / step) - 1 : 0;
  });
  const isTooSparse = counts.reduce((a, b) => a + b, 0) > MOST_FILLED;
  // Well inside its day or month, which is all that its label shows.
  const inset = { instant: 0, day: DAY / 2, month: 10 * DAY, year: 10 * DAY }[grain];
  return times.flatMap((time, at) => {
    const count = Math.min(counts[at] ?? 0, isTooSparse ? 1 : MOST_FILLED);
    const each = ((times[at + 1] ?? time) - time) / (count + 1);
    return [time, ...Array.from({ length: count }, (_, nth) => Math.round(time + (nth + 1) * each + inset))];
  });
}
