import { expect, onTestFinished, test } from "vitest";
import {
  accessibilityFaults,
  button,
  chat,
  describeInBrowser,
  expectTexts,
  field,
  link,
  openApp,
  PHONE,
  submitDialog,
} from "../support/browser.ts";
import { findPostgres, startPostgres } from "../support/postgres.ts";
import { call, script } from "../support/scripted-model.ts";
import { startService, tenantWith } from "../support/service.ts";
import { newMember, newTenant } from "../support/tenant.ts";
import { DESKTOP, openBoard, startDrag, stat, widget } from "./page-support.ts";
import { set } from "./support.ts";
import { GAUGE, newWidget, ROWS } from "./widgets/support.ts";

const initdb = findPostgres();

const CSV = "site,host,cpu\nOslo,a,60\nOslo,b,70\nRome,c,20\n";

async function withLoad() {
  const tenant = await newTenant({ sample_data: false });
  await tenant.ok("POST", "/tables?name=load", CSV);
  return tenant;
}

const chart = (sql = "SELECT host, cpu FROM load") => ({
  ...stat("a", 0, { sql }),
  type: "bar-chart",
  size: { width: 480, height: 320 },
  config: { x: "host", y: "cpu" },
});

const editorIn = (page) => page.getByRole("dialog");
const previewIn = (page) => page.getByRole("region", { name: "Preview" });
const drawnIn = (scope) =>
  expect.poll(() => scope.locator("[role=img]:has(canvas)").getAttribute("aria-label"));

async function teammateOn(tenant, id) {
  await tenant.ok("PATCH", `/boards/${id}`, { sharing: "edit" });
  const mate = await newMember(tenant);
  return async (...edits) => {
    const { revision } = await mate.ok("GET", `/boards/${id}`);
    await mate.ok("POST", `/boards/${id}/edits`, { revision, edits });
  };
}

describeInBrowser("the widget editor", () => {
  test("previews real rows, says why they cannot be drawn, and adds the chart that it showed", async () => {
    const { page, saved } = await openBoard([], { tenant: await withLoad() });
    await button(page, "Add widget").click();
    await field(page, "Table").selectOption({ label: "data.load" });
    await previewIn(page).getByRole("cell", { name: "Rome" }).waitFor();
    await button(page, "Bar chart").click();
    await previewIn(page).locator("[data-problem=same_point]").waitFor();
    expect(await field(page, "Aggregate").getAttribute("aria-invalid")).toBe("true");
    await button(page, "Split by host").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Add").click();
    await editorIn(page)
      .getByRole("alert")
      .getByText(/2 rows have site = Oslo. Set aggregate to .* series: host/)
      .waitFor();

    await button(page, "Average").click();
    await drawnIn(previewIn(page)).toMatch(/Oslo, 65/);
    await field(page, "Unit").fill("%");
    await button(page, "Add one to Thresholds").click();
    await page.getByRole("spinbutton", { name: "Value" }).fill("62.5");
    await field(page, "Level").selectOption("warning");
    await field(page, "Title").fill("CPU");
    await page.getByRole("radio", { name: "Rows" }).click();
    await expectTexts(previewIn(page).getByRole("cell", { name: /^\d0$/ })).toEqual(["60", "70", "20"]);
    await button(page, "Add").click();
    await saved(({ nodes }) => nodes[0]?.config).toEqual({
      x: "site",
      y: "cpu",
      aggregate: "avg",
      unit: "%",
      thresholds: [{ value: 62.5, level: "warning" }],
    });
    await drawnIn(widget(page, "cpu")).toMatch(/Oslo, 65/);
  });

  test("starts with each type's example, and with no error", async () => {
    const { page, saved } = await openBoard([]);
    await button(page, "Add filter").click();
    await page.getByText("The query's first column gives the options.").waitFor();
    await button(page, "Save").click();
    await page.getByText("Write a query first.").waitFor();
    await button(page, "Cancel").click();

    await button(page, "Add widget").click();
    await drawnIn(previewIn(page)).toMatch(/East, 210/);
    for (const type of await page.getByRole("group", { name: "Type" }).getByRole("button").all()) {
      await type.click();
      await previewIn(page).locator("[data-widget]").waitFor();
      expect(await editorIn(page).getByRole("alert").allInnerTexts()).toEqual([]);
    }
    await button(page, "Pie chart").click();
    await button(page, "Add").click();
    await saved(({ nodes }) => nodes).toMatchObject([
      { type: "pie-chart", data: { rows: expect.any(Array) } },
    ]);
  });

  test("keeps the columns in another type, and writes only what changed", async () => {
    const { tenant, id, page, saved } = await openBoard([chart()], { tenant: await withLoad() });
    const teammate = await teammateOn(tenant, id);
    await button(page, "Edit a").press("Enter");
    await button(page, "Pie chart").click();
    expect([await field(page, "Label").inputValue(), await field(page, "Value").inputValue()]).toEqual([
      "host",
      "cpu",
    ]);
    await teammate(set("nodes[0].title", "Theirs"));
    await button(page, "Save").click();
    await saved(({ nodes }) => nodes[0]).toEqual({
      ...chart(),
      type: "pie-chart",
      title: "Theirs",
      config: { label: "host", value: "cpu" },
    });
  });

  test("loses nothing to Escape, a bad query or a teammate's edit of the same field", async () => {
    const { tenant, id, page, saved } = await openBoard([chart()], { tenant: await withLoad() });
    const teammate = await teammateOn(tenant, id);
    await button(page, "Edit a").click();
    await field(page, "Title").fill("Mine");
    await field(page, "SQL").fill("SELECT host, cpu FROM nowhere");
    await editorIn(page)
      .getByText(/no such table/)
      .waitFor();
    await page.keyboard.press("Escape");
    await teammate(set("nodes[0].title", "Theirs"));
    await button(page, "Edit Theirs").click();
    expect(await field(page, "SQL").inputValue()).toBe("SELECT host, cpu FROM nowhere");
    await field(page, "SQL").fill("SELECT host, cpu * 2 AS twice FROM load");
    await button(page, "Save").click();
    await page.getByText("Save again to replace their change").waitFor();
    await button(page, "Save").click();
    await saved(({ nodes }) => nodes[0]).toMatchObject({ title: "Mine", config: { x: "host", y: "twice" } });
  });

  test("mends a widget whose column was renamed, on a phone", async () => {
    const { tenant, page } = await openBoard([chart("SELECT * FROM load")], {
      tenant: await withLoad(),
      options: PHONE,
    });
    await tenant.ok("POST", "/tables?name=load", CSV.replace("cpu", "busy"));
    await page.reload();
    await widget(page, "a").locator("[data-problem=missing_column]").waitFor();
    await button(page, "Edit a").tap();
    await expectTexts(field(page, "Y axis").locator("option:checked")).toEqual(["cpu (missing)"]);
    const { x, width } = await field(page, "SQL").boundingBox();
    expect(x + width).toBeLessThan(PHONE.viewport.width);
    await field(page, "Y axis").selectOption("busy");
    await button(page, "Save").tap();
    await drawnIn(widget(page, "a")).toMatch(/b, 70/);
  });

  test("keeps rows that are written in place, and edits a note", async () => {
    const note = { id: "note", type: "rich-text", config: { markdown: "Old" } };
    const { page, saved } = await openBoard([stat("a", 0, { rows: [{ n: 1, m: 2 }] }), note]);
    await button(page, "Edit a").click();
    await field(page, "Value").selectOption("m");
    await button(page, "Save").click();
    await button(page, "Edit note").click();
    await field(page, "Markdown").fill("**New**");
    await previewIn(page).locator("strong").getByText("New").waitFor();
    await button(page, "Save").click();
    await saved(({ nodes }) => nodes).toMatchObject([
      { data: { rows: [{ n: 1, m: 2 }] }, config: { value: "m" } },
      { config: { markdown: "**New**" } },
    ]);
  });

  test("makes a line for each host from PromQL, over the board's range", async () => {
    const service = await startService(({ path, query }) => {
      const [start, end] = [query.start, query.end].map((time) => Number(time) || Date.parse(time) / 1000);
      const result = ["a", "b"].map((host) => ({
        metric: { host, code: "200" },
        values: [
          [start, "1"],
          [end, "2"],
        ],
      }));
      return path === "/api/v1/query_range"
        ? { status: "success", data: { resultType: "matrix", result } }
        : undefined;
    });
    const tenant = await tenantWith(service, { preset: "prometheus" });
    const { page, saved } = await openBoard([], { tenant, meta: { title: "Ops", time_range: "6h" } });
    await button(page, "Add widget").click();
    await field(page, "Source").selectOption("svc");
    await field(page, "PromQL").fill("cpu");
    await previewIn(page).getByText("4 rows").waitFor();
    const { start, end } = service.requests.at(-1).query;
    expect((Number(end) - Number(start) || (Date.parse(end) - Date.parse(start)) / 1000) / 3600).toBeCloseTo(
      6,
      1,
    );
    await button(page, "Add").click();
    await saved(({ nodes }) => nodes[0]).toMatchObject({
      type: "line-chart",
      data: { service: "svc", path: "/api/v1/query_range", params: { query: "cpu" } },
      config: { x: "time", y: "value", series: "host" },
    });
  });

  test("reshapes a service's reply with SQL", async () => {
    const service = await startService(({ path, query }) =>
      path === "/ports" ? [1, 2, 3].map((id) => ({ id, state: query.state })) : undefined,
    );
    const { page, saved } = await openBoard([], { tenant: await tenantWith(service) });
    await button(page, "Add widget").click();
    await field(page, "Source").selectOption("svc");
    await field(page, "Path").fill("/ports");
    await button(page, "Add parameter").click();
    await field(page, "Parameter").fill("state");
    await field(page, "Its value").fill("down");
    const sql = "SELECT count(*) * 100 AS n FROM source WHERE state = 'down'";
    await field(page, "SQL over the reply (optional)").fill(sql);
    await previewIn(page).getByText("300", { exact: true }).waitFor();
    await button(page, "Add").click();
    await saved(({ nodes }) => nodes[0]?.data).toEqual({
      service: "svc",
      path: "/ports",
      params: { state: "down" },
      sql,
    });
  });

  test.skipIf(!initdb)("edits a database's query, which came live from the chat", async () => {
    const postgres = await startPostgres(initdb);
    onTestFinished(postgres.dispose);
    await postgres.query("CREATE ROLE reader LOGIN");
    const url = `${postgres.url.replace("postgres@", "reader@")}?sslmode=disable`;
    const tenant = await newTenant({ private_network: true, sample_data: false });
    await tenant.ok("POST", "/services", { name: "shop", url });
    const page = await openApp(tenant, DESKTOP);
    await chat(page, script(call("execute_sql", { service: "shop", sql: "SELECT 41::int AS n" }), "Done"));
    await button(page, "Add to board").click();
    await button(page, "Edit n").click();
    expect([await field(page, "Source").inputValue(), await field(page, "Path").count()]).toEqual([
      "shop",
      0,
    ]);
    await field(page, "SQL").fill("SELECT 42::int AS n");
    await previewIn(page).getByRole("cell", { name: "42" }).waitFor();
    await button(page, "Save").click();
    await widget(page, "n").getByRole("cell", { name: "42" }).waitFor();
    expect(await page.getByText("Editing only").count()).toBe(0);
  });

  test("offers a custom widget's newer version, and asks for the option that it adds", async () => {
    const tenant = await newTenant();
    const custom = await newWidget(tenant);
    const node = { ...stat("a", 0, ROWS), type: custom.type, config: { label: "site", value: "load" } };
    const { page, saved } = await openBoard([node], { tenant });
    const shows = (scope, text) => scope.frameLocator("iframe").getByText(text).waitFor();
    await shows(widget(page, "a"), "Oslo is at 61");
    expect(await button(page, "Update").count()).toBe(0);
    await custom.save({ "widget.tsx": GAUGE.replace("is at", "stands at") });
    await page.reload();
    await button(page, "Update").click();
    await shows(widget(page, "a"), "Oslo stands at 61");
    expect(await button(page, "Update").count()).toBe(0);

    const manifest = JSON.parse(custom.files["manifest.json"]);
    manifest.schema.properties.verb = { type: "string", title: "Verb", enum: ["has", "wants"] };
    manifest.schema.required.push("verb");
    manifest.example.config.verb = "has";
    await custom.save({
      "widget.tsx": GAUGE.replace("is at", "{config.verb}"),
      "manifest.json": JSON.stringify(manifest),
    });
    await page.reload();
    await button(page, "Update").click();
    await field(page, "Verb").selectOption("wants");
    await shows(previewIn(page), "Oslo wants 61");
    await button(page, "Save").click();
    await saved(({ nodes }) => nodes[0]).toMatchObject({ type: `${custom.id}@3`, config: { verb: "wants" } });
  });
});

describeInBrowser("editing a board", () => {
  test("a filter is made from a query, used, changed and removed in a form", async () => {
    const { page, saved } = await openBoard([chart()], { tenant: await withLoad() });
    await button(page, "Add filter").click();
    await field(page, "Label").fill("Site");
    await field(page, "SQL").fill("SELECT site FROM load");
    await expectTexts(page.getByRole("list", { name: "Options" }).getByRole("listitem")).toEqual([
      "Oslo",
      "Rome",
    ]);
    await page.getByText("WHERE :site IS NULL OR site = :site").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Save").click();
    const options = { sql: "SELECT site FROM load" };
    await saved(({ filters }) => filters).toEqual([{ id: "site", label: "Site", type: "select", options }]);

    await field(page, "Site").selectOption({ label: "Rome" });
    await button(page, "Edit a").click();
    await field(page, "SQL").fill("SELECT host, cpu FROM load WHERE :site IS NULL OR site = :site");
    await previewIn(page).getByText("1 row", { exact: true }).waitFor();
    await button(page, "Save").click();

    await button(page, "Edit filters").click();
    await button(page, "Remove Site").click();
    await editorIn(page)
      .getByText(/In "a"/)
      .waitFor();
    await button(page, "Edit Site").click();
    await field(page, "Choices").selectOption("list");
    await field(page, "Options").fill("Oslo\n\n007\n");
    await field(page, "Default").selectOption("Oslo");
    await button(page, "Save").click();
    await saved(({ filters }) => filters[0]).toMatchObject({ options: ["Oslo", "007"], default: "Oslo" });

    await button(page, "Edit filters").click();
    await button(page, "Add filter").click();
    await field(page, "Label").fill("日期");
    await field(page, "Choices").selectOption("date");
    await button(page, "Save").click();
    await saved(({ filters }) => filters[1]).toEqual({ id: "filter", label: "日期", type: "date" });
    await button(page, "Edit filters").click();
    await button(page, "Remove 日期").click();
    await saved(({ filters }) => filters.length).toBe(1);
  });

  test("the manual's example gives a chart that follows its filter", async () => {
    const page = await openApp(await newTenant(), DESKTOP);
    await page.goto("/app/data?table=sample.sales");
    await button(page, "Add to board").click();
    await field(page, "Board").selectOption({ label: "New board" });
    await button(page, "Continue").click();
    await button(page, "Bar chart").click();
    await field(page, "X axis").selectOption("month");
    await field(page, "Y axis").selectOption("revenue");
    await button(page, "Sum").click();
    await button(page, "Add").click();
    await button(page, "Add filter").click();
    await field(page, "Label").fill("Region");
    await field(page, "Column").selectOption({ label: "sample.sales.region" });
    await button(page, "Save").click();
    await button(page, "Edit sample.sales").click();
    await field(page, "SQL").fill(
      `${await field(page, "SQL").inputValue()} WHERE :region IS NULL OR region = :region`,
    );
    await button(page, "Save").click();
    await widget(page, "sample-sales").getByText("Sum of 12 rows").waitFor();
    await field(page, "Region").selectOption({ label: "East" });
    await widget(page, "sample-sales").getByText("Sum of 3 rows").waitFor();
  });

  test("a drag shows others making room, and Undo and Redo leave a teammate's widget alone", async () => {
    const { tenant, id, page, saved } = await openBoard([stat("a", 0), stat("b", 400)]);
    const teammate = await teammateOn(tenant, id);
    const places = ({ nodes }) => nodes.map(({ position }) => position.y);
    const top = async (name) => (await widget(page, name).boundingBox()).y;
    await startDrag(page, widget(page, "a").getByRole("heading"), 400, 0);
    await expect.poll(async () => (await top("b")) - (await top("a"))).toBe(184);
    await page.mouse.up();
    await saved(places).toEqual([0, 184]);

    await teammate({ path: "nodes", action: "append", value: stat("c", 800) });
    await button(page, "Undo").click();
    await saved(({ nodes }) => nodes).toEqual([stat("a", 0), stat("b", 400), stat("c", 800)]);
    await expect.poll(() => button(page, "Undo").isDisabled()).toBe(true);
    await page.keyboard.press("Control+Shift+Z");
    await saved(places).toEqual([0, 184, 0]);

    await teammate(set("nodes[0].position", { x: 0, y: 400 }));
    await button(page, "Undo").click();
    await page.getByText("A teammate has since changed the same thing, so nothing was undone.").waitFor();
    await saved(places).toEqual([400, 184, 0]);
  });

  test("the Data page draws a table or a query on a board, and names that board before the table goes", async () => {
    const { tenant, page } = await openBoard([], { tenant: await withLoad(), options: DESKTOP });
    await page.goto("/app/data");
    await button(page, "Add to board").click();
    await field(page, "Board").selectOption({ label: "Ops" });
    await button(page, "Continue").click();
    await previewIn(page).getByRole("cell", { name: "Rome" }).waitFor();
    await button(page, "Add").click();
    await widget(page, "data-load").getByRole("cell", { name: "Rome" }).waitFor();

    await page.goto("/app/data");
    await field(page, "SQL").fill("SELECT site, max(cpu) AS cpu FROM load GROUP BY 1");
    await button(page, "Add to board").click();
    await field(page, "Board").selectOption({ label: "New board" });
    await field(page, "Title").fill("Peaks");
    await button(page, "Continue").click();
    await button(page, "Add").click();
    await drawnIn(widget(page, "bar-chart")).toMatch(/Oslo, 70; Rome, 20/);

    const mate = await newMember(tenant);
    const nodes = [{ id: "t", type: "table", data: { sql: "SELECT * FROM load" } }];
    await mate.ok("POST", "/boards", {
      yaml: JSON.stringify({ version: 1, meta: { title: "Secret" }, nodes }),
    });
    const named = () =>
      expectTexts(page.getByRole("dialog").getByRole("listitem")).toEqual([
        "Ops",
        "Peaks",
        "1 private board of a teammate",
      ]);
    await page.goto("/app/data");
    await page.getByRole("button", { name: /^Delete/ }).click();
    await named();
    await button(page, "Cancel").click();
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "load.csv", mimeType: "text/csv", buffer: Buffer.from(CSV) });
    await named();
  });

  test("removing the sample lab names the boards that it leaves without data", async () => {
    const { page } = await openBoard([stat("sales", 0, { sql: "SELECT count(*) AS n FROM sample.sales" })]);
    await link(page, "Settings").click();
    await link(page, "Team").click();
    await submitDialog(page, "Remove the sample lab", "Remove");
    await page.getByText("These boards used the removed tables: Ops", { exact: true }).waitFor();
  });
});
