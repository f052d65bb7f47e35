import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ConfigOf, Threshold, WidgetRows } from "../../../../src/modules/boards/contract/widgets.ts";
import { isText } from "../../../../src/modules/boards/shared/cells.ts";
import { dotted } from "../../lib/format.ts";
import { formatFigure, formatShare } from "./format-figure.ts";
import { cellIn, numberIn, textIn } from "./rows.ts";
import { describeThreshold, limitsOf, reached, toneOf } from "./thresholds.ts";

const FONT = { most: 32, least: 14, widthOfDigit: 0.62 };

/** A rise is good unless the thresholds say that high is bad. If both ends are bad, it is neither. */
function toneOfChange(change: number, thresholds: Threshold[]): string | undefined {
  const isHighBad = thresholds.some(({ below }) => !below);
  if (change === 0 || (isHighBad && thresholds.some(({ below }) => below))) return undefined;
  return change > 0 === isHighBad ? "text-danger" : "text-good";
}

interface StatProps {
  data: WidgetRows;
  config: ConfigOf<"stat">;
  size: { width: number };
}

export function Stat({ data, config, size }: StatProps): ReactNode {
  const { t } = useTranslation("boards");
  const { value, previous, caption, unit, thresholds = [] } = config;
  const [row = []] = data.rows;
  const [now, before] = [numberIn(data, row, value), numberIn(data, row, previous)];
  const change = now !== null && before ? (now - before) / Math.abs(before) : undefined;
  const limits = limitsOf(thresholds);
  const passed = reached(now, thresholds);
  const figure = isText(cellIn(data, row, value))
    ? textIn(data, row, value)
    : formatFigure(now, unit, [before, ...limits]);
  // A long number is made smaller, since cutting it would change it.
  const fitting = (size.width - 34) / (figure.length * FONT.widthOfDigit);
  const fontSize = now === null ? FONT.most : Math.max(FONT.least, Math.min(FONT.most, fitting));
  return (
    <div className="flex h-full flex-col justify-center px-4 pb-3">
      <p
        title={textIn(data, row, value)}
        style={{ fontSize }}
        className={clsx("shrink-0 truncate font-semibold leading-10 tracking-tight", toneOf(passed))}
      >
        {figure}
      </p>
      {passed && (
        <p className={clsx("shrink-0 truncate font-medium text-xs", toneOf(passed))}>
          {describeThreshold(passed, unit, limits)}
        </p>
      )}
      <p className="mt-1 line-clamp-2 text-muted text-xs empty:hidden">
        {change !== undefined && (
          <span className={clsx("mr-1.5 font-medium", toneOfChange(change, thresholds))}>
            {formatShare(change, { maximumFractionDigits: 1, signDisplay: "exceptZero" })}
          </span>
        )}
        {dotted(before !== null && t("from", { figure: formatFigure(before, unit, [now]) }), caption)}
      </p>
    </div>
  );
}
