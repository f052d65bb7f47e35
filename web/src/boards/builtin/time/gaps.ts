// Where data is missing. Nothing says how often a series is sampled, so that is learnt from its times.

import { clockAt, DAY, type Grain } from "./zone.ts";

/** Months differ by a tenth, and a scrape may come a little late. */
const JITTER = 0.15;
const FEW_STEPS = 8;
/** Events that come at no fixed step are joined across a pause of this many usual ones. */
const IRREGULAR_PAUSE = 8;
/** This many equal steps in a row are a rate of their own, and no gaps. */
const STEADY_STEPS = 3;
const MOST_FILLED = 2000;

export interface Cadence {
  /** The usual time between two points. Infinite for a single point. */
  step: number;
  /** At the usual rate, points further apart than this have data missing between them, but for a weekend. */
  reach: number;
  isGap(from: number, to: number): boolean;
}

const stepsOf = (times: number[]): number[] => times.slice(1).map((time, at) => time - (times[at] ?? 0));

const rankedAt = (steps: number[], share: number): number =>
  Float64Array.from(steps).sort()[Math.floor((steps.length - 1) * share)] ?? Number.POSITIVE_INFINITY;

/** The median, but among a few steps the gaps may be half, so a shorter one is taken. */
const usualOf = (steps: number[]): number => rankedAt(steps, steps.length < FEW_STEPS ? 0.25 : 0.5);

const isAbout = (one: number, other: number): boolean => Math.abs(one / other - 1) <= JITTER;

/** Whether samples come every `step`, but for some that are missed. */
function isRegular(steps: number[], step: number): boolean {
  const onBeat = steps.filter((each) => {
    const beats = each / step;
    return (
      beats > IRREGULAR_PAUSE || Math.abs(beats - Math.max(1, Math.round(beats))) <= JITTER * Math.sqrt(beats)
    );
  });
  // Any whole days are multiples of one, which is a rate only if it is also common.
  const isCommon = steps.length < 4 || 3 * steps.filter((each) => isAbout(each, step)).length >= steps.length;
  return isCommon && onBeat.length >= 0.8 * steps.length;
}

/** The longest that each step may be, where the rate about it is not the usual one, as in data that thins with age. */
function localReaches(times: number[], steps: number[], step: number, reach: number): Map<number, number> {
  const steady = new Float64Array(steps.length);
  for (let start = 0, end = 1; start < steps.length; start = end++) {
    const rate = steps[start] ?? 0;
    while (isAbout(steps[end] ?? 0, rate)) end++;
    if (end - start >= STEADY_STEPS) steady.fill(rate, start, end);
  }
  const reaches = new Map<number, number>();
  steady.forEach((own, at) => {
    const [before = 0, after = 0] = [steady[at - 1], steady[at + 1]];
    const rate = own || Math.max(before, after);
    if (!rate || isAbout(rate, step)) return;
    reaches.set(times[at] ?? 0, own || (before && after) ? 1.5 * rate : Math.max(1.5 * rate, reach));
  });
  return reaches;
}

/** The usual step over several series, each in order. */
export const sharedStep = (series: number[][]): number => usualOf(series.flatMap(stepsOf));

/** A series with few points cannot show its own step, so `shared` stands in if it is shorter. */
export function cadenceOf(times: number[], zone: string, shared = Number.POSITIVE_INFINITY): Cadence {
  const steps = stepsOf(times);
  const step = Math.min(usualOf(steps), steps.length < 3 ? shared : Number.POSITIVE_INFINITY);
  const reach = isRegular(steps, step)
    ? 1.5 * step
    : IRREGULAR_PAUSE * (steps.length < 4 ? step : rankedAt(steps, 0.5));
  const reaches = localReaches(times, steps, step, reach);

  const weekday = (time: number): number => new Date(clockAt(time, zone)).getUTCDay();
  // Four days or fewer may miss a weekend by chance.
  const isWeekdaysOnly =
    isAbout(step, DAY) && times.length > 4 && times.every((time) => weekday(time) % 6 !== 0);
  return {
    step,
    reach,
    isGap: (from, to) =>
      to - from > (reaches.get(from) ?? reach) &&
      !(isWeekdaysOnly && to - from < 3.5 * DAY && weekday(from) === 5),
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
