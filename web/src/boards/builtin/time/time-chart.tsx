import type { EChartsType } from "echarts/core";
import { isEqual } from "es-toolkit";
import { type ReactNode, use, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Span } from "../../../../../src/modules/boards/contract/time-range.ts";
import { Button } from "../../../ui/button.tsx";
import Chart from "../../../ui/chart.tsx";
import { TimeRangeContext } from "../../time-range-context.ts";
import { gridFor, hasLegend } from "../chart-parts.ts";
import type { SeriesConfig, Shape } from "../series.ts";
import { PlotOverlay } from "./plot-overlay.tsx";
import { timeOption, wholeSpan } from "./time-option.ts";
import type { TimeData } from "./time-series.ts";

/** What the time axis's labels take below the plot. */
const AXIS_HEIGHT = 15;

interface TimeChartProps {
  shape: Shape;
  data: TimeData;
  config: SeriesConfig;
  label: string;
  width: number;
}

export function TimeChart({ shape, data, config, label, width }: TimeChartProps): ReactNode {
  const { t } = useTranslation("charts");
  const board = use(TimeRangeContext);
  const chart = useRef<EChartsType>(undefined);
  const [zoom, setZoom] = useState<Span>();
  const [hidden, setHidden] = useState<string[]>([]);
  const [box, setBox] = useState<{ left: number; top: number; width: number; height: number }>();
  const { from, to } = zoom ?? wholeSpan(shape, data, board?.range);
  const { option, scale } = useMemo(
    () => timeOption(shape, data, config, { from, to }, width),
    [shape, data, config, from, to, width],
  );

  function onDrawn(drawn: EChartsType, switchedOff: string[]): void {
    chart.current = drawn;
    const [left = 0, right = 0] = [from, to].map((time) => drawn.convertToPixel({ xAxisIndex: 0 }, time));
    const { top, bottom } = gridFor(hasLegend(data.series, config));
    const now = { left, top, width: right - left, height: drawn.getHeight() - top - bottom - AXIS_HEIGHT };
    setBox((before) => (isEqual(before, now) ? before : now));
    setHidden((before) => (isEqual(before, switchedOff) ? before : switchedOff));
  }

  return (
    <div className="relative h-full">
      <Chart label={label} option={option} height="100%" replacesSeries onDrawn={onDrawn} />
      {box && box.width > 0 && (
        <PlotOverlay
          shape={shape}
          data={data}
          config={config}
          span={{ from, to }}
          box={box}
          hidden={hidden}
          heightOf={(value) =>
            (chart.current?.convertToPixel({ yAxisIndex: 0 }, scale(value) ?? 0) ?? 0) - box.top
          }
          onZoom={(span) => (board ? board.zoomTo(span.from, span.to) : setZoom(span))}
        />
      )}
      {zoom && (
        <Button
          className="nopan absolute top-0 right-0 h-7! px-2! text-xs"
          onClick={() => setZoom(undefined)}
        >
          {t("resetZoom")}
        </Button>
      )}
    </div>
  );
}
