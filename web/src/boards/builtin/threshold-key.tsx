import type { ReactNode } from "react";
import type { SeriesConfig } from "./series.ts";
import { describeThreshold, LEVEL_LINES, levelOf, limitsOf } from "./thresholds.ts";

/** Names a chart's threshold lines. On the plot, a label would hide data, and look like a gap in it. */
export function ThresholdKey({
  thresholds = [],
  unit,
}: Pick<SeriesConfig, "thresholds" | "unit">): ReactNode {
  return [...thresholds.toSorted((a, b) => a.value - b.value).entries()].map(([at, threshold]) => {
    const { color, type } = LEVEL_LINES[levelOf(threshold)];
    const dash = <span className="h-0.5 shrink-0" style={{ width: type[0], backgroundColor: color }} />;
    return (
      <span key={at} className="flex items-center gap-0.5">
        {dash}
        {dash}
        <span className="ml-1">{describeThreshold(threshold, unit, limitsOf(thresholds))}</span>
      </span>
    );
  });
}
