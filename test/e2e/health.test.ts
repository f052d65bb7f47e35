import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  downloaded,
  fill,
  link,
  openApp,
  submitDialog,
} from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";

describeInBrowser("topology, health and status", () => {
  test("an outage is tried, a profile is written and run, and the workspace is checked", async () => {
    const page = await openApp(await newTenant());
    await page.goto("/app/network/topology");
    await fill(page, {
      "If this device fails": { value: "R4" },
      From: { value: "R1" },
      To: { value: "SW2" },
    });
    await page.getByText("R1 → R2 → R4 → SW2").waitFor();
    await expect.poll(() => page.getByText("1 device cut off").count()).toBe(3);
    expect(await accessibilityFaults(page)).toEqual([]);

    await link(page, "Health").click();
    await submitDialog(page, "New profile", "Save", {
      Name: "old-ios",
      Check: "Old",
      SQL: "SELECT nope FROM devices",
    });
    await page.getByRole("alert").getByText("no such column").waitFor();
    await fill(page, { SQL: "SELECT hostname FROM netops.devices WHERE os_version LIKE '17.6%'" });
    await button(page, "Save").click();
    const section = page.locator("section", { has: page.getByRole("heading", { name: "old-ios" }) });
    await section.getByRole("cell", { name: "SW2" }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(String(await downloaded(page, link(section, "Download report")))).toMatch(/^# old-ios: failing/);

    await page.goto("/app/settings/status");
    await page.getByText("SQL and code both run.").waitFor();
  });
});
