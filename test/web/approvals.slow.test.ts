import { expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  choose,
  describeInBrowser,
  expectTexts,
  openApp,
  send,
} from "../support/browser.ts";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, sampleTablesBut } from "../support/tenant.ts";

const drop = (table) => ["drop_table", { table }];

const card = (page) => page.getByRole("region", { name: "Approval needed" });

describeInBrowser("approvals", () => {
  test("a card outlasts a reload, passes axe, and runs the call once approved", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await send(page, script({ calls: [drop("sample.sales")] }, "Dropped"));
    await card(page).waitFor();
    await page.reload();
    await card(page).getByText("144 rows").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await tenant.tableNames()).toContain("sample.sales");
    await button(page, "Approve").click();
    await answers(page).getByText("Dropped").waitFor();
    expect(await tenant.tableNames()).not.toContain("sample.sales");
  });

  test("one call is rejected with a reason and another edited, after a slip", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await send(page, script({ calls: [drop("netops.devices"), drop("netops.topology_links")] }));
    await button(page, "Reject").first().click();
    await page.getByLabel("Reason").fill("Still in use");
    await button(page, "Reject").first().click();
    await button(page, "Edit").click();
    const args = page.getByRole("textbox", { name: "Arguments" });
    await args.fill("{");
    expect(await button(page, "Approve with changes").isDisabled()).toBe(true);
    await args.fill('{"table": 1}');
    await button(page, "Approve with changes").click();
    await page.getByText("Invalid arguments for drop_table").first().waitFor();

    await button(page, "Reject").click();
    await args.fill('{"table": "sample.sales"}');
    await button(page, "Approve with changes").click();
    await expectTexts(answers(page)).toEqual([expect.stringContaining("They said: Still in use")]);
    expect(await tenant.tableNames()).toEqual(sampleTablesBut("sample.sales"));
  });

  test("a card is answered by keyboard, and the focus is never lost", async () => {
    const page = await openApp(await newTenant());
    const focused = () =>
      expect.poll(() =>
        page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent),
      );
    await send(page, script({ calls: [drop("netops.devices"), drop("sample.sales")] }));
    await button(page, "Edit").first().press("Enter");
    await page.keyboard.press("Escape");
    await focused().toBe("Edit");

    await button(page, "Reject").first().press("Enter");
    await page.keyboard.type("Still in use");
    await page.getByLabel("Reason").dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await page.keyboard.press("Enter");
    await focused().toBe("Change");
    await button(page, "Approve").press("Enter");
    await expectTexts(answers(page)).toEqual([expect.stringContaining("They said: Still in use")]);
    await focused().toBe("Message");

    await button(page, "Edit message").press("Enter");
    await page.keyboard.press("Escape");
    await expectTexts(page.locator("button[aria-label='Edit message']:focus")).toHaveLength(1);
  });

  test("the mode switch decides what asks", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await choose(page, "Approval mode", "Ask for every tool");
    await send(page, script(call("list_tables"), "Listed"));
    await button(page, "Approve").click();
    await answers(page).getByText("Listed").waitFor();

    await choose(page, "Approval mode", "Auto-approve");
    await send(page, script({ calls: [drop("sample.sales")] }, "Dropped"));
    await answers(page).getByText("Dropped").waitFor();
    expect(await tenant.tableNames()).not.toContain("sample.sales");
  });
});
