import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newUser, writeFiles } from "../cli/support.ts";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  link,
  openApp,
  submitDialog,
} from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";
import { rowsOf, version } from "./support.ts";

describeInBrowser("the Network page", () => {
  test("shows the sample's faults, imports a folder and a paste, and removes the sample lab", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await link(page, "Network").click();
    await page.getByText("+ neighbor 10.0.6.1 remote-as 65030").waitFor();
    await page.getByText("show ntp associations", { exact: true }).waitFor();

    const folder = join(newUser().home, "backup-2026-03-02");
    writeFiles(folder, {
      "devices/edge1/show_version.txt": version("edge1"),
      "readme.txt": "Before the upgrade",
    });
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Choose a folder").click(),
    ]);
    await chooser.setFiles(folder);
    const dialog = page.getByRole("dialog");
    expect(await dialog.getByLabel("Captured at").inputValue()).toBe("2026-03-02T00:00");
    await button(dialog, "Import").click();
    await page.getByText("Skipped backup-2026-03-02/readme.txt").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Remove the sample lab").click();
    await page.getByText("Nothing is left unparsed.").waitFor();

    await submitDialog(page, "Paste", "Import", { "Device output": version("edge1", "17.12.1") });
    await dialog.getByText("Nothing says which device and command").waitFor();
    await dialog.getByLabel("Device", { exact: true }).fill("edge1");
    await dialog.getByLabel("Command").fill("sh ver");
    await button(dialog, "Import").click();
    await page.getByText("os_version 17.9.5 → 17.12.1").waitFor();

    // Older output that is imported later does not become the present.
    const old = join(folder, "../edge1.log");
    writeFileSync(old, `edge1#show version\n${version("edge1", "17.3.1")}`);
    utimesSync(old, new Date(), new Date("2026-03-03T09:00:00Z"));
    await page.locator("input[type=file][multiple]").setInputFiles(old);
    await dialog.getByText("Taken from when the files were saved").waitFor();
    await button(dialog, "Import").click();
    await page.getByText("os_version 17.9.5 → 17.3.1").waitFor();
    expect(await rowsOf(tenant, "SELECT os_version FROM netops.devices")).toEqual([["17.12.1"]]);

    await button(page, "Show changes").last().click();
    await page.getByText("There is no earlier output to compare with.").waitFor();
    await submitDialog(page, "Delete “backup-2026-03-02”", "Delete");
    await expect.poll(() => button(page, "Show changes").count()).toBe(2);
  });
});
