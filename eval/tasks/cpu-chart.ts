// Grades a chart of the test Prometheus's CPU by what it draws.
import { maxBy, minBy } from "es-toolkit";
import type { Grade } from "../task.ts";
import type { Team } from "../team.ts";

const MINUTE_MS = 60_000;

/** Each host's share of CPU 55 minutes before the last sample, and at the end. */
const SHARES = { "web-1": [0.35, 0.35], "web-2": [0.2, 0.2], "db-1": [0.1, 0.85], "db-2": [0.99, 0.3] };

/** A moment written out, which would not move on with a refresh. */
const FIXED_TIME = /\d{4}-\d\d-\d\d|\b\d{10}\b/;

export function gradeCpuChart(widgets: Awaited<ReturnType<Team["newWidgets"]>>, endMs: number): Grade {
  const [chart, another] = widgets.filter(({ type }) => type === "line-chart" || type === "area-chart");
  if (!chart || another) return { "there is one line or area chart": false };
  const { config, columns, rows, data, range } = chart;
  const placesOf = (option: string): number[] =>
    [config[option]].flat().map((name) => columns.indexOf(String(name)));
  const [[x = -1], [y = -1], series] = [placesOf("x"), placesOf("y"), placesOf("series")];
  const full = config.unit === "%" ? 100 : 1;
  const points = rows.map((row) => ({
    names: series.map((at) => row[at]),
    ago: (endMs - Date.parse(String(row[x]))) / MINUTE_MS,
    share: Number(row[y]) / full,
  }));
  const isNear = (host: string, ago: number, share = 0): boolean => {
    const own = points.filter(({ names }) => names.includes(host));
    return Math.abs((minBy(own, (point) => Math.abs(point.ago - ago))?.share ?? -1) - share) < 0.02;
  };
  const oldest = maxBy(points, ({ ago }) => ago)?.ago ?? 0;
  return {
    "it reads Prometheus at each refresh":
      data?.service === "metrics" && !FIXED_TIME.test(JSON.stringify([data, range])),
    // A slow model's hour starts some minutes later.
    "it covers the last hour": oldest > 47 && oldest < 62,
    "each host has its own line, with its share": Object.entries(SHARES).every(
      ([host, [early, late]]) => isNear(host, 55, early) && isNear(host, 5, late),
    ),
    "shares are shown as percentages, and not added up":
      ["%", "ratio"].includes(String(config.unit)) && !config.stacked,
  };
}
