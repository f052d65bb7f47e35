// Made-up samples for any period, so that the sample board has a live time series.
import { range } from "es-toolkit";
import { z } from "zod";

const DAY_SECONDS = 86_400;
const MAX_STEPS = 2000;
const USUAL_STEPS = 120;
const PEAK_BPS = { hq: 8e8, branch: 2.4e8 };

const Time = z.iso.datetime({ offset: true }).optional();

export const TrafficQuery = z.object({
  start: Time.describe("An hour before the end by default"),
  end: Time.describe("Now by default"),
  step: z.coerce.number().positive().optional().describe("Seconds between samples"),
});

export const TrafficSample = z.object({ time: z.string(), site: z.string(), bps: z.number() });

/** A daily wave with ripples on it. A moment always has the same value, so a refresh only adds to the line. */
function shareOfPeak(seconds: number, phase: number): number {
  const wave = (period: number): number => Math.sin((2 * Math.PI * seconds) / period + phase);
  return 0.58 - 0.28 * wave(DAY_SECONDS) + 0.08 * wave(11_300) + 0.04 * wave(2900) + 0.02 * wave(730);
}

export function trafficSamples(query: z.infer<typeof TrafficQuery>): z.infer<typeof TrafficSample>[] {
  const now = Date.now();
  const end = Math.min(query.end ? Date.parse(query.end) : now, now) / 1000;
  const start = query.start ? Date.parse(query.start) / 1000 : end - 3600;
  const span = Math.max(end - start, 0);
  const step = Math.ceil(Math.max(query.step ?? span / USUAL_STEPS, span / MAX_STEPS, 1));
  const steps = range(Math.ceil(start / step), Math.floor(end / step) + 1);
  return Object.entries(PEAK_BPS).flatMap(([site, peak], phase) =>
    steps.map((n) => ({
      time: new Date(n * step * 1000).toISOString(),
      site,
      bps: Math.round(peak * shareOfPeak(n * step, phase)),
    })),
  );
}
