import { t } from "i18next";
import type { Threshold } from "../../../../src/modules/boards/contract/widgets.ts";
import { formatFigure } from "./format-figure.ts";

export const levelOf = ({ level }: Threshold): NonNullable<Threshold["level"]> => level ?? "critical";

/** The gravest threshold that a value has reached, or of two alike, the one that is harder to reach. */
export function reached(value: number | null, thresholds: Threshold[] = []): Threshold | undefined {
  if (value === null) return undefined;
  const gravity = (each: Threshold): number => (levelOf(each) === "critical" ? 1 : 0);
  return thresholds
    .filter((each) => (each.below ? value < each.value : value >= each.value))
    .sort((a, b) => gravity(b) - gravity(a) || Math.abs(value - a.value) - Math.abs(value - b.value))[0];
}

export const limitsOf = (thresholds: Threshold[] = []): number[] => thresholds.map(({ value }) => value);

export const thresholdName = (threshold: Threshold): string =>
  threshold.label || t(`charts:level_${levelOf(threshold)}`);

/** Such as "Critical ≥ 90%". It is in words, so that colour is never the only sign. */
export const describeThreshold = (threshold: Threshold, unit: string | undefined, peers: number[]): string =>
  `${thresholdName(threshold)} ${threshold.below ? "<" : "≥"} ${formatFigure(threshold.value, unit, peers)}`;

export const LEVEL_LINES = {
  warning: { color: "#d98a06", type: [2, 4] },
  critical: { color: "#e5484d", type: [7, 4] },
};

export const toneOf = (threshold: Threshold | undefined): string | undefined =>
  threshold && (levelOf(threshold) === "critical" ? "text-danger" : "text-caution");
