import { clsx } from "clsx";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import { total } from "../../../../../src/modules/boards/shared/points.ts";
import { unitOf } from "../../../../../src/modules/boards/shared/units.ts";
import { formatFigure } from "../format-figure.ts";
import { addsUp, type SeriesConfig } from "../series.ts";
import { limitsOf, reached, thresholdName, toneOf } from "../thresholds.ts";
import type { Reading } from "./readings.ts";
import type { TimeData } from "./time-series.ts";
import { clockOptions, formatIn, formatTime } from "./zone.ts";

const MOST_LINES = 16;
const GAP = 14;

interface TooltipProps {
  data: TimeData;
  config: SeriesConfig;
  time: number;
  readings: Reading[];
  /** The pointer, in the window. */
  x: number;
  y: number;
}

/** It is drawn over the page, so that neither the card's edge nor the canvas's zoom touches it. */
export function TimeTooltip({
  data: { grain, zone },
  config,
  time,
  readings,
  x,
  y,
}: TooltipProps): ReactNode {
  const { t } = useTranslation("charts");
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = box.current;
    const beside = (at: number, length: number, room: number): string =>
      `${Math.max(4, at + GAP + length < room ? at + GAP : at - GAP - length)}px`;
    style.left = beside(x, width, innerWidth);
    style.top = beside(y, height, innerHeight);
  });

  const { unit, thresholds, stacked, aggregate } = config;
  const values = readings.map(({ value }) => value);
  const peers = [...values, ...limitsOf(thresholds)];
  const lines = readings.toSorted((a, b) => b.value - a.value).slice(0, MOST_LINES);
  const hasTotal =
    stacked &&
    addsUp(aggregate) &&
    !unitOf(unit)?.isPercent &&
    readings.length > 1 &&
    readings.every((each) => each.time === time);
  return createPortal(
    <div
      ref={box}
      role="tooltip"
      className="popup pointer-events-none fixed grid max-w-[min(26rem,calc(100vw-8px))] grid-cols-1 gap-0.5 px-2.5 py-2 text-xs"
    >
      <p className="text-muted">{formatTime(time, grain, zone, { timeZoneName: "short" })}</p>
      {[...lines.entries()].map(([at, reading]) => {
        const passed = reached(reading.value, thresholds);
        return (
          <p key={at} className="flex items-center gap-1.5 whitespace-nowrap">
            <span className="size-2 shrink-0 rounded-full" style={{ backgroundColor: reading.colour }} />
            <span className="truncate">{reading.name}</span>
            {reading.time !== time && (
              <span className="text-muted">
                {formatIn(reading.time, zone, { ...clockOptions(reading.time), second: "2-digit" })}
              </span>
            )}
            <span className={clsx("ml-auto pl-3 font-medium tabular-nums", toneOf(passed))}>
              {passed && `${thresholdName(passed)} · `}
              {formatFigure(reading.value, unit, [...peers, ...reading.neighbours])}
            </span>
          </p>
        );
      })}
      {readings.length > lines.length && (
        <p className="text-muted">{t("more", { more: readings.length - lines.length })}</p>
      )}
      {hasTotal && (
        <p className="mt-0.5 flex justify-between gap-3 border-t pt-1 font-medium tabular-nums">
          <span>{t("total")}</span>
          <span>{formatFigure(total(values), unit)}</span>
        </p>
      )}
    </div>,
    document.body,
  );
}
