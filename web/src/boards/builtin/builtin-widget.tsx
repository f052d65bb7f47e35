import { HeatmapChart, LineChart, PieChart, ScatterChart } from "echarts/charts";
import { LegendComponent, VisualMapContinuousComponent } from "echarts/components";
import { use as register } from "echarts/core";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Widget } from "../../../../src/modules/boards/contract/boards.ts";
import type { BuiltinType, ConfigOf } from "../../../../src/modules/boards/contract/widgets.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { Markdown } from "../../chat/markdown.tsx";
import Chart from "../../ui/chart.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { barChart, type ChartOption, heatmap, lineChart, scatterChart } from "./axis-charts.ts";
import { Infographic, Stat, Table, Timeline } from "./figures.tsx";
import { isMap, MapWidget } from "./network-map/map-widget.tsx";
import { networkGraph, pieChart } from "./round-charts.ts";
import { namesColumn, PALETTE } from "./rows.ts";

register([HeatmapChart, LineChart, PieChart, ScatterChart, LegendComponent, VisualMapContinuousComponent]);

const ROWS_READ_ALOUD = 12;

interface Props<Config> {
  data: Rows;
  config: Config;
  title: string;
  size: Widget["size"];
}

type OptionFor<Config> = (data: Rows, config: Config, size: Widget["size"]) => ChartOption;

function ChartWidget<Config>({
  data,
  config,
  title,
  size,
  optionFor,
}: Props<Config> & { optionFor: OptionFor<Config> }): ReactNode {
  const { language } = useTranslation().i18n;
  // biome-ignore lint/correctness/useExhaustiveDependencies: numbers are written in the language
  const option = useMemo(
    () => ({ color: PALETTE, ...optionFor(data, config, size) }),
    [data, config, size, optionFor, language],
  );
  const isDrawn = data.columns.map((name) => namesColumn(Object(config), name));
  const figures = [data.columns, ...data.rows.slice(0, ROWS_READ_ALOUD)].map((row) =>
    row.filter((_cell, at) => isDrawn[at]).join(", "),
  );
  // A chart merges each option into the last, which would keep a series or a setting that has gone.
  const shape = JSON.stringify([config, option.series.map(({ name }) => name)]);
  return (
    <div className="h-full px-3 pb-3">
      <Chart key={shape} label={`${title}: ${figures.join("; ")}`} option={option} height="100%" />
    </div>
  );
}

const chartOf =
  <Config,>(optionFor: OptionFor<Config>) =>
  (props: Props<Config>): ReactNode => <ChartWidget {...props} optionFor={optionFor} />;

const WIDGETS: { [Type in BuiltinType]: (props: Props<ConfigOf<Type>>) => ReactNode } = {
  "bar-chart": chartOf((data, config, { width }) => barChart(data, config, width)),
  "line-chart": chartOf((data, config, { width }) => lineChart(data, config, width, false)),
  "area-chart": chartOf((data, config, { width }) => lineChart(data, config, width, true)),
  "pie-chart": chartOf(pieChart),
  "scatter-chart": chartOf(scatterChart),
  heatmap: chartOf((data, config, { width }) => heatmap(data, config, width)),
  "network-graph": (props) =>
    isMap(props.config) ? <MapWidget {...props} /> : <ChartWidget {...props} optionFor={networkGraph} />,
  stat: Stat,
  table: Table,
  infographic: Infographic,
  timeline: Timeline,
  "rich-text": ({ config }) => (
    <ScrollArea className="h-full px-4 pb-4">
      <Markdown text={config.markdown} isPlain />
    </ScrollArea>
  ),
};

export const isBuiltin = (type: string): type is BuiltinType => Object.hasOwn(WIDGETS, type);

export function BuiltinWidget({
  type,
  ...props
}: Props<Widget["config"]> & { type: BuiltinType }): ReactNode {
  // The server has checked the config against its type's schema.
  return (WIDGETS[type] as (props: Props<unknown>) => ReactNode)(props);
}
