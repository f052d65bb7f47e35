// How long a board takes to open in Chromium, from an empty cache to the last chart in view.

import { median, range } from "es-toolkit";
import { type Browser, chromium } from "playwright-core";
import { FLAGS, findChromium, HOW_TO_GET_ONE } from "../scripts/harness/chromium.ts";
import { isoSpan } from "../src/modules/boards/contract/time-range.ts";
import { createClient } from "../src/shared/client.ts";
import type { Figure, Server } from "./figure.ts";
import { withPrometheus } from "./servers.ts";

const WIDGETS = 200;
const PER_ROW = 10;
const RUNS = 5;
const TARGET_MS = 2000;
const GIVE_UP_MS = 60_000;

const [CHARTS, SERIES, POINTS, STEP_SECONDS] = [12, 10, 1000, 15];

const CONFIGS = Object.entries({
  "bar-chart": { x: "month", y: "amount" },
  "line-chart": { x: "month", y: "amount" },
  "pie-chart": { label: "month", value: "amount" },
  stat: { value: "amount", aggregate: "sum" },
  table: {},
});

/** A string, since this runs in the page. */
const isDrawn = (charts: number): string =>
  `document.querySelectorAll("[data-widget]:has(canvas)").length >= ${charts} && !document.querySelector("[data-widget] [role=status]")`;

/** Each has a query of its own, so that none shares its data with another. */
function widgetAt(index: number): object {
  const [type, config] = CONFIGS[index % CONFIGS.length] ?? [];
  return {
    id: `w${index}`,
    type,
    title: `Widget ${index}`,
    position: { x: (index % PER_ROW) * 504, y: Math.floor(index / PER_ROW) * 344 },
    size: { width: 480, height: 320 },
    data: { sql: `SELECT month, sum(amount) + ${index} AS amount FROM board_bench GROUP BY 1` },
    config,
  };
}

/** `charts` is the least number that must be drawn. */
async function timeOpening(
  browser: Browser,
  server: Server,
  boardId: string,
  charts: number,
): Promise<number> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const link = await createClient(server.url, server.ownerKey).request("POST", "/auth/links");
  const signIn = await context.newPage();
  await signIn.goto(link.url);
  await signIn.getByRole("textbox").waitFor();
  await signIn.close();

  const page = await context.newPage();
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  const startedAt = performance.now();
  await page.goto(`${server.url}/app/boards/${boardId}`, { waitUntil: "commit" });
  while (!(await page.evaluate(isDrawn(charts)))) {
    if (performance.now() - startedAt > GIVE_UP_MS)
      throw new Error(`Not drawn: ${await page.innerText("main")}`);
    await page.waitForTimeout(10);
  }
  await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))");
  const elapsed = performance.now() - startedAt;
  await context.close();
  return elapsed;
}

/** Opens each of several copies of a board once, so that no opening gets the data that an earlier one fetched. */
async function medianOpening(
  server: Server,
  nodes: object[],
  charts: number,
  meta: object = {},
): Promise<number> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`The boards benchmark needs a browser, and ${HOW_TO_GET_ONE}`);
  const client = createClient(server.url, server.ownerKey);
  const yaml = JSON.stringify({ version: 1, meta: { title: "Benchmark", ...meta }, nodes });
  const { id } = await client.request("POST", "/boards", { body: { yaml } });
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const copy = await client.request("POST", "/boards/{board_id}/copy", { params: { board_id: id } });
      times.push(await timeOpening(browser, server, copy.id, charts));
    }
    return Math.round(median(times));
  } finally {
    await browser.close();
  }
}

export async function benchBoards(server: Server): Promise<Figure[]> {
  const rows = range(1200).map((n) => `m${n % 12},${n}`);
  const body = new Blob([["month,amount", ...rows].join("\n")]);
  await createClient(server.url, server.ownerKey).request("POST", "/tables", {
    query: { name: "board_bench" },
    body,
  });
  const value = await medianOpening(server, range(WIDGETS).map(widgetAt), 1);
  return [{ name: `A board of ${WIDGETS} live widgets opens, p50`, value, unit: "ms", target: TARGET_MS }];
}

/** A wave with some noise for each series, whose values have all their digits, as a rate's do. */
function samplesUntil(end: number): string {
  const series = range(CHARTS * SERIES).flatMap((n) =>
    range(POINTS).map((at) => {
      const value = 50 + 30 * Math.sin(at / 70 + n) + 4 * Math.sin(at * at + n);
      const labels = `{instance="host-${n % SERIES}.example.com:9100",job="node"}`;
      return `load_${Math.floor(n / SERIES)}${labels} ${value} ${end - (POINTS - 1 - at) * STEP_SECONDS}`;
    }),
  );
  return series.join("\n");
}

/** All twelve are in view. */
const chartAt = (index: number): object => ({
  id: `c${index}`,
  type: "line-chart",
  title: `Load ${index}`,
  position: { x: (index % 3) * 376, y: Math.floor(index / 3) * 196 },
  size: { width: 364, height: 184 },
  data: {
    service: "prometheus",
    path: "/api/v1/query_range",
    params: { query: `load_${index}`, step: STEP_SECONDS },
  },
  config: { x: "time", y: "value", series: "instance", unit: "%" },
});

export function benchTimeSeries(server: Server): Promise<Figure[]> {
  const end = Math.floor(Date.now() / 1000);
  const time_range = isoSpan({ from: (end - (POINTS - 1) * STEP_SECONDS) * 1000, to: end * 1000 });
  return withPrometheus(samplesUntil(end), async (url) => {
    const client = createClient(server.url, server.ownerKey);
    await client.request("POST", "/services", { body: { name: "prometheus", url } });
    const value = await medianOpening(server, range(CHARTS).map(chartAt), CHARTS, { time_range });

    const board_id = (await client.request("GET", "/boards", { query: {} })).items[0]?.id ?? "";
    async function timeData(name: string, max_age?: number): Promise<Figure> {
      const times: number[] = [];
      for (let run = 0; run < RUNS; run++) {
        const startedAt = performance.now();
        const { sources } = await client.request("POST", "/boards/{board_id}/data", {
          params: { board_id },
          body: { max_age },
        });
        times.push(performance.now() - startedAt);
        const whole = sources.filter((source) => "rows" in source && source.rows.length === SERIES * POINTS);
        if (whole.length !== CHARTS) throw new Error("A chart did not get all of its points.");
      }
      return { name, value: median(times), unit: "ms" };
    }
    return [
      {
        name: `${CHARTS} charts of ${SERIES} series and ${POINTS} points are drawn, p50`,
        value,
        unit: "ms",
        target: TARGET_MS,
      },
      await timeData("Their data, from Prometheus, p50", 0),
      await timeData("Their data, for another viewer, p50"),
    ];
  });
}
