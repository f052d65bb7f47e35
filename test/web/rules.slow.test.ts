import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  expectTexts,
  field,
  fill,
  openApp,
  send,
} from "../support/browser.ts";
import { call, script } from "../support/scripted-model.ts";
import { startDevices, tenantWith } from "../support/service.ts";
import { newTenant } from "../support/tenant.ts";

describeInBrowser("the team's rules", () => {
  test("an admin writes the standing instructions, and clears them", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant);
    await page.goto("/app/settings/team");
    for (const instructions of ["Quote a ticket.\n不要碰 db-1。", ""]) {
      await fill(page, { "Standing instructions": instructions });
      await button(page, "Save").click();
      await expect.poll(() => tenant.ok("GET", "/settings")).toMatchObject({ instructions });
      await page.getByText("Saved", { exact: true }).waitFor();
    }
  });

  test("the list of chats finds one by a message, and shows the words around it", async () => {
    const tenant = await newTenant({ sample_data: false });
    const { thread } = await tenant.turn("Morning check");
    await tenant.turn("昨晚 the Core <b>switch</b> 重启了, and nobody has found out why it did", { thread });
    await tenant.turn("Another chat");
    const page = await openApp(tenant);
    await field(page, "Search chats").fill("重启");
    await expectTexts(page.getByRole("navigation", { name: "Chats" }).getByRole("link")).toEqual([
      expect.stringMatching(/^Morning check\n.*<b>switch<\/b> 重启了/),
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("a review shows the notes that bear on the write, and the call that they held back has not failed", async () => {
    const tenant = await tenantWith(await startDevices());
    await tenant.ok("POST", "/knowledge/notes", { title: "Freeze", text: "Never change R1 on Fridays." });
    const page = await openApp(tenant);
    const patch = call("api_request", {
      service: "svc",
      method: "PATCH",
      path: "/devices/1/",
      body: { site: 2 },
    });
    await send(page, script(patch, patch));
    await button(page, "Approve").waitFor();
    await page.getByRole("listitem").getByText("Freeze: Never change R1 on Fridays.").waitFor();
    await page.getByText("Held back").click();
    await page.getByText("The agent was first shown these team notes").waitFor();
    expect(await page.getByRole("img", { name: "Failed" }).count()).toBe(0);
  });
});
