// What follows the pointer over a time chart: the crosshair, the tooltip and the range being dragged.

import { clamp } from "es-toolkit";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Span } from "../../../../../src/modules/boards/contract/time-range.ts";
import type { SeriesConfig, Shape } from "../series.ts";
import { pointAt, usePointedTime } from "./crosshair.ts";
import { readingsAt } from "./readings.ts";
import { nearest, type TimeData } from "./time-series.ts";
import { TimeTooltip } from "./time-tooltip.tsx";
import { SECOND } from "./zone.ts";

/** Less than this many pixels is a click or a tap. */
const LEAST_DRAG = { mouse: 6, other: 16 };

interface Pointer {
  /** Across the plot, from 0 to 1. */
  share: number;
  x: number;
  y: number;
}

interface OverlayProps {
  shape: Shape;
  data: TimeData;
  config: SeriesConfig;
  span: Span;
  box: { left: number; top: number; width: number; height: number };
  /** The series that are switched off in the legend. */
  hidden: string[];
  /** How far below the plot's top a value is drawn. */
  heightOf(value: number): number;
  onZoom(span: Span): void;
}

export function PlotOverlay({
  shape,
  data,
  config,
  span,
  box,
  hidden,
  heightOf,
  onZoom,
}: OverlayProps): ReactNode {
  const { t } = useTranslation("charts");
  const plot = useRef<HTMLDivElement>(null);
  const [pointer, setPointer] = useState<Pointer>();
  const [start, setStart] = useState<Pointer>();
  const pointed = usePointedTime();
  const timeAt = (share: number): number => span.from + share * (span.to - span.from);
  const shareOf = (time: number): number => (time - span.from) / (span.to - span.from);
  const placeNear = (share: number): number => nearest(data.times, timeAt(share), Number);
  const hasDots = shape !== "bar" && !config.stacked;

  function point(next: Pointer | undefined): void {
    setPointer(next);
    if (!next) setStart(undefined);
    pointAt(next && (hasDots ? timeAt(next.share) : data.times[placeNear(next.share)]));
  }

  // A finger does not leave as a mouse does, so its tooltip stays until the next touch or scroll.
  const isPointing = pointer !== undefined;
  useEffect(() => {
    if (!isPointing) return;
    const done = new AbortController();
    const dismiss = ({ type, target }: Event): void => {
      if (type === "pointerdown" && target === plot.current) return;
      setPointer(undefined);
      pointAt(undefined);
    };
    for (const type of ["pointerdown", "scroll", "wheel"])
      addEventListener(type, dismiss, { capture: true, passive: true, signal: done.signal });
    return () => {
      done.abort();
      if (!plot.current) pointAt(undefined);
    };
  }, [isPointing]);

  /** By the box on the screen, which is right at any zoom of the canvas. */
  function pointerOf({ currentTarget, clientX: x, clientY: y }: PointerEvent): Pointer {
    const { left, width } = currentTarget.getBoundingClientRect();
    return { share: clamp((x - left) / width, 0, 1), x, y };
  }

  function zoomBetween(ends: Pointer[]): void {
    const [from = 0, to = 0] = ends.map(({ share }) => Math.round(timeAt(share))).sort((a, b) => a - b);
    point(undefined);
    onZoom({ from, to: Math.max(to, from + SECOND) });
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setStart(pointerOf(event));
    point(pointerOf(event));
  }

  function onPointerUp(event: PointerEvent): void {
    const end = pointerOf(event);
    const least = event.pointerType === "mouse" ? LEAST_DRAG.mouse : LEAST_DRAG.other;
    if (start && Math.abs(end.x - start.x) >= least) zoomBetween([start, end]);
    else setStart(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      const place = pointer ? placeNear(pointer.share) + step : placeNear(step > 0 ? 0 : 1);
      const share = clamp(shareOf(data.times[clamp(place, 0, data.times.length - 1)] ?? 0), 0, 1);
      const { left, top, width } = event.currentTarget.getBoundingClientRect();
      setStart(event.shiftKey ? (start ?? pointer) : undefined);
      point({ share, x: left + share * width, y: top });
    } else if (event.key === "Enter" && start && pointer) zoomBetween([start, pointer]);
    else if (event.key === "Escape" && pointer) point(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const isInView = (time: number | undefined): time is number =>
    time !== undefined && time >= span.from && time <= span.to;
  const percent = (share: number): string => `${100 * share}%`;
  const time = pointer && data.times[placeNear(pointer.share)];
  const readings = isInView(time)
    ? readingsAt(data, time, shape === "bar" || data.grain !== "instant").filter(
        ({ name }) => !hidden.includes(name),
      )
    : [];
  return (
    <div
      ref={plot}
      role="application"
      aria-label={t("plotKeys")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus here, the arrow keys read the values
      tabIndex={0}
      data-plot=""
      style={box}
      className="nopan nodrag nokey absolute cursor-crosshair touch-pan-y select-none"
      onPointerDown={onPointerDown}
      onPointerMove={(event) => point(pointerOf(event))}
      onPointerUp={onPointerUp}
      onPointerCancel={() => point(undefined)}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && point(undefined)}
      onBlur={() => pointer && point(undefined)}
      onKeyDown={onKeyDown}
    >
      {start && pointer && (
        <div
          className="pointer-events-none absolute inset-y-0 bg-accent/15"
          style={{
            left: percent(Math.min(start.share, pointer.share)),
            width: percent(Math.abs(pointer.share - start.share)),
          }}
        />
      )}
      {isInView(pointed) && (
        <div
          data-crosshair=""
          className="pointer-events-none absolute inset-y-0 w-px bg-muted/70"
          style={{ left: percent(shareOf(pointed)) }}
        />
      )}
      {hasDots &&
        [...readings.entries()].map(
          ([at, reading]) =>
            isInView(reading.time) && (
              <div
                key={at}
                className="pointer-events-none absolute size-2.5 -translate-1/2 rounded-full border-2 border-raised"
                style={{
                  left: percent(shareOf(reading.time)),
                  top: heightOf(reading.value),
                  backgroundColor: reading.colour,
                }}
              />
            ),
        )}
      {pointer && isInView(time) && (
        <TimeTooltip
          data={data}
          config={config}
          time={time}
          readings={readings}
          x={pointer.x}
          y={pointer.y}
        />
      )}
    </div>
  );
}
