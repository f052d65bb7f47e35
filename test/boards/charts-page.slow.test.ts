import { expect, test } from "vitest";
import { PALETTE } from "../../web/src/boards/builtin/rows.ts";
import { imported } from "../data/support.ts";
import { accessibilityFaults, button, describeInBrowser, PHONE } from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";
import { across, chartIn, counting, node, openCharts, records, tooltipOf } from "./charts-support.ts";
import { widget } from "./page-support.ts";

const middle = ({ left, right }) => (left + right) / 2;
const near = (value, within) =>
  expect.toSatisfy((actual) => Math.abs(actual - value) <= within, `${value} ± ${within}`);
const textOf = async (page, id) => (await widget(page, id).innerText()).replace(/\s+/g, " ");

/** Two hosts for an hour from 10:00 UTC, one sampled at :00 and one at :30. */
const HOSTS = counting(
  120,
  "strftime('%Y-%m-%dT%H:%M:%SZ', '2026-04-01 10:00', ((i - 1) * 30) || ' seconds') AS t, iif(i % 2, 'a', 'b') AS host, iif(i % 2, 60, 70) AS cpu",
);
const hosts = (id, data = HOSTS) =>
  node(id, "line-chart", data, { x: "t", y: "cpu", series: "host", unit: "%" });

async function drag(page, chart, from, to) {
  await page.mouse.move(...(await across(chart, from)));
  await page.mouse.down();
  await page.mouse.move(...(await across(chart, to)), { steps: 4 });
  await page.mouse.up();
}

describeInBrowser("what charts draw", () => {
  test("days are as far apart as they are, in any zone, and missing ones are a gap", async () => {
    const rows = [1, 2, 3, 15, 29, 30].map((day) => ({
      day: `2026-04-${String(day).padStart(2, "0")}`,
      pct: day + 9,
    }));
    const { page } = await openCharts(
      ["line", "bar"].map((id) => node(id, `${id}-chart`, rows, { x: "day", y: "pct" })),
      { options: { timezoneId: "America/Los_Angeles" } },
    );
    async function daysIn(id) {
      const chart = await chartIn(page, id);
      const [first, last] = [await chart.placeOf("Apr 1"), await chart.placeOf("Apr 29")];
      const day = (x) => 1 + (28 * (x - first.x)) / (last.x - first.x);
      return (await chart.stretches()).map((stretch) => day(middle(stretch)));
    }
    expect(await daysIn("line")).toEqual([2, 15, 29.5].map((day) => near(day, 0.2)));
    expect(await daysIn("bar")).toEqual([1, 2, 3, 15, 29, 30].map((day) => near(day, 0.2)));
    await page.mouse.move(...(await across(await chartIn(page, "line"), 0)));
    expect(await tooltipOf(page)).toBe("Apr 1, 2026 pct 10");
  });

  test("times with different offsets are in the order of their instants, in the user's own zone", async () => {
    const tenant = await newTenant();
    await tenant.ok("PATCH", "/me", { timezone: "Asia/Tokyo" });
    const rows = records(
      "t v",
      ["2026-04-01T06:00:00-05:00", 3],
      ["2026-04-01T10:00:00Z", 2],
      ["2026-04-01T17:00:00+08:00", 1],
    );
    const { page } = await openCharts([node("w", "line-chart", rows, { x: "t", y: "v" })], { tenant });
    const chart = await chartIn(page, "w");
    const read = [];
    for (const share of [0, 0.5, 1]) {
      await page.mouse.move(...(await across(chart, share)));
      read.push(await tooltipOf(page));
    }
    expect(read).toEqual([1, 2, 3].map((v) => `Apr 1, 2026, ${17 + v}:00 GMT+9 v ${v}`));
    expect(await chart.texts()).toContain("19:00");
  });

  test("two hosts sampled in turn are two whole lines, under one crosshair with the next chart", async () => {
    const { page } = await openCharts([hosts("hour"), hosts("half", `${HOSTS} WHERE i <= 61`)]);
    const [hour, half] = [await chartIn(page, "hour"), await chartIn(page, "half")];
    const { width } = await hour.plot.boundingBox();
    const floor = (await hour.placeOf("10:30")).y;
    for (const [at, value] of [60, 70].entries()) {
      const [line, ...more] = await hour.stretches(PALETTE[at], floor);
      expect([line.right - line.left, more]).toEqual([near(width, 5), []]);
      expect(await hour.valueAt((line.top + line.bottom) / 2, { "60%": 60, "69%": 69 })).toEqual(
        near(value, 0.1),
      );
    }
    await page.mouse.move(...(await across(hour, 15 / 59.5)));
    expect(await tooltipOf(page)).toMatch(/^Apr 1, 2026, 10:15 UTC b 10:1[45]:30 70% a 60%$/);
    const crosshair = half.card.locator("[data-crosshair]");
    expect((await crosshair.boundingBox()).x).toEqual(near((await across(half, 0.5))[0], 3));
    await page.mouse.move(0, 0);
    await crosshair.waitFor({ state: "detached" });
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("a drag zooms the chart and not the canvas, at any zoom of the canvas, and keys do too", async () => {
    const { page } = await openCharts([hosts("w")]);
    const chart = await chartIn(page, "w");
    await button(page, "Zoom out").click();
    await expect.poll(async () => (await chart.card.boundingBox()).width).toBeLessThan(320);
    const box = await chart.card.boundingBox();
    const times = () =>
      expect.poll(async () => (await chart.texts()).filter((text) => text.includes(":")).join(" "));
    await drag(page, chart, 41 / 59.5, 24 / 59.5);
    await times().toBe("10:25 10:30 10:35 10:40");
    expect(await chart.card.boundingBox()).toEqual(box);
    await button(page, "Reset zoom").click();
    await times().toBe("10:00 10:15 10:30 10:45");

    for (const key of ["ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight"]) await chart.plot.press(key);
    expect(await tooltipOf(page)).toContain("10:01 UTC");
    await chart.plot.press("Enter");
    await times().toBe("10:00:00 10:00:30 10:01:00");
  });

  test("a chart that follows the board spans its range, sets it by a drag, and keeps its canvas and legend", async () => {
    const time_range = { from: "2026-04-01T09:00:00Z", to: "2026-04-01T12:00:00Z" };
    const inRange = `SELECT * FROM (${HOSTS}) WHERE t >= :time_from AND t <= :time_to`;
    const tenant = await newTenant();
    await tenant.ok("PATCH", "/me", { timezone: "UTC" });
    const { page } = await openCharts([hosts("w", inRange), hosts("next", inRange)], {
      tenant,
      options: { timezoneId: "Asia/Tokyo" },
      meta: { title: "Ops", time_range },
    });
    const [chart, next] = [await chartIn(page, "w"), await chartIn(page, "next")];
    const ticks = await Promise.all(["09:00", "10:00", "11:00", "12:00"].map(chart.placeOf));
    const lines = (at) => chart.stretches(PALETTE[at], ticks[0].y);
    expect(await lines(0)).toMatchObject([{ left: near(ticks[1].x, 2), right: near(ticks[2].x, 3) }]);

    await page.getByText(/09:00\s*–\s*12:00/).waitFor();

    const canvas = await chart.card.locator("canvas").elementHandle();
    const { x, y } = await chart.placeOf("b");
    await canvas.click({ position: { x: x + 2, y } });
    await drag(page, chart, 0.4, 0.5);
    await expect.poll(next.texts).toContain("10:20");
    await expect.poll(chart.texts).toContain("10:20");
    expect([
      await canvas.evaluate((element) => element.isConnected),
      (await lines(0)).length,
      await lines(1),
    ]).toEqual([true, 1, []]);
    await page.mouse.move(...(await across(chart, 0.5)));
    expect(await tooltipOf(page)).toMatch(/UTC a [\d: ]*60%$/);
  });

  test("on a phone a tap reads the values, and a swipe zooms", async () => {
    const { page } = await openCharts([hosts("w")], { options: PHONE });
    const chart = await chartIn(page, "w");
    await page.touchscreen.tap(...(await across(chart, 0.5)));
    expect(await tooltipOf(page)).toMatch(/70%.*60%/);
    const session = await page.context().newCDPSession(page);
    for (const [type, share] of [["touchStart", 0.4], ["touchMove", 0.5], ["touchMove", 0.7], ["touchEnd"]]) {
      const [x, y] = await across(chart, share ?? 0);
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: share ? [{ x, y }] : [] });
    }
    await expect.poll(chart.texts).toContain("10:35");
  });

  test("joined rows and folded series are drawn at their true size, and a widget says when it joins", async () => {
    const cpu = records("d v", ["r1", 60], ["r1", 70], ["r2", 90]);
    const { page } = await openCharts([
      node("cpu", "bar-chart", cpu, { x: "d", y: "v", unit: "%", aggregate: "avg" }),
      node("many", "bar-chart", counting(60, "'Jan' m, 'sw' || i d, 1 v"), {
        x: "m",
        y: "v",
        series: "d",
        stacked: true,
      }),
      node("long", "bar-chart", counting(8000, "'all' m, 1 v"), { x: "m", y: "v", aggregate: "sum" }),
      node("three", "stat", records("v", [5], [7], [9]), { value: "v", aggregate: "sum" }),
      node("one", "stat", records("v", [5]), { value: "v", aggregate: "first" }),
      node("pie", "pie-chart", counting(20, "'r' || i r, 1 v"), { label: "r", value: "v" }),
    ]);
    async function heights(id, labels) {
      const chart = await chartIn(page, id);
      const bars = await chart.stretches(undefined, (await chart.placeOf(Object.keys(labels)[0])).y);
      return Promise.all(bars.map(({ top }) => chart.valueAt(top, labels)));
    }
    expect(await heights("cpu", { "0%": 0, "60%": 60 })).toEqual([near(65, 1), near(90, 1)]);
    const bars = await chartIn(page, "cpu");
    await bars.card
      .locator("canvas")
      .first()
      .hover({ position: { x: (await bars.placeOf("r1")).x, y: 100 } });
    await expect.poll(bars.texts).toContain("65%");
    expect(await heights("many", { 0: 0, 40: 40 })).toEqual([near(60, 1)]);
    expect(await heights("long", { 0: 0, "4K": 4000 })).toEqual([near(8000, 80)]);
    expect(await (await chartIn(page, "pie")).texts()).toContain("55%");
    expect(await Promise.all(["cpu", "many", "long", "three", "one"].map((id) => textOf(page, id)))).toEqual([
      "cpu Average of up to 2 rows",
      "many",
      "long Sum of 8,000 rows",
      "three Sum of 3 rows 21",
      "one 5",
    ]);
  });

  test("live data that would mislead gives an error in place of the picture, until it is mended", async () => {
    const tenant = await newTenant();
    const load = (csv) => imported(tenant, csv, { name: "t", mode: "replace" });
    await load("r,v,n\nEast,100,1\n");
    const sql = "SELECT * FROM t";
    const { page } = await openCharts(
      [
        node("bar", "bar-chart", sql, { x: "r", y: "v" }),
        node("pie", "pie-chart", sql, { label: "r", value: "v", aggregate: "sum" }),
        node("stat", "stat", sql, { value: "v" }),
        node("renamed", "line-chart", sql, { x: "r", y: "n", aggregate: "max" }),
        node(
          "cut",
          "bar-chart",
          `${counting(60_000, "'all' m, 1 v")} WHERE i = 1 OR (SELECT count(*) FROM t) > 1`,
          { x: "m", y: "v", aggregate: "sum" },
        ),
      ],
      { tenant },
    );
    await chartIn(page, "bar");
    await load("r,v,site\nEast,60,a\nEast,70,b\nNorth,-150,a\n");
    await page.reload();
    const told = {
      bar: /Several rows fall on one point. 2 rows have r = East.*avg.*series: site/,
      pie: /negative slice. “North” is -150/,
      stat: /several rows for one figure/,
      renamed: /no column “n”. It has: r, v, site/,
      cut: /too many rows/,
    };
    for (const [id, text] of Object.entries(told)) await expect.poll(() => textOf(page, id)).toMatch(text);
    expect(await page.locator("[data-widget] canvas").count()).toBe(0);
    await load("r,v,n\nEast,100,1\n");
    await page.reload();
    expect(await (await chartIn(page, "bar")).texts()).toContain("East");
  });

  test("uneven numbers along a line, and a scatter's times, are as far apart as they are", async () => {
    const steps = records("n v", [0, 10], [10, 30], [100, 10], [90, null], [80, 20]);
    const times = records(
      "t v",
      ["2026-04-01T10:00Z", 1],
      ["2026-04-01T18:10+08:00", 2],
      ["2026-04-01 11:00", 3],
    );
    const { page } = await openCharts([
      node("steps", "line-chart", steps, { x: "n", y: "v" }),
      node("dots", "scatter-chart", times, { x: "t", y: "v" }),
    ]);
    const [line, dots] = [await chartIn(page, "steps"), await chartIn(page, "dots")];
    async function along(chart, labels) {
      const [[first, a], [last, b]] = await Promise.all(
        Object.entries(labels).map(async ([text, value]) => [(await chart.placeOf(text)).x, value]),
      );
      return (await chart.stretches()).map((each) => a + ((b - a) * (middle(each) - first)) / (last - first));
    }
    expect(await along(line, { 60: 60, 90: 90 })).toEqual([near(40, 1), near(100, 1)]);
    expect(await along(dots, { "10:00": 0, "11:00": 60 })).toEqual([0, 10, 60].map((at) => near(at, 1)));
    const [, dot] = await dots.stretches();
    await dots.card
      .locator("canvas")
      .first()
      .hover({ position: { x: middle(dot), y: (dot.top + dot.bottom) / 2 } });
    await expect.poll(dots.texts).toContain("t: Apr 1, 2026, 10:10 UTC");
  });

  test("axes tell long names and near values apart, in a unit that fits", async () => {
    const ports = [1, 2, 3, 4].map((n) => ({ port: `GigabitEthernet0/0/${n}`, v: n % 2 }));
    const stack = { x: "m", y: "v", series: "d", stacked: true, unit: "bytes" };
    const { page } = await openCharts([
      node("ports", "bar-chart", ports, { x: "port", y: "v" }),
      node("stack", "bar-chart", counting(30, "'Jan' m, i d, 9e8 v"), stack),
      node("heat", "heatmap", counting(3, "i x, 'a' y, 99 + i / 10.0 v"), { x: "x", y: "y", value: "v" }),
      node("none", "line-chart", counting(3, "i x, 'NaN' v"), { x: "x", y: "v" }),
    ]);
    const textsOf = async (id) => (await chartIn(page, id)).texts();
    expect((await textsOf("ports")).map((text) => text.replace(/.*….*\//, "…")).sort()).toEqual([
      "0",
      "1",
      "…1",
      "…2",
      "…3",
      "…4",
    ]);
    expect(await textsOf("stack")).toContain("20 GiB");
    const layers = (await chartIn(page, "heat")).card.locator("canvas");
    await expect
      .poll(() => layers.evaluateAll((all) => all.flatMap(({ texts = [] }) => texts.map(({ text }) => text))))
      .toEqual(expect.arrayContaining(["99.1", "99.3"]));
    expect(await textOf(page, "none")).toBe("none The rows have no numbers to draw");
  });

  test("digits tell values apart, units are scaled, and thresholds are drawn and named", async () => {
    const line = (id, values, config) =>
      node(
        id,
        "line-chart",
        values.map((v, at) => ({ day: `2026-04-0${at + 1}`, v })),
        { x: "day", y: "v", ...config },
      );
    const slo = { value: "v", unit: "%", thresholds: [{ value: 99.999, below: true }] };
    const { page } = await openCharts([
      node("under", "stat", [{ v: 99.996 }], slo),
      node("over", "stat", [{ v: 100 }], slo),
      line("narrow", [1_200_100, 1_203_400]),
      line("disk", [2 ** 30, 2 ** 31], {
        unit: "bytes",
        thresholds: [{ value: 3 * 2 ** 30, label: "Full" }],
      }),
    ]);
    const [narrow, disk] = [await chartIn(page, "narrow"), await chartIn(page, "disk")];
    expect([await textOf(page, "under"), await textOf(page, "over")]).toEqual([
      "under 99.996% Critical < 99.999%",
      "over 100%",
    ]);
    expect((await narrow.texts()).filter((text) => /^\d/.test(text))).toEqual(
      [0, 1, 2, 3, 4].map((n) => `1,20${n},000`),
    );
    expect(await textOf(page, "disk")).toBe("disk Full ≥ 3 GiB");
    const [dash] = await disk.stretches("#e5484d");
    expect(await disk.valueAt(dash.top + 1, { "1 GiB": 1, "2 GiB": 2 })).toEqual(near(3, 0.03));
  });
});
