import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  expectTexts,
  fill,
  link,
  openApp,
} from "../../support/browser.ts";
import { newTenant } from "../../support/tenant.ts";
import { NTP_OUTPUT, NTP_TEMPLATE, PORTS_TEMPLATE, portsOutput } from "./support.ts";

describeInBrowser("the Parsers page", () => {
  test("a template is tried, mended, saved and removed", async () => {
    const page = await openApp(await newTenant({ sample_data: false }));
    await link(page, "Network").click();
    await link(page, "Parsers").click();
    await button(page, "New parser").click();
    const dialog = page.getByRole("dialog");
    await fill(dialog, {
      Platform: "cisco_ios",
      Command: "show ntp associations",
      Template: `${NTP_TEMPLATE}  ^(`,
      "Output to try it on": NTP_OUTPUT,
    });
    await button(dialog, "Try").click();
    await dialog.getByText("Line 6: A ( is never closed").waitFor();
    await fill(dialog, { Template: PORTS_TEMPLATE, "Output to try it on": portsOutput("shut") });
    await button(dialog, "Try").click();
    await dialog.getByText("Two records run together at “MTU 2”").waitFor();
    await fill(dialog, { Template: NTP_TEMPLATE, "Output to try it on": NTP_OUTPUT });
    await button(dialog, "Try").click();
    await expectTexts(dialog.getByRole("cell")).toEqual(["192.0.2.1", "1", "192.0.2.2", "16"]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(dialog, "Save").click();

    const saved = page.getByRole("button", { name: /show ntp associations/ });
    await saved.click();
    await button(dialog, "Remove").click();
    await button(page.getByRole("dialog", { name: /^Remove/ }), "Remove").click();
    await dialog.first().waitFor({ state: "detached" });
    await page.getByRole("searchbox", { name: "Search platform or command" }).fill("ntp");
    await page.getByText("No parser matches").waitFor();
  });
});
