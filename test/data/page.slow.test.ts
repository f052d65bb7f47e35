import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  downloaded,
  expectTexts,
  field,
  link,
  openApp,
  PHONE,
  submitDialog,
} from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";
import { exported, giveFiles } from "../web/files.ts";
import { workbook } from "./support.ts";

describeInBrowser("the Data page and the Memory Graph", () => {
  test("a merged number is counted once, at a click", async () => {
    const page = await openApp(await newTenant({ sample_data: false }));
    await link(page, "Data").click();
    const rows = [
      ["host", "watts"],
      ["a", { value: 600, rowSpan: 2 }],
      ["b", null],
    ];
    const chooser = page.locator("input[type=file]").first();
    await chooser.setInputFiles({
      name: "racks.xlsx",
      mimeType: "application/zip",
      buffer: await workbook({ S: rows }),
    });
    const dialog = page.getByRole("dialog");
    await expectTexts(dialog.getByRole("cell", { name: "600" })).toEqual(["600", "600"]);
    await button(dialog, "Count once").click();
    await expectTexts(dialog.getByRole("cell", { name: "600" })).toEqual(["600"]);
  });

  test("an ambiguous file is settled, imported, appended to, paged, queried, exported and dropped", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant);
    await link(page, "Data").click();
    const rows = Array.from({ length: 120 }, (_, i) => `00${i},03/04/2026,${i}\n`);
    const file = { "order.csv": `code,installed,units\n${rows.join("")}` };
    await giveFiles(page.getByText("No tables yet"), "drop", file);
    const dialog = page.getByRole("dialog");
    await button(dialog.getByRole("alert"), "Day first").click();
    await expectTexts(dialog.getByRole("columnheader")).toEqual([
      "code TEXT",
      "installed TEXT",
      "units INTEGER",
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await tenant.tableNames()).toEqual([]);
    await button(dialog, "Create table").click();
    await page.getByText("Rows 1–100 of 120").waitFor();
    const firstCode = () => expect.poll(() => page.getByRole("cell").first().innerText());
    // The largest is not among the rows in view, and a third click puts them back in order.
    for (const [sort, code] of [
      ["ascending", "000"],
      ["descending", "00119"],
      ["none", "000"],
    ]) {
      await button(page, "units").click();
      await page.locator(`th[aria-sort=${sort}]`, { hasText: "units" }).waitFor();
      await firstCode().toBe(code);
    }

    await giveFiles(page.getByRole("main"), "drop", file);
    await button(dialog, "Month first").click();
    await button(dialog, "Replace table").waitFor();
    await dialog.getByRole("radio", { name: "Append" }).click();
    await button(dialog, "Append rows").click();
    await page.getByText("Rows 1–100 of 240").waitFor();
    await button(page, "Next page").click();
    await page.getByRole("cell", { name: "2026-03-04" }).first().waitFor();
    expect(JSON.parse(await exported(page, "JSON"))).toHaveLength(240);

    await field(page, "SQL").fill("SELECT nothing_here");
    await page.keyboard.press("Control+Enter");
    await expectTexts(page.getByRole("alert")).toEqual([expect.stringContaining("nothing_here")]);
    await field(page, "SQL").fill("SELECT '<b>' || count(*) FROM data.\"order\"");
    await button(page, "Run").click();
    await expectTexts(page.getByRole("cell")).toEqual(["<b>240"]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await submitDialog(page, "Delete data.order", "Delete");
    await page.getByText("No tables yet").waitFor();

    await page.getByRole("radio", { name: "Files" }).click();
    expect(String(await downloaded(page, button(page, "Download data.order.json")))).toContain("2026-04-03");
    await submitDialog(page, "Delete data.order.json", "Delete");
    await page.getByText("No files yet").waitFor();
  });

  test("on a phone, entries are added, seen live, searched, corrected and deleted", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant, PHONE);
    await button(page, "Open sidebar").click();
    await button(page, "Pages").click();
    await link(page, "Memory Graph").click();
    const dialog = page.getByRole("dialog");
    await giveFiles(page.getByText("Nothing is remembered yet"), "drop", { "deploy.md": "# Deploy\nOld." });
    await dialog.getByRole("img", { name: "Imported" }).waitFor();
    await giveFiles(dialog, "drop", { "deploy.md": "# Deploy\n先备份配置。" });
    await button(dialog, "Replace").click();
    await dialog.getByRole("img", { name: "Imported" }).nth(1).waitFor();
    await button(dialog, "Done").click();
    await submitDialog(page, "Add a note", "Save", { Title: "Window", Text: "<i>Sunday</i>", Tags: "ops" });
    await tenant.ok("POST", "/knowledge/notes", { title: "From an agent", text: "Hello" });
    await page
      .getByRole("img", { name: /graph of 3 entries/ })
      .locator("canvas")
      .waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    const entries = page.getByRole("list", { name: "Notes and documents" }).getByRole("link");
    await page.getByRole("searchbox").fill("备份");
    await expectTexts(entries).toEqual([expect.stringContaining("先备份配置")]);
    await page.getByRole("searchbox").fill("#ops");
    await expectTexts(entries).toEqual([expect.stringContaining("Window")]);
    await entries.press("Enter");
    await dialog.getByText("<i>Sunday</i>").waitFor();
    await page.reload();
    const path = `/knowledge/${new URL(page.url()).searchParams.get("entry")}`;
    await button(dialog, "Edit").click();
    await tenant.ok("PATCH", path, { title: "Change window" });
    await button(dialog, "Save").click();
    await expectTexts(dialog.getByRole("alert")).toEqual([expect.stringContaining("while you were editing")]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(dialog, "Cancel").click();
    await submitDialog(page, "Edit", "Save", { Text: "Saturday" });
    await button(dialog, "Edit").waitFor();
    expect(await tenant.ok("GET", path)).toMatchObject({
      title: "Change window",
      text: "Saturday",
      tags: ["ops"],
    });
    await submitDialog(page, "Delete", "Delete");
    await expect.poll(() => entries.count()).toBe(2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
