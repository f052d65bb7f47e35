import { t } from "i18next";
import type { Widget } from "../../../../src/modules/boards/contract/boards.ts";
import type { ConfigOf } from "../../../../src/modules/boards/contract/widgets.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { formatNumber } from "../../lib/format.ts";
import { type ChartOption, LEGEND } from "./axis-charts.ts";
import { layOut } from "./graph-layout.ts";
import { chartText, colourAt, formatFigure, groupsIn, PALETTE, sumIn, textIn } from "./rows.ts";

/** Room for the labels of the outermost nodes. */
const GRAPH_MARGIN = { left: 52, right: 52, top: 18, bottom: 34 };

type Slice = { name: string; value: number; percent: number };

export function pieChart(data: Rows, { label, value, unit }: ConfigOf<"pie-chart">): ChartOption {
  const slices = [...groupsIn(data, data.rows, label)]
    .map(([name, rows]) => ({ name, value: sumIn(data, rows, value) ?? 0 }))
    .sort((a, b) => b.value - a.value);
  if (slices.length > PALETTE.length) {
    const rest = slices.splice(PALETTE.length - 1);
    slices.push({ name: t("boards:other"), value: rest.reduce((sum, slice) => sum + slice.value, 0) });
  }
  const share = ({ percent }: Slice): string => formatNumber(percent / 100, { style: "percent" });
  return {
    legend: LEGEND,
    tooltip: {
      formatter: (slice: Slice) => `${slice.name}\n${formatFigure(slice.value, unit)} · ${share(slice)}`,
    },
    series: [
      {
        type: "pie",
        bottom: 26,
        radius: ["46%", "74%"],
        itemStyle: { borderRadius: 5 },
        minShowLabelAngle: 8,
        label: { fontSize: 11, formatter: share },
        labelLine: { length: 8, length2: 6 },
        data: slices,
      },
    ],
  };
}

export function networkGraph(
  data: Rows,
  config: ConfigOf<"network-graph">,
  { width, height }: Widget["size"],
): ChartOption {
  const links = data.rows.map((row) => ({
    source: textIn(data, row, config.source),
    target: textIn(data, row, config.target),
    name: textIn(data, row, config.label),
  }));
  const ends = Map.groupBy(links.flatMap(({ source, target }) => [source, target]).filter(Boolean), String);
  const places = layOut([...ends.keys()], links, Math.max(40, width - 128), Math.max(40, height - 104));
  const nameOf = ({ data: item }: { data: { name: string } }): string => item.name && chartText(item.name);
  return {
    tooltip: { formatter: nameOf },
    series: [
      {
        type: "graph",
        ...GRAPH_MARGIN,
        preserveAspect: true,
        edgeSymbol: ["none", config.directed ? "arrow" : "none"],
        edgeSymbolSize: 7,
        label: {
          show: true,
          position: "bottom",
          fontSize: 11,
          width: 96,
          overflow: "truncate",
          formatter: nameOf,
        },
        edgeLabel: {
          show: Boolean(config.label),
          fontSize: 10,
          width: 80,
          overflow: "truncate",
          formatter: nameOf,
        },
        labelLayout: { hideOverlap: true },
        emphasis: { focus: "adjacency" },
        data: [...ends].map(([name, { length }], at) => ({
          ...places[at],
          name,
          symbolSize: Math.min(12 + 2 * length, 26),
          itemStyle: { color: colourAt(config.highlight?.includes(name) ? 2 : 0) },
        })),
        links: links.filter(({ source, target }) => source && target),
      },
    ],
  };
}
