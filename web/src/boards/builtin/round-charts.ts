import { t } from "i18next";
import type { Rows } from "../../../../src/api/boards.ts";
import type { ConfigOf } from "../../../../src/api/widgets.ts";
import { formatNumber } from "../../lib/format.ts";
import { type ChartOption, LEGEND } from "./axis-charts.ts";
import { chartText, colourAt, formatFigure, groupsIn, PALETTE, sumIn, textIn } from "./rows.ts";

/** The force layout's cost grows with the square of the nodes, so a larger graph is a ring. */
const MOST_FORCED_NODES = 150;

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

export function networkGraph(data: Rows, config: ConfigOf<"network-graph">, side: number): ChartOption {
  const links = data.rows.map((row) => ({
    source: textIn(data, row, config.source),
    target: textIn(data, row, config.target),
    name: textIn(data, row, config.label),
  }));
  const ends = Map.groupBy(links.flatMap(({ source, target }) => [source, target]).filter(Boolean), String);
  const spread = (side * 0.8) / Math.sqrt(ends.size + 4);
  const nameOf = ({ data: item }: { data: { name: string } }): string => item.name && chartText(item.name);
  return {
    tooltip: { formatter: nameOf },
    series: [
      {
        type: "graph",
        layout: ends.size > MOST_FORCED_NODES ? "circular" : "force",
        force: {
          initLayout: "circular",
          layoutAnimation: false,
          repulsion: spread * 2.6,
          edgeLength: spread * 0.75,
          gravity: 0.2,
        },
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
        data: [...ends].map(([name, { length }]) => ({
          name,
          symbolSize: Math.min(12 + 2 * length, 26),
          itemStyle: { color: colourAt(config.highlight?.includes(name) ? 2 : 0) },
        })),
        links: links.filter(({ source, target }) => source && target),
      },
    ],
  };
}
