import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  downloaded,
  expectTexts,
  field,
  link,
  newPage,
  openApp,
  PHONE,
  submitDialog,
} from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";
import { DESKTOP, menuItem, openBoard, startDrag, stat, widget } from "./page-support.ts";

describeInBrowser("a board", () => {
  test("is dragged, resized, connected, cut and put back, by mouse and by keyboard", async () => {
    const { page, saved } = await openBoard([stat("a", 0), stat("b", 400)]);
    const a = page.getByRole("group", { name: "a", exact: true });
    await startDrag(page, a.getByRole("heading"), 0, 200);
    await page.mouse.up();
    await saved(({ nodes }) => nodes[0].position.y).toBeGreaterThan(150);
    await startDrag(page, a.locator("[data-handlepos=right]"), 160, -180);
    await page.mouse.up();
    await saved(({ edges }) => edges).toMatchObject([{ source: "a", target: "b" }]);

    await a.press("Enter");
    await a.press("Alt+ArrowRight");
    await saved(({ nodes }) => nodes[0].size.width).toBe(256);
    await a.press("ArrowRight");
    await saved(({ nodes }) => nodes[0].position.x).toBe(4);
    await startDrag(page, a.locator(".handle.bottom.right"), 100, 0);
    await page.mouse.up();
    await saved(({ nodes }) => nodes[0].size.width).toBeGreaterThan(320);
    await a.press("Delete");
    await saved(({ nodes, edges }) => [nodes.length, edges.length]).toEqual([1, 0]);
    await page.keyboard.press("Control+z");
    await saved(({ nodes, edges }) => [nodes.length, edges.length]).toEqual([2, 1]);

    await (await menuItem(page, "Revisions")).click();
    await button(page, "Restore").last().click();
    await saved(({ nodes }) => nodes[0].position).toEqual({ x: 0, y: 0 });
  });

  test("joins a widget when an arrow is let go on its body", async () => {
    const { page, saved } = await openBoard([
      stat("a", 0),
      { ...stat("b", 300), size: { width: 400, height: 400 } },
    ]);
    await page.locator(".react-flow__node[data-id=a] [data-handlepos=right]").hover({ force: true });
    await page.mouse.down();
    const { x, y, width, height } = await widget(page, "b").boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
    await page.mouse.up();
    await saved(({ edges }) => edges).toMatchObject([{ source: "a", target: "b" }]);
  });

  test("draws every built-in widget, passes axe, and exports as a picture", async () => {
    const tenant = await newTenant();
    const kinds = (await tenant.ok("GET", "/widget-types")).items.filter(
      ({ source }) => source === "builtin",
    );
    const nodes = kinds.map(({ type, example }, at) => ({
      id: type,
      type,
      title: `<b>${type}</b>`,
      position: { x: (at % 4) * 400, y: Math.floor(at / 4) * 300 },
      size: { width: 380, height: 280 },
      ...example,
    }));
    const { page } = await openBoard(nodes, { tenant });
    await expect.poll(() => page.locator("[data-widget] [role=img]:has(canvas)").count()).toBe(7);
    await expectTexts(page.locator("[data-widget=stat] h2")).toEqual(["<b>stat</b>"]);
    for (const text of ["+7.7%", "R1 upgraded", "Trials", "Notes"])
      await page.getByText(text, { exact: true }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    const picture = await downloaded(page, await menuItem(page, "Export PNG"));
    expect([picture.readUInt32BE(16), picture.readUInt32BE(20)]).toEqual([2 * 1628, 2 * 968]);
  });

  test("shows errors in its YAML by line, and keeps unsaved text when the board moves on", async () => {
    const { tenant, id, page, saved } = await openBoard([stat("a", 0)]);
    await page.getByRole("radio", { name: "YAML" }).click();
    const editor = page.getByRole("textbox", { name: "YAML" });
    await editor.press("Control+a");
    await editor.press("Backspace");
    await page.keyboard.insertText("version: 1\nmeta: { title: Mine }\nedges: 7");
    await page.getByRole("button", { name: /^Line 3 · edges/ }).waitFor();
    await expectTexts(page.locator(".cm-lintRange-error").first()).toEqual([
      expect.stringContaining("edges"),
    ]);
    await editor.press("Backspace");
    await page.keyboard.insertText("[]");

    await tenant.ok("PATCH", `/boards/${id}`, { title: "Theirs" });
    await page.getByText("The board has changed since you began typing").waitFor();
    await page.getByRole("radio", { name: "Canvas" }).click();
    await page.getByRole("radio", { name: "YAML" }).click();
    await button(page, "Replace their changes").click();
    await saved(({ meta }) => meta.title).toBe("Mine");
    await page.getByText("Saved", { exact: true }).waitFor();
  });

  test("keeps YAML that is saved the moment it is typed", async () => {
    const { tenant, id, page } = await openBoard([stat("a", 0)]);
    await page.getByRole("radio", { name: "YAML" }).click();
    const editor = page.getByRole("textbox", { name: "YAML" });
    for (const comment of ["# one", "# two", "# three"]) {
      await editor.press("Control+End");
      await page.keyboard.insertText(`\n${comment}`);
      await editor.press("Control+s");
      await page.getByText("Saved", { exact: true }).waitFor();
      // The editor holds back a change from outside until typing has paused.
      await page.waitForTimeout(1500);
    }
    expect((await tenant.ok("GET", `/boards/${id}`)).yaml).toMatch(/# one\n# two\n# three$/);
  });

  test("follows a table that is imported again, with no reload", async () => {
    const tenant = await newTenant();
    await tenant.ok("POST", "/tables?name=stock", "item,n\nbolt,41\n");
    const { page } = await openBoard([stat("a", 0, { sql: "SELECT sum(n) AS n FROM stock", refresh: 5 })], {
      tenant,
    });
    await widget(page, "a").getByText("41").waitFor();
    await tenant.ok("POST", "/tables?name=stock&mode=replace", "item,n\nbolt,41\nnut,32\n");
    await widget(page, "a").getByText("73").waitFor();
  });

  test("is read and filtered through a link with no sign-in, until the link is revoked", async () => {
    const filters = [{ id: "size", type: "select", label: "Size", options: [10, 20] }];
    const { tenant, page } = await openBoard([stat("a", 0, { sql: "SELECT coalesce(:size, 0) + 7 AS n" })], {
      filters,
    });
    await button(page, "Share board").click();
    await button(page, "Create link").click();
    const visitor = await newPage(tenant.url, DESKTOP);
    await visitor.goto(await field(page, "Link").inputValue());
    await widget(visitor, "a").getByText("7", { exact: true }).waitFor();
    await field(visitor, "Size").selectOption({ label: "20" });
    await widget(visitor, "a").getByText("27").waitFor();
    expect(await button(visitor, "Add widget").count()).toBe(0);

    await button(page, "Revoke").click();
    await page.getByText("No links yet.").waitFor();
    await field(visitor, "Size").selectOption({ label: "10" });
    await visitor.getByText("This link does not work").waitFor();
    await visitor.reload();
    await visitor.getByText("This link does not work").waitFor();
  });

  test("is made, filled, renamed, exported, imported and deleted", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant, DESKTOP);
    const titles = () =>
      expect.poll(async () => (await tenant.ok("GET", "/boards")).items.map(({ title }) => title).sort());
    await link(page, "Boards").click();
    await submitDialog(page, "New board", "Create", { Title: "First" });
    await button(page, "Add widget").click();
    await page.getByRole("button", { name: /^Stat/ }).click();
    await field(page, "SQL").fill("SELECT 1234 AS total");
    await button(page, "Add").click();
    await page.getByText("1,234").waitFor();
    const buffer = await downloaded(page, await menuItem(page, "Export YAML"));
    await (await menuItem(page, "Rename")).click();
    await field(page, "Title").fill("Second");
    await button(page, "Save").click();
    await (await menuItem(page, "Duplicate")).click();
    await page.getByRole("heading", { name: "Second (copy)" }).waitFor();
    await (await menuItem(page, "Delete")).click();
    await button(page, "Delete").click();
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "first.yaml", mimeType: "application/yaml", buffer });
    await page.getByText("1,234").waitFor();
    await titles().toEqual(["First", "Second"]);
  });

  test("is a list on a phone", async () => {
    const { page, saved } = await openBoard([stat("a", 0), stat("b", 900)], { options: PHONE });
    await button(page, "Select b").tap();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await submitDialog(page, "Connect to another widget", "Connect");
    await saved(({ edges }) => edges).toMatchObject([{ source: "b", target: "a" }]);
  });
});
