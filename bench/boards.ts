// How long a board of 200 live widgets takes to open in Chromium, from an empty cache to the last chart in view.

import { type Browser, chromium } from "playwright-core";
import { FLAGS, findChromium, HOW_TO_GET_ONE } from "../scripts/harness/chromium.ts";
import { createClient } from "../src/shared/client.ts";
import type { Figure, Server } from "./figure.ts";

const WIDGETS = 200;
const PER_ROW = 10;
const RUNS = 5;
const TARGET_MS = 2000;

const CONFIGS = Object.entries({
  "bar-chart": { x: "month", y: "amount" },
  "line-chart": { x: "month", y: "amount" },
  "pie-chart": { label: "month", value: "amount" },
  stat: { value: "amount", aggregate: "sum" },
  table: {},
});

/** A string, since this runs in the page. */
const IS_DRAWN = `document.querySelector("[data-widget] canvas") && !document.querySelector("[data-widget] [role=status]")`;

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

async function timeOpening(browser: Browser, server: Server, boardId: string): Promise<number> {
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
  await page.locator("[data-widget] canvas").first().waitFor({ state: "attached" });
  while (!(await page.evaluate(`Boolean(${IS_DRAWN})`))) await page.waitForTimeout(10);
  const elapsed = performance.now() - startedAt;
  await context.close();
  return elapsed;
}

export async function benchBoards(server: Server): Promise<Figure[]> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`The boards benchmark needs a browser, and ${HOW_TO_GET_ONE}`);
  const rows = Array.from({ length: 1200 }, (_, n) => `m${n % 12},${n}`);
  const client = createClient(server.url, server.ownerKey);
  const body = new Blob([["month,amount", ...rows].join("\n")]);
  await client.request("POST", "/tables", { query: { name: "board_bench" }, body });
  const nodes = Array.from({ length: WIDGETS }, (_, index) => widgetAt(index));
  const yaml = JSON.stringify({ version: 1, meta: { title: "Benchmark" }, nodes });
  const { id } = await client.request("POST", "/boards", { body: { yaml } });

  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) times.push(await timeOpening(browser, server, id));
    const median = times.sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? 0;
    return [
      {
        name: `A board of ${WIDGETS} live widgets opens, p50`,
        value: Math.round(median),
        unit: "ms",
        target: TARGET_MS,
      },
    ];
  } finally {
    await browser.close();
  }
}
