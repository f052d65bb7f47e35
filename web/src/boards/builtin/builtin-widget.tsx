import { HeatmapChart, LineChart, PieChart, ScatterChart } from "echarts/charts";
import { LegendComponent, MarkLineComponent, VisualMapContinuousComponent } from "echarts/components";
import { use as register } from "echarts/core";
import { type ReactNode, useCallback, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Widget } from "../../../../src/modules/boards/contract/boards.ts";
import type {
  Aggregate,
  BuiltinType,
  ConfigOf,
  WidgetRows,
} from "../../../../src/modules/boards/contract/widgets.ts";
import { COLUMN_OPTIONS, whyNotDrawn } from "../../../../src/modules/boards/shared/drawable.ts";
import { type Config, joinRows, namedBy, rolesOf } from "../../../../src/modules/boards/shared/points.ts";
import { Markdown } from "../../chat/markdown.tsx";
import { dotted } from "../../lib/format.ts";
import Chart from "../../ui/chart.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { categoryChart, heatmap } from "./axis-charts.ts";
import type { Drawing } from "./chart-parts.ts";
import { DrawProblem } from "./draw-problem.tsx";
import { Infographic, Table, Timeline } from "./figures.tsx";
import { isMap, MapWidget } from "./network-map/map-widget.tsx";
import { networkGraph, pieChart } from "./round-charts.ts";
import { numberIn } from "./rows.ts";
import { scatterChart } from "./scatter-chart.ts";
import type { SeriesConfig, Shape } from "./series.ts";
import { Stat } from "./stat.tsx";
import { ThresholdKey } from "./threshold-key.tsx";
import { TimeChart } from "./time/time-chart.tsx";
import { timeData } from "./time/time-series.ts";
import { viewerZone } from "./time/viewer-zone.ts";

register([
  HeatmapChart,
  LineChart,
  PieChart,
  ScatterChart,
  LegendComponent,
  MarkLineComponent,
  VisualMapContinuousComponent,
]);

const ROWS_READ_ALOUD = 12;

interface Props<Options> {
  data: WidgetRows;
  config: Options;
  title: string;
  size: Widget["size"];
}

function spoken({ data, config, title }: Props<Config>): string {
  const drawn = namedBy(config, COLUMN_OPTIONS);
  const figures = [data.columns, ...data.rows.slice(0, ROWS_READ_ALOUD)].map((row) =>
    row.filter((_cell, at) => drawn.includes(String(data.columns[at]))).join(", "),
  );
  return `${title}: ${figures.join("; ")}${data.rows.length > ROWS_READ_ALOUD ? "; …" : ""}`;
}

/** A widget's picture, under a line that says which rows it joins, what it leaves out, and what its thresholds are. */
function Noted({
  data,
  config,
  notes = [],
  hasKey,
  children,
}: Props<Config> & Pick<Drawing, "notes"> & { hasKey?: boolean; children: ReactNode }): ReactNode {
  const { t } = useTranslation("charts");
  const { joined } = data;
  const rows = joined && t("rows", { count: joined.most });
  const how =
    joined &&
    t(`joined_${config.aggregate as Aggregate}`, {
      rows: joined.fewest < joined.most ? t("upTo", { rows }) : rows,
    });
  const note = dotted(how, ...notes);
  return (
    <div className="flex h-full flex-col">
      <p className="flex shrink-0 flex-wrap gap-x-3 px-4 text-muted text-xs empty:hidden">
        {note && <span>{note}</span>}
        {hasKey && <ThresholdKey {...(config as Partial<SeriesConfig>)} />}
      </p>
      <div className="min-h-0 flex-1">{children}</div>
    </div>
  );
}

type Draw<Options> = (data: WidgetRows, config: Options, size: Widget["size"]) => Drawing;

function ChartWidget<Options extends Config>({
  draw,
  ...props
}: Props<Options> & { draw: Draw<Options> }): ReactNode {
  const { data, config, size } = props;
  const { option, notes } = useMemo(() => draw(data, config, size), [data, config, size, draw]);
  return (
    <Noted {...props} notes={notes} hasKey>
      <div className="h-full px-3 pb-3">
        <Chart label={spoken(props)} option={option} height="100%" replacesSeries />
      </div>
    </Noted>
  );
}

const chartOf =
  <Options extends Config>(draw: Draw<Options>) =>
  (props: Props<Options>): ReactNode => <ChartWidget {...props} draw={draw} />;

/** A chart over time if `x` holds times, and otherwise over categories. */
function SeriesChart({ shape, ...props }: Props<SeriesConfig> & { shape: Shape }): ReactNode {
  const { data, config, size } = props;
  const zone = viewerZone();
  const overTime = useMemo(() => timeData(shape, data, config, zone), [shape, data, config, zone]);
  const draw = useCallback<Draw<SeriesConfig>>(
    (rows, options, { width }) => categoryChart(shape, rows, options, width),
    [shape],
  );
  if (!overTime) return <ChartWidget {...props} draw={draw} />;
  return (
    <Noted {...props} notes={overTime.notes} hasKey>
      <div className="h-full px-3 pb-3">
        <TimeChart shape={shape} data={overTime} config={config} label={spoken(props)} width={size.width} />
      </div>
    </Noted>
  );
}

const noted =
  <Options extends Config>(Figure: (props: Props<Options>) => ReactNode) =>
  (props: Props<Options>): ReactNode => (
    <Noted {...props}>
      <Figure {...props} />
    </Noted>
  );

const WIDGETS: { [Type in BuiltinType]: (props: Props<ConfigOf<Type>>) => ReactNode } = {
  "bar-chart": (props) => <SeriesChart {...props} shape="bar" />,
  "line-chart": (props) => <SeriesChart {...props} shape="line" />,
  "area-chart": (props) => <SeriesChart {...props} shape="area" />,
  "pie-chart": chartOf(pieChart),
  "scatter-chart": chartOf(scatterChart),
  heatmap: chartOf((data, config, { width }) => heatmap(data, config, width)),
  "network-graph": (props) =>
    isMap(props.config) ? <MapWidget {...props} /> : <ChartWidget {...props} draw={networkGraph} />,
  stat: noted(Stat),
  table: Table,
  infographic: noted(Infographic),
  timeline: Timeline,
  "rich-text": ({ config }) => (
    <ScrollArea className="h-full px-4 pb-4">
      <Markdown text={config.markdown} isPlain />
    </ScrollArea>
  ),
};

/** Whether a chart has rows, but not one number to draw, as when every sample is `NaN`. */
function lacksNumbers(type: BuiltinType, config: Config, data: WidgetRows): boolean {
  if (!type.endsWith("-chart") && type !== "heatmap") return false;
  const measures = namedBy(config, rolesOf(type)?.measures ?? ["y"]);
  return !data.rows.some((row) => measures.some((column) => numberIn(data, row, column) !== null));
}

export const isBuiltin = (type: string): type is BuiltinType => Object.hasOwn(WIDGETS, type);

/** Draws rows as they were read. The server has checked the config against its type's schema. */
export function BuiltinWidget({
  type,
  data,
  title,
  ...given
}: Props<Widget["config"]> & { type: BuiltinType }): ReactNode {
  const { t, i18n } = useTranslation(["boards", "charts"]);
  // Any edit of a board gives each widget an equal config and size anew, which is no reason to draw it again.
  const settings = JSON.stringify(given.config);
  const { width, height } = given.size;
  const config = useMemo((): Config => JSON.parse(settings), [settings]);
  const size = useMemo(() => ({ width, height }), [width, height]);
  const { problem, rows } = useMemo(() => {
    const found = whyNotDrawn(type, config, data);
    return { problem: found, rows: found ? data : joinRows(type, config, data) };
  }, [type, config, data]);
  if (problem) return <DrawProblem problem={problem} />;
  const isEmpty = type !== "rich-text" && rows.rows.length === 0;
  if (isEmpty || lacksNumbers(type, config, rows))
    return (
      <p className="grid h-full place-items-center px-4 pb-4 text-[13px] text-muted">
        {t(isEmpty ? "noRows" : "charts:noNumbers")}
      </p>
    );
  const Drawn = WIDGETS[type] as (props: Props<unknown>) => ReactNode;
  // A chart merges each option into the last, which would keep a setting that has gone.
  return <Drawn key={settings + i18n.language} data={rows} config={config} title={title} size={size} />;
}
