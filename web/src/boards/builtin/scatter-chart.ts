import type { ConfigOf, WidgetRows } from "../../../../src/modules/boards/contract/widgets.ts";
import { timesIn } from "../../../../src/modules/boards/shared/cells.ts";
import { namedBy, rowsBy } from "../../../../src/modules/boards/shared/points.ts";
import { type Drawing, frameFor, valueAxis } from "./chart-parts.ts";
import { cellIn, chartText, colourAt, numberIn, type Row, textIn } from "./rows.ts";
import { atMost, seriesName } from "./series.ts";
import { BESIDE_PLOT, timeAxis } from "./time/time-option.ts";
import { viewerZone } from "./time/viewer-zone.ts";
import { DAY, formatTime, grainOf, instantOf, MINUTE } from "./time/zone.ts";

interface TimeColumn {
  axis: object;
  at(row: Row): number | null;
  text(row: Row): string;
}

/** Nothing, unless the column holds times. */
function timeColumn(data: WidgetRows, column: string, width: number): TimeColumn | undefined {
  const times = timesIn(data.rows, data.columns.indexOf(column), column);
  if (!times) return undefined;
  const [zone, grain] = [viewerZone(), grainOf(times.values())];
  const instants = new Map([...times].map(([cell, time]) => [cell, instantOf(time, zone)]));
  const sorted = Float64Array.from(instants.values()).sort();
  const [first = 0, last = 0] = [sorted[0], sorted.at(-1)];
  // The outermost dots must not sit on the plot's edge.
  const margin = Math.ceil((last - first) / 25) || (grain === "instant" ? MINUTE : DAY);
  const calendar = grain === "instant" ? undefined : { first, step: DAY };
  const at = (row: Row): number | null => instants.get(cellIn(data, row, column)) ?? null;
  return {
    axis: timeAxis({ from: first - margin, to: last + margin, width: width - BESIDE_PLOT, zone, calendar }),
    at,
    text: (row) => formatTime(at(row) ?? 0, grain, zone, { timeZoneName: "short" }),
  };
}

export function scatterChart(
  data: WidgetRows,
  config: ConfigOf<"scatter-chart">,
  { width }: { width: number },
): Drawing {
  const { x, y, size } = config;
  const time = timeColumn(data, x, width);
  const labels = namedBy(config, ["series"]);
  const { series: groups, note } = atMost(rowsBy(data, labels), ({ length }) => length);
  const numbersIn = (column?: string): (number | null)[] =>
    data.rows.map((row) => numberIn(data, row, column));
  const largest = numbersIn(size).reduce<number>((most, each) => Math.max(most, each ?? 0), 0) || 1;
  const axis = (name: string) => ({
    ...valueAxis(numbersIn(name), false).axis,
    name: chartText(name),
    nameLocation: "middle",
    nameGap: 26,
    nameTruncate: { maxWidth: 180 },
    axisLine: { show: false },
  });
  const told = namedBy(config, ["label", "series", "x", "y", "size"]);
  const tell = (row: Row): string =>
    told
      .map((column) => `${column}: ${time && column === x ? time.text(row) : textIn(data, row, column)}`)
      .join("\n");
  const series = groups.map((rows, at) => ({
    type: "scatter",
    name: seriesName(data, rows[0], labels).join(" · "),
    color: colourAt(at),
    data: rows.map((row) => ({
      // Only the dot that is pointed at is put in words.
      tell: () => tell(row),
      value: [time ? time.at(row) : numberIn(data, row, x), numberIn(data, row, y)],
      symbolSize: size ? 6 + 26 * Math.sqrt(Math.max(0, (numberIn(data, row, size) ?? 0) / largest)) : 10,
    })),
  }));
  const option = {
    ...frameFor(series, config),
    tooltip: { formatter: (dot: { data: { tell(): string } }) => chartText(dot.data.tell()) },
    useUTC: true,
    xAxis: time?.axis ?? axis(x),
    yAxis: axis(y),
    series,
  };
  return { option, notes: [note] };
}
