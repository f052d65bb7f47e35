import i18next from "i18next";
import { beforeAll, expect, test } from "vitest";
import { formatFigure, formatShare } from "../../web/src/boards/builtin/format-figure.ts";
import { reached } from "../../web/src/boards/builtin/thresholds.ts";
import { timeTicks } from "../../web/src/boards/builtin/time/ticks.ts";
import { timeData } from "../../web/src/boards/builtin/time/time-series.ts";
import { DAY, formatTime, HOUR, instantOf, MINUTE } from "../../web/src/boards/builtin/time/zone.ts";
import boards from "../../web/src/boards/locales/boards.en.ts";
import charts from "../../web/src/boards/locales/charts.en.ts";

beforeAll(() => i18next.init({ lng: "en", resources: { en: { boards, charts } } }));

test.for([
  [99.996, undefined, "99.996"],
  [0.99996, "ratio", "99.996%"],
  [0.07, "ratio", "7%"],
  [0.1 + 0.2, undefined, "0.3"],
  [1234.5678, "ports", "1,234.57 ports"],
  [12_345_678, "$", "$12,345,678"],
  [-5, "$", "-$5"],
  [0.00012345, undefined, "0.000123"],
  [1e21, undefined, "1E21"],
  [0, "bytes", "0 B"],
  [1536, "bytes", "1.5 KiB"],
  [-(2 ** 30), "bytes/s", "-1 GiB/s"],
  [2.5e9, "bits/s", "2.5 Gbps"],
  [0.25, "seconds", "250 ms"],
  [5400, "seconds", "1.5 h"],
  [1500, "ms", "1.5 s"],
  [1500, " ms", "1,500 ms"],
  [3, "B", "3 B"],
  [3, "constructor", "3 constructor"],
])("%d in %s is %s", ([value, unit, text]) => {
  expect(formatFigure(value, unit)).toBe(text);
});

test("numbers that differ are written differently", () => {
  const written = (values, unit) => values.map((value) => formatFigure(value, unit, values));
  expect(written([1_200_100, 1_203_400], "bytes")).toEqual(["1.14 MiB", "1.15 MiB"]);
  expect(written([1_200_100, 1_200_400], "bits/s")).toEqual(["1.2001 Mbps", "1.2004 Mbps"]);
  expect(written([12.341, 12.344, 50.123])).toEqual(["12.341", "12.344", "50.12"]);
  expect([0, 0.0004, 0.5, 0.9996, 1].map((share) => formatShare(share))).toEqual([
    "0%",
    "0.04%",
    "50%",
    "99.96%",
    "100%",
  ]);
});

test("the gravest threshold counts, at either end", () => {
  const thresholds = [{ value: 90 }, { value: 70, level: "warning" }, { value: 10, below: true }];
  expect([9, 10, 70, 90, null].map((value) => reached(value, thresholds)?.value)).toEqual([
    10,
    undefined,
    70,
    90,
    undefined,
  ]);
});

const over = (rows, config, shape = "line", zone = "America/Santiago") =>
  timeData(shape, { columns: ["x", "y", "s"], rows, complete: true }, { x: "x", y: "y", ...config }, zone);

const at = (ms) => new Date(Date.UTC(2026, 3, 1) + ms).toISOString();

test.for([
  ["months", ["2026-01", "2026-02", "2026-03", "2026-04", "2026-05"], "11111"],
  ["a missing month", ["2026-01", "2026-02", "2026-04", "2026-05"], "11 11"],
  ["month ends", ["2026-01-31", "2026-02-28", "2026-03-31", "2026-04-30"], "1111"],
  ["a day and nine months", ["2026-01-01", "2026-01-02", "2026-10-01"], "11 1"],
  ["weekdays, less a holiday", [1, 2, 3, 6, 7, 9].map((day) => `2026-04-0${day}`), "11111 1"],
  [
    "a weekend that others have",
    [3, 4, 5, 6, 7, 8, 9, 10, 13].map((day) => at((day - 1) * DAY).slice(0, 10)),
    "11111111 1",
  ],
  ["late scrapes, and a missed one", [0, 61, 119, 180, 300, 362].map((s) => at(s * 1000)), "1111 11"],
  ["events at no fixed step", [0, 7, 17, 42, 55, 88, 97, 400].map((m) => at(m * MINUTE)), "1111111 1"],
  ["readings on odd days", [1, 2, 5, 9, 15, 18].map((day) => at(day * DAY).slice(0, 10)), "111111"],
  [
    "a rate that rises, after a missed sample",
    [0, 20, 30, 40, 50, 60, 61, 62, 63, 64, 65, 66, 67, 72].map((m) => at(m * MINUTE)),
    "1 111111111111 1",
  ],
  [
    "a rate that falls, after an outage",
    [0, 1, 2, 3, 9, 10, 11, 12, 22, 32, 42, 52, 62, 72, 82, 92, 102].map((m) => at(m * MINUTE)),
    "1111 1111111111111",
  ],
])("a line is broken only where data is missing: %s", ([, times, drawn]) => {
  const [{ path }] = over(times.toReversed().map((time) => [time, 1])).series;
  expect(path.map(([, value]) => value ?? " ").join("")).toBe(drawn);
});

test("years are times only in a column that is named for them", () => {
  const under = (x) =>
    timeData(
      "line",
      {
        columns: [x, "y"],
        rows: [
          [2020, 1],
          [2021, 1],
          [2026, 1],
        ],
      },
      { x, y: "y" },
      "UTC",
    );
  expect([under("port"), under("fiscal_year").series[0].path.map(([, value]) => value)]).toEqual([
    undefined,
    [1, 1, null, 1],
  ]);
});

test("a stack of series that are sampled in turn does not dip", () => {
  const rows = [0, 1, 2, 3, 4, 5].map((n) => [at(n * 30_000), n % 2 ? 5 : 2, `h${n % 2}`]);
  const { series } = over(rows, { series: "s", stacked: true }, "area");
  expect(series.map(({ path }) => path.map(([, value]) => value).join(""))).toEqual(["222222", "555555"]);
});

test.for([
  [60, { stacked: true }, 40, 21, undefined],
  [60, { stacked: true, aggregate: "avg" }, 60, 1, undefined],
  [60, { aggregate: "sum" }, 60, 1, undefined],
  [230, {}, 200, 1, "30 of 230 series are not shown"],
  [102, { stacked: true, unit: "%" }, 40, 63, "Stacked past 100%"],
])("%d series with %j are folded only if they add up", ([count, config, shown, last, note]) => {
  const rows = Array.from({ length: count }, (_, n) => ["2026-04", 1, `s${n}`]);
  const { series, notes } = over(rows, { series: "s", ...config });
  expect([series.length, series.at(-1).points[0][1], notes.find(Boolean)]).toEqual([shown, last, note]);
});

test("a day is the same day in every zone, also where summer time skips its midnight", () => {
  for (const zone of Intl.supportedValuesOf("timeZone"))
    for (const [day, text] of [
      ["2026-09-06", "Sep 6, 2026"],
      ["2026-03-29", "Mar 29, 2026"],
      ["2026-04-05", "Apr 5, 2026"],
    ])
      expect(formatTime(instantOf({ at: Date.parse(day), grain: "day" }, zone), "day", zone), zone).toBe(
        text,
      );
});

test.for([
  ["Asia/Kathmandu", "2026-04-01T16:00Z", 4 * HOUR, "22:00 23:00 Apr 2 01:00"],
  ["Europe/Berlin", "2026-10-24T23:00Z", 3 * HOUR, "01:00 02:00 02:00 03:00"],
  ["Europe/Berlin", "2026-03-27T12:00Z", 4 * DAY, "Mar 28 Mar 29 Mar 30 Mar 31"],
  ["America/New_York", "2026-10-15T00:00Z", 130 * DAY, "Nov 2026 Dec 2027 Feb"],
])("ticks are round on the clocks of %s", ([zone, start, length, labels]) => {
  const from = Date.parse(start);
  expect([...timeTicks({ from, to: from + length, width: 260, zone }).values()].join(" ")).toBe(labels);
});
