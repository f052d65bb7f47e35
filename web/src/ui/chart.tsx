import { BarChart, GraphChart } from "echarts/charts";
import { GridComponent, TooltipComponent } from "echarts/components";
import { type EChartsCoreOption, type EChartsType, init, use as register } from "echarts/core";
import { LabelLayout } from "echarts/features";
import { CanvasRenderer } from "echarts/renderers";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { useShownTheme } from "../lib/shown-theme.ts";

// Import this with `lazy`: it brings ECharts with it. Boards register more kinds of chart.
register([BarChart, GraphChart, LabelLayout, GridComponent, TooltipComponent, CanvasRenderer]);

/** A canvas cannot read `light-dark()`, so the element works out each colour for it. */
function themeOf(element: HTMLElement): object {
  const [accent, good, caution, ink, muted, line, raised] = [
    "action",
    "good",
    "caution",
    "ink",
    "muted",
    "line",
    "raised",
  ].map((name) => {
    element.style.color = `var(--color-${name})`;
    return getComputedStyle(element).color;
  });
  const lineStyle = { color: line };
  const axis = {
    axisLine: { lineStyle },
    nameTextStyle: { color: muted },
    axisTick: { show: false },
    axisLabel: { color: muted },
    splitLine: { lineStyle },
  };
  return {
    color: [accent, good, caution],
    textStyle: { fontFamily: getComputedStyle(element).fontFamily },
    legend: {
      textStyle: { color: muted },
      pageTextStyle: { color: muted },
      pageIconColor: muted,
      pageIconInactiveColor: line,
      inactiveColor: line,
    },
    visualMap: { textStyle: { color: muted } },
    pie: { label: { color: muted }, itemStyle: { borderColor: raised, borderWidth: 2 } },
    heatmap: { itemStyle: { borderColor: raised, borderWidth: 2, borderRadius: 4 } },
    graph: { label: { color: ink }, edgeLabel: { color: muted }, lineStyle: { color: muted, opacity: 0.45 } },
    categoryAxis: axis,
    valueAxis: axis,
    timeAxis: { ...axis, axisTick: { lineStyle } },
    tooltip: { backgroundColor: raised, borderColor: line, textStyle: { color: ink, fontSize: 12 } },
  };
}

interface ChartProps {
  /** Says what the chart shows, figures included, to those who cannot see it. */
  label: string;
  option: EChartsCoreOption;
  height: number | string;
  /** A click on an item that has an `id`. */
  onPick?(id: string): void;
  /** Each option's series take the place of the last one's, and are not merged into them. */
  replacesSeries?: boolean;
  /** Called whenever the chart has been laid out. `switchedOff` names the series that the legend hides. */
  onDrawn?(chart: EChartsType, switchedOff: string[]): void;
}

export default function Chart({
  label,
  option,
  height,
  onPick,
  replacesSeries,
  onDrawn,
}: ChartProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const drawn = useRef<EChartsType>(undefined);
  const pick = useEffectEvent((id?: string) => id && onPick?.(id));
  const switchedOff = useRef<string[]>([]);
  const report = useEffectEvent((chart: EChartsType) => onDrawn?.(chart, switchedOff.current));
  const isDark = useShownTheme() === "dark";

  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of theme is a cue to draw again
  useEffect(() => {
    if (!frame.current) return;
    const chart = init(frame.current, themeOf(frame.current));
    drawn.current = chart;
    chart.on("click", ({ data }) => void pick(Object(data).id));
    switchedOff.current = [];
    chart.on("legendselectchanged", (event) => {
      const { selected } = event as { selected: Record<string, boolean> };
      switchedOff.current = Object.keys(selected).filter((name) => !selected[name]);
      report(chart);
    });
    // It also reports the size that the chart already has, which is no reason to draw twice.
    const watcher = new ResizeObserver(([entry]) => {
      const { clientWidth, clientHeight } = entry?.target ?? {};
      if (clientWidth === chart.getWidth() && clientHeight === chart.getHeight()) return;
      chart.resize();
      report(chart);
    });
    watcher.observe(frame.current);
    return () => {
      watcher.disconnect();
      chart.dispose();
    };
  }, [isDark]);

  // A new option is merged into the chart, so a graph keeps its zoom and its nodes their places.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of theme makes a new, empty chart
  useEffect(() => {
    // The usual tooltip is HTML with inline styles, which the content security policy refuses.
    const tooltip = {
      show: "tooltip" in option,
      confine: true,
      ...(option.tooltip as object),
      renderMode: "richText",
    };
    if (!drawn.current) return;
    drawn.current.setOption(
      { animation: false, ...option, tooltip },
      { replaceMerge: replacesSeries ? ["series"] : [] },
    );
    report(drawn.current);
  }, [option, isDark]);

  return <div ref={frame} role="img" aria-label={label} style={{ height }} className="overflow-hidden" />;
}
