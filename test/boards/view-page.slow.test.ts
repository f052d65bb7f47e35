import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { imported } from "../data/support.ts";
import {
  accessibilityFaults,
  button,
  chat,
  describeInBrowser,
  downloaded,
  field,
  fill,
  newPage,
  PHONE,
} from "../support/browser.ts";
import { startService, tenantWith } from "../support/service.ts";
import { newTenant } from "../support/tenant.ts";
import { DESKTOP, menuItem, openBoard, startDrag, stat, widget } from "./page-support.ts";
import { minutesAgo, select } from "./source-support.ts";

const WHERE = "FROM samples WHERE at BETWEEN :time_from AND :time_to AND (:host IS NULL OR host = :host)";

const NODES = [
  stat("count", 0, { sql: `SELECT count(*) AS n ${WHERE}` }),
  {
    id: "load",
    type: "line-chart",
    title: "Load",
    position: { x: 264, y: 0 },
    size: { width: 720, height: 320 },
    data: { sql: `SELECT at, host, load ${WHERE}` },
    config: { x: "at", y: "load", series: "host" },
  },
];

const filters = [select("host", { sql: "SELECT DISTINCT host FROM samples" }, { label: "Host" })];

/** Two hosts, each with a sample every 10 minutes for 3 hours, and none at the edge of a range. */
async function openSamples(options = DESKTOP) {
  const tenant = await newTenant({ sample_data: false });
  const rows = ["web", "db"].flatMap((host, at) =>
    range(18).map((n) => [minutesAgo(6 + n * 10), host, n + at * 5]),
  );
  await imported(tenant, ["at,host,load", ...rows].join("\n"), { name: "samples" });
  return openBoard(NODES, { tenant, filters, options });
}

const expectCount = (page, count) =>
  expect.poll(() => widget(page, "count").innerText()).toMatch(new RegExp(`^count\\s+${count}$`));
const picker = (page) => page.getByRole("button", { name: /^Time range/ });
const queryOf = (page) => Object.fromEntries(new URL(page.url()).searchParams);

async function pick(page, preset) {
  await picker(page).click();
  await button(page, preset).click();
}

async function dragAcrossChart(page) {
  await startDrag(page, widget(page, "load").locator("canvas").first(), 120, 0);
  await page.mouse.up();
}

describeInBrowser("a board's view", () => {
  test("range, refresh and filters are kept in the address, through a reload and Back, and can become the default", async () => {
    const { page, saved } = await openSamples();
    await expectCount(page, 12);
    await pick(page, "Last 30 minutes");
    await expectCount(page, 6);
    await fill(page, { Host: { label: "db" }, "Refresh interval": { label: "Off" } });
    await expectCount(page, 3);
    expect(queryOf(page)).toEqual({ range: "30m", "f.host": "db", refresh: "off" });

    await page.reload();
    await expectCount(page, 3);
    expect([await field(page, "Host").inputValue(), await picker(page).innerText()]).toEqual([
      "db",
      "Last 30 minutes",
    ]);
    await button(page, "Save as the board's default").click();
    await saved(({ meta, filters }) => [meta.time_range, meta.refresh, filters[0].default]).toEqual([
      "30m",
      "off",
      "db",
    ]);
    await field(page, "Host").selectOption({ label: "All" });
    await expectCount(page, 6);
    await page.goBack();
    await expectCount(page, 3);
    await picker(page).click();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("takes a typed duration, times in the viewer's zone and a drag, and ignores junk", async () => {
    const { page, id, tenant } = await openSamples({ ...DESKTOP, timezoneId: "America/New_York" });
    await tenant.ok("PATCH", "/me", { timezone: "Asia/Shanghai" });
    await page.goto(`/app/boards/${id}?range=soon&from=9&to=%&refresh=1s&f.host=nobody&f.other=1`);
    await expectCount(page, 12);
    expect([queryOf(page)["f.host"], await page.getByRole("alert").count()]).toEqual([undefined, 0]);

    await picker(page).click();
    await field(page, "Another duration").fill("yesterday");
    await button(page, "Show").click();
    await page.getByText("Write a number and a unit").waitFor();
    await field(page, "Another duration").fill("1h 30m");
    await button(page, "Show").click();
    await expectCount(page, 18);

    await dragAcrossChart(page);
    await expect.poll(() => Object.keys(queryOf(page))).toEqual(expect.arrayContaining(["from", "to"]));
    const { from, to } = queryOf(page);
    expect([from > minutesAgo(60), to < minutesAgo(15)]).toEqual([true, true]);
    await button(page, "Undo zoom").click();
    await expectCount(page, 18);
    await button(page, "Widen the time range").click();
    await expectCount(page, 36);

    await picker(page).click();
    await fill(page, { From: "2020-01-01T08:00", To: "2020-01-02T08:00" });
    await button(page, "Apply").click();
    await expectCount(page, 0);
    expect(queryOf(page)).toMatchObject({ from: "2020-01-01T00:00:00Z", to: "2020-01-02T00:00:00Z" });
  });

  test("refreshes on demand and at the chosen interval, and has no range if nothing follows one", async () => {
    let n = 0;
    const tenant = await tenantWith(
      await startService(({ path }) =>
        path === "/n" ? { count: 1, next: null, results: [{ n }] } : undefined,
      ),
    );
    const { page } = await openBoard([stat("count", 0, { service: "svc", path: "/n" })], { tenant });
    await expectCount(page, 0);
    expect([await picker(page).count(), await page.getByText(/^Updated \d\d:/).count()]).toEqual([0, 1]);
    n = 1;
    await button(page, "Refresh now").click();
    await expectCount(page, 1);
    n = 2;
    await field(page, "Refresh interval").selectOption("5");
    await expectCount(page, 2);
  });

  test("figures of the last filter are dimmed for as long as the new one's cannot be read", async () => {
    const { page } = await openSamples();
    await expectCount(page, 12);
    const body = widget(page, "count").locator("> :last-child");
    const opacity = () => expect.poll(() => body.evaluate((each) => Number(getComputedStyle(each).opacity)));
    await page.route("**/data", (route) => route.abort());
    await field(page, "Host").selectOption("db");
    await opacity().toBeLessThan(0.5);
    await page.getByRole("alert").waitFor();
    await page.unroute("**/data");
    await expectCount(page, 6);
    await opacity().toBe(1);
  });

  test("a slow service holds up only its own widgets", async () => {
    const slow = stat("slow", 0, {
      service: "sample-inventory",
      path: "/devices",
      sql: "SELECT count(*) AS n FROM source",
    });
    const { page } = await openBoard([slow, stat("quick", 300, { sql: "SELECT 42 AS n" })]);
    const answered = Promise.withResolvers();
    await page.route("**/data", async (route) => {
      if (route.request().postDataJSON().widget_ids.includes("slow")) await answered.promise;
      await route.continue();
    });
    await page.reload();
    await widget(page, "quick").getByText("42").waitFor();
    await widget(page, "slow").getByRole("status").waitFor();
    answered.resolve();
    await widget(page, "slow").getByText("6", { exact: true }).waitFor();
  });

  test("beside the chat, the panel and its view survive the first message and a reload", async () => {
    const { page, id } = await openSamples();
    await pick(page, "Last 30 minutes");
    await button(page, "Open in chat").click();
    await field(page, "Host").selectOption("db");
    await chat(page, "Hello");
    await page.reload();
    await expectCount(page, 3);
    expect([page.url(), queryOf(page)]).toEqual([
      expect.stringContaining("/threads/"),
      { board: id, range: "30m", "f.host": "db" },
    ]);
    await button(page, "Open as a page").click();
    await expectCount(page, 3);
    await page.goBack();
    await button(page, "Close the board").click();
    expect(queryOf(page)).toEqual({});
  });

  test("a link keeps to what was shared, and a picture says what it shows", async () => {
    const { page, tenant } = await openSamples();
    await pick(page, "Last 30 minutes");
    await field(page, "Host").selectOption("db");
    await expectCount(page, 3);
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.painted = "";
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        window.painted += text;
        fillText.call(this, text, ...place);
      };
    });
    await downloaded(page, await menuItem(page, "Export PNG"));
    expect(await page.evaluate(() => window.painted)).toMatch(/OpsLast30minutes·.*\d\d:\d\d.*·Host:db/);

    await button(page, "Share board").click();
    await page.getByText("this time range: Last 30 minutes").waitFor();
    await page.getByText("Visitors cannot change: Host: db.").waitFor();
    await button(page, "Create link").click();
    const url = new URL(await field(page, "Link").inputValue());
    url.search = "range=7d&f.host=web";
    const visitor = await newPage(tenant.url, { ...PHONE, colorScheme: "dark" });
    await visitor.goto(url.href);
    await expectCount(visitor, 3);
    expect([await picker(visitor).innerText(), await field(visitor, "Host").count()]).toEqual([
      "Last 30 minutes",
      0,
    ]);
    await pick(visitor, "Last 15 minutes");
    await visitor.reload();
    await expectCount(visitor, 1);
    await button(visitor, "Widen the time range").click();
    await expectCount(visitor, 3);
    expect(await button(visitor, "Widen the time range").isDisabled()).toBe(true);
    expect(await visitor.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
