import type { Widget } from "../../../../src/modules/boards/contract/boards.ts";
import type { ConfigOf } from "../../../../src/modules/boards/contract/widgets.ts";
import { total } from "../../../../src/modules/boards/shared/points.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { dotted } from "../../lib/format.ts";
import { type Drawing, LEGEND } from "./chart-parts.ts";
import { formatFigure, formatShare } from "./format-figure.ts";
import { layOut } from "./graph-layout.ts";
import { chartText, colourAt, numberIn, PALETTE, textIn } from "./rows.ts";
import { addsUp, otherName } from "./series.ts";

/** Room for the labels of the outermost nodes. */
const GRAPH_MARGIN = { left: 52, right: 52, top: 18, bottom: 34 };

type Slice = { name: string; value: number };

export function pieChart(data: Rows, { label, value, unit, aggregate }: ConfigOf<"pie-chart">): Drawing {
  const slices = data.rows
    .flatMap((row) => {
      const size = numberIn(data, row, value);
      return size === null ? [] : { name: chartText(textIn(data, row, label)), value: size };
    })
    .sort((a, b) => b.value - a.value);
  if (slices.length > PALETTE.length && addsUp(aggregate)) {
    const rest = slices.splice(PALETTE.length - 1);
    slices.push({ name: otherName(slices, rest.length), value: total(rest.map((slice) => slice.value)) });
  }
  const sizes = slices.map((slice) => slice.value);
  const whole = total(sizes);
  const share = (slice: Slice): string => (whole > 0 ? formatShare(slice.value / whole) : "");
  const option = {
    legend: LEGEND,
    tooltip: {
      formatter: (slice: Slice) =>
        `${slice.name}\n${dotted(formatFigure(slice.value, unit, sizes), share(slice))}`,
    },
    series: [
      {
        type: "pie",
        bottom: 26,
        radius: ["46%", "74%"],
        // Otherwise slices that are all zero are drawn as equal shares.
        stillShowZeroSum: false,
        itemStyle: { borderRadius: 5 },
        minShowLabelAngle: 8,
        label: { fontSize: 11, formatter: share },
        labelLine: { length: 8, length2: 6 },
        data: slices.map((slice, at) => ({ ...slice, itemStyle: { color: colourAt(at) } })),
      },
    ],
  };
  return { option };
}

export function networkGraph(
  data: Rows,
  config: ConfigOf<"network-graph">,
  { width, height }: Widget["size"],
): Drawing {
  const links = data.rows.map((row) => ({
    source: textIn(data, row, config.source),
    target: textIn(data, row, config.target),
    name: textIn(data, row, config.label),
  }));
  const ends = Map.groupBy(links.flatMap(({ source, target }) => [source, target]).filter(Boolean), String);
  const places = layOut([...ends.keys()], links, Math.max(40, width - 128), Math.max(40, height - 104));
  const nameOf = ({ data: item }: { data: { name: string } }): string => item.name && chartText(item.name);
  const option = {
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
  return { option };
}
