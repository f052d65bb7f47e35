import { join } from "node:path";
import { expect, test } from "vitest";
import { newUser, writeFiles } from "../cli/support.ts";
import { version } from "../network/support.ts";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  link,
  openApp,
  submitDialog,
} from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";

describeInBrowser("the Network page", () => {
  test("shows the sample's faults, imports a folder and a paste, and removes the sample lab", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await link(page, "Network").click();
    await page.getByText("+ neighbor 10.0.6.1 remote-as 65030").waitFor();
    await page.getByText("show ntp associations", { exact: true }).waitFor();

    const folder = join(newUser().home, "backup");
    writeFiles(folder, {
      "devices/edge1/show_version.txt": version("edge1"),
      "readme.txt": "Before the upgrade",
    });
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Choose a folder").click(),
    ]);
    await chooser.setFiles(folder);
    await page.getByText("Skipped backup/readme.txt").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Remove the sample lab").click();
    await page.getByText("Nothing is left unparsed.").waitFor();

    await submitDialog(page, "Paste", "Import", { "Device output": version("edge1", "17.12.1") });
    const dialog = page.getByRole("dialog");
    await dialog.getByText("Nothing says which device and command").waitFor();
    await dialog.getByLabel("Device", { exact: true }).fill("edge1");
    await dialog.getByLabel("Command").fill("sh ver");
    await button(dialog, "Import").click();
    await page.getByText("os_version 17.9.5 → 17.12.1").waitFor();

    await button(page, "Show changes").last().click();
    await page.getByText("There is no earlier output to compare with.").waitFor();
    await submitDialog(page, "Delete “backup”", "Delete");
    await expect.poll(() => button(page, "Show changes").count()).toBe(1);
  });
});
