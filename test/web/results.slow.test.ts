import { expect, test } from "vitest";
import { newOwner } from "../cli/support.ts";
import { answers, button, chat, describeInBrowser, openApp } from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";

async function searchOf(tenant) {
  const { result_id } = await tenant.ok("POST", "/sql", { sql: "SELECT hostname FROM netops.devices" });
  return `/tool read_result ${JSON.stringify({ result_id, grep: "^R[12]$" })}`;
}

describeInBrowser("a search of a result", () => {
  test("counts its matches, and offers no other rows", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await chat(page, await searchOf(tenant));
    await answers(page).getByText("2 rows", { exact: true }).waitFor();
    expect(await button(page, "Load more").count()).toBe(0);
  });
});

test("the terminal counts a search's matches", async () => {
  const user = await newOwner();
  expect((await user.run([await searchOf(user.tenant)])).stderr).toContain("6 rows, 2 matching\n");
});
