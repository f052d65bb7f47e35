// A query's result as a row for each sample.

import { maxBy, meanBy, memoize, minBy, omitBy, orderBy, pickBy } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../../../../shared/common.ts";
import { plural } from "../../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../../contract/limits.ts";
import type { List } from "../../integration.ts";
import { type Labels, labelColumns } from "../../labels.ts";

const COLUMNS = ["time", "value"];

/** A matrix is shown by its summaries, so a few rows are enough to show their shape. */
const SHOWN_SAMPLES = 3;
const SHOWN_SERIES = 100;

const Point = z.tuple([z.number(), z.string()]);
const Histogram = z.tuple([z.number(), z.object({ count: z.string(), sum: z.string() })]);

const Series = z.object({
  metric: z.record(z.string(), z.string()),
  value: Point.optional(),
  values: z.array(Point).default([]),
  histogram: Histogram.optional(),
  histograms: z.array(Histogram).default([]),
});
type Series = z.infer<typeof Series>;

export const QueryResult = z.union([
  z.object({ resultType: z.enum(["vector", "matrix"]), result: z.array(Series) }),
  z.object({ resultType: z.enum(["scalar", "string"]), result: Point }),
]);

interface Sample {
  time: string;
  /** Null for NaN and the infinities, which neither JSON nor a table can hold. */
  value: number | null;
}

const timeOf = (seconds: number): string => new Date(Math.round(seconds * 1000)).toISOString();

function sampleOf([seconds, text]: z.infer<typeof Point>, writeTime = timeOf): Sample {
  const value = Number(text);
  return { time: writeTime(seconds), value: Number.isFinite(value) ? value : null };
}

const samplesOf = ({ value, values, histogram, histograms }: Series, writeTime: typeof timeOf): Sample[] => [
  ...(value ? [value] : values).map((point) => sampleOf(point, writeTime)),
  ...(histogram ? [histogram] : histograms).map(([seconds, { count, sum }]) => ({
    time: timeOf(seconds),
    value: null,
    histogram_count: Number(count),
    histogram_sum: Number(sum),
  })),
];

const brief = (value: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(Math.abs(value) < 1e6 ? 6 : 15));

function summaryOf(labels: Labels, samples: Sample[]): JsonObject & { max?: number } {
  const numbers = samples.filter((sample): sample is Sample & { value: number } => sample.value !== null);
  const numberOf = ({ value }: { value: number }): number => value;
  const [lowest, highest, last] = [minBy(numbers, numberOf), maxBy(numbers, numberOf), numbers.at(-1)];
  if (!lowest || !highest || !last) return { labels, samples: samples.length };
  return {
    labels,
    samples: samples.length,
    min: brief(lowest.value),
    avg: brief(meanBy(numbers, numberOf)),
    max: brief(highest.value),
    max_at: highest.time,
    last: brief(last.value),
    last_at: last.time,
  };
}

function summarise(series: { metric: Labels; samples: Sample[] }[]): JsonObject {
  const common = pickBy(series[0]?.metric ?? {}, (value, name) =>
    series.every(({ metric }) => metric[name] === value),
  );
  const summaries = series.map(({ metric, samples }) =>
    summaryOf(omitBy(metric, (_value, name) => name in common) as Labels, samples),
  );
  return {
    series_count: series.length,
    common_labels: common,
    series_by_highest_max: orderBy(summaries, [({ max }) => max ?? -Infinity], ["desc"]).slice(
      0,
      SHOWN_SERIES,
    ),
  };
}

export function sampleRows(data: z.infer<typeof QueryResult>): List {
  if (data.resultType === "scalar") return { columns: COLUMNS, items: [sampleOf(data.result)] };
  if (data.resultType === "string")
    return { columns: COLUMNS, items: [{ time: timeOf(data.result[0]), value: data.result[1] }] };

  // The series of a range have the same times.
  const writeTime = memoize(timeOf);
  const series = (data.result as Series[]).map((each) => ({
    metric: each.metric,
    samples: samplesOf(each, writeTime),
  }));
  const items = series.flatMap(({ metric, samples }) => {
    const labels = labelColumns(metric, COLUMNS);
    return samples.map((sample) => Object.assign({}, sample, labels));
  });
  const blanks = items.filter(({ value }) => value === null).length;
  const warnings = [
    ...(blanks > 0
      ? [`value is null in ${plural(blanks, "sample")}: NaN, infinite or a native histogram.`]
      : []),
    ...(data.resultType === "matrix" && items.length > SERVICE_LIMITS.rowsPerRead
      ? [
          `The summaries cover every sample. For the handle to hold them all, make step ${Math.ceil(items.length / SERVICE_LIMITS.rowsPerRead)} times as long.`,
        ]
      : []),
    ...(items.length === 0
      ? ["No series matched. That is not a zero: check the metric's name, its labels and the time."]
      : []),
  ];
  return data.resultType === "vector"
    ? { columns: COLUMNS, items, shown: items, warnings }
    : { columns: COLUMNS, items, shown: items.slice(0, SHOWN_SAMPLES), extra: summarise(series), warnings };
}
