import { lazy, type ReactNode, Suspense } from "react";
import type { Spend } from "../../../../src/modules/billing/contract/usage.ts";
import { formatCredits, formatNumber } from "../../lib/format.ts";
import { Loading } from "../../ui/states.tsx";

const Chart = lazy(() => import("../../ui/chart.tsx"));

const DAY_CHART_HEIGHT = 220;
const BAR_HEIGHT = 32;
const AXIS_HEIGHT = 36;

export type Measure = "credits" | "calls" | "tokens";

export const measureOf = (spend: Omit<Spend, "key">, measure: Measure): number =>
  measure === "tokens" ? spend.input_tokens + spend.output_tokens : spend[measure];

interface SpendChartProps {
  title: string;
  bars: { name: string; value: number }[];
  /** Upright bars along time, in place of a ranking. */
  isTimeline?: boolean;
}

export function SpendChart({ title, bars, isTimeline }: SpendChartProps): ReactNode {
  const height = isTimeline ? DAY_CHART_HEIGHT : bars.length * BAR_HEIGHT + AXIS_HEIGHT;
  const names = { type: "category", data: bars.map(({ name }) => name) };
  const values = {
    type: "value",
    splitNumber: 3,
    axisLabel: {
      hideOverlap: true,
      formatter: (value: number) => formatNumber(value, { notation: "compact", maximumSignificantDigits: 3 }),
    },
  };
  const option = {
    grid: { top: 8, right: 12, bottom: 0, left: 0 },
    tooltip: { trigger: "axis", axisPointer: { type: "none" }, valueFormatter: formatCredits },
    xAxis: isTimeline ? names : values,
    yAxis: isTimeline ? values : { ...names, inverse: true, axisLabel: { width: 130, overflow: "truncate" } },
    series: {
      type: "bar",
      barMaxWidth: 18,
      itemStyle: { borderRadius: 3 },
      data: bars.map(({ value }) => value),
    },
  };
  const figures = bars
    .filter(({ value }) => value > 0)
    .map(({ name, value }) => `${name} ${formatCredits(value)}`);
  return (
    <div className="min-w-0 p-4">
      <h3 className="mb-2 font-medium">{title}</h3>
      <Suspense
        fallback={
          <div style={{ height }} className="flex">
            <Loading />
          </div>
        }
      >
        <Chart label={`${title}: ${figures.join(", ") || 0}`} option={option} height={height} />
      </Suspense>
    </div>
  );
}
