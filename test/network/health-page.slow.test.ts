import { range } from "es-toolkit";
import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  downloaded,
  expectTexts,
  fill,
  link,
  openApp,
  PHONE,
  submitDialog,
} from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";
import { collect, lists, ports } from "./cabling.ts";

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
    await expect.poll(() => page.getByText("1 device cut off from R1 and ").count()).toBe(3);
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

  test("an outage says what is already cut off and from what, and a cut name is not taken for no path", async () => {
    const tenant = await newTenant({ sample_data: false });
    const cut = "ams-dc1-core-sw-0001";
    await collect(
      tenant,
      0,
      lists("core", "1 dist 1"),
      lists("dist", "1 core 1", "2 acc1 1", "3 acc2 1", "4 acc3 1"),
    );
    await collect(tenant, 1, lists("core", `2 ${cut} 1`), lists("edge", `1 ${cut} 2`));
    const page = await openApp(tenant);
    await page.goto("/app/network/topology");
    await fill(page, {
      "If this device fails": { value: "core" },
      From: { value: "core" },
      To: { value: "edge" },
    });
    await page.getByText("Already cut off from core and 1 other, by links that are down").waitFor();
    await page.getByText(`They may be joined through ${cut},`).waitFor();
  });

  test("a switch with 48 neighbours has a map that can be read, on a desk and on a phone", async () => {
    const tenant = await newTenant({ sample_data: false });
    const cables = [
      ...range(1, 48).map((port) => `${port} access-point-${port} eth0`),
      "49 core 1",
      "50 core 2",
    ];
    await collect(tenant, 0, lists("sw", ...cables));
    await collect(tenant, 1, lists("sw", ...cables.slice(1, -1)), ports("sw", { 1: "up", 50: "down" }));
    for (const screen of [{}, PHONE]) {
      const page = await openApp(tenant, screen);
      await page.goto("/app/network/topology");
      await expectTexts(page.getByRole("list", { name: "Legend" }).getByRole("listitem")).toEqual(
        ["47 up", "1 down", "1 unconfirmed", "Not in the inventory"].map((text) =>
          expect.stringContaining(text),
        ),
      );
      const map = page.getByRole("img", { name: /^Map: / });
      const labels = await map
        .locator("[data-device] text")
        .evaluateAll((all) =>
          all.map((text) => ({ text: text.textContent, ...text.getBoundingClientRect().toJSON() })),
        );
      const meet = (a, b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      expect(labels.filter(({ text }) => text.startsWith("Gi1/0/"))).toHaveLength(51);
      expect(
        labels.filter((label) => label.height < 11 || labels.some((other) => meet(label, other))),
      ).toEqual([]);
      expect(await map.locator("[data-state]").count()).toBe(49);
      await page.getByText(/^The port on sw is down · Last seen/).waitFor();
    }
  });
});
