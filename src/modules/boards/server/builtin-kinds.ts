import { z } from "zod";
import { type BuiltinType, WIDGET_CONFIGS, type WidgetKind } from "../contract/widgets.ts";

type Entry = Pick<WidgetKind, "name" | "description"> & {
  rows?: object[];
  config: WidgetKind["example"]["config"];
  size?: [number, number];
};

const MONTHS = [
  { month: "2026-01", revenue: 120 },
  { month: "2026-02", revenue: 135 },
  { month: "2026-03", revenue: 128 },
  { month: "2026-04", revenue: 164 },
];

const REGIONS = [
  { region: "East", revenue: 210 },
  { region: "North", revenue: 168 },
  { region: "South", revenue: 112 },
];

const ENTRIES: Record<BuiltinType, Entry> = {
  "bar-chart": {
    name: "Bar chart",
    description: "Compares numbers across categories. 柱状图、条形图",
    rows: REGIONS,
    config: { x: "region", y: "revenue" },
  },
  "line-chart": {
    name: "Line chart",
    description: "Shows a trend over time. 折线图",
    rows: MONTHS,
    config: { x: "month", y: "revenue" },
  },
  "area-chart": {
    name: "Area chart",
    description: "Shows a volume over time, and what it is made of when stacked. 面积图",
    rows: MONTHS,
    config: { x: "month", y: "revenue" },
  },
  "pie-chart": {
    name: "Pie chart",
    description: "Shows a few parts of one whole. 饼图",
    rows: REGIONS,
    config: { label: "region", value: "revenue" },
  },
  "scatter-chart": {
    name: "Scatter chart",
    description: "Shows how two numbers relate, and the outliers. 散点图",
    rows: [
      { load: 20, latency: 4 },
      { load: 55, latency: 9 },
      { load: 90, latency: 31 },
    ],
    config: { x: "load", y: "latency" },
  },
  heatmap: {
    name: "Heatmap",
    description: "Colours a number across two categories. 热力图",
    rows: ["Mon", "Tue"].flatMap((day, d) =>
      ["R1", "R2", "R3"].map((device, n) => ({ day, device, errors: (d + 1) * (n * n + 1) })),
    ),
    config: { x: "day", y: "device", value: "errors" },
  },
  stat: {
    name: "Stat",
    description: "One key figure, and how it has moved. 指标卡",
    rows: [{ devices: 42, last_month: 39 }],
    config: { value: "devices", previous: "last_month" },
    size: [240, 160],
  },
  table: {
    name: "Table",
    description: "Rows to read, sort and look up. 表格",
    rows: REGIONS,
    config: {},
    size: [560, 320],
  },
  "rich-text": {
    name: "Rich text",
    description: "A heading, notes or a summary, in markdown. 富文本",
    config: { markdown: "## Notes\nRevenue **rose** in April." },
    size: [360, 240],
  },
  infographic: {
    name: "Infographic",
    description: "A few items as cards, steps, a funnel or a ranking. 信息图",
    rows: [
      { stage: "Visits", people: 900 },
      { stage: "Trials", people: 240 },
      { stage: "Orders", people: 60 },
    ],
    config: { label: "stage", value: "people", layout: "funnel" },
  },
  timeline: {
    name: "Timeline",
    description: "Events in the order of their dates. 时间线",
    rows: [
      { day: "2026-03-02", event: "R1 upgraded" },
      { day: "2026-04-11", event: "Branch link added" },
    ],
    config: { date: "day", label: "event" },
  },
  "network-graph": {
    name: "Network graph",
    description: "Things and the links between them, one link to a row. 拓扑图、关系图",
    rows: [
      { from: "R1", to: "R2" },
      { from: "R1", to: "SW1" },
      { from: "R2", to: "SW1" },
    ],
    config: { source: "from", target: "to" },
    size: [560, 400],
  },
};

export const BUILTIN_KINDS: WidgetKind[] = Object.entries(ENTRIES).map(
  ([type, { rows, config, size: [width, height] = [480, 320], ...about }]) => {
    const { $schema, ...schema } = z.toJSONSchema(WIDGET_CONFIGS[type as BuiltinType]);
    return {
      type,
      source: "builtin",
      ...about,
      schema,
      example: { ...(rows && { data: { rows } }), config } as WidgetKind["example"],
      size: { width, height },
    };
  },
);
