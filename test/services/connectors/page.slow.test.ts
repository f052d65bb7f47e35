import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  fill,
  openApp,
  submitDialog,
  takeSecret,
} from "../../support/browser.ts";
import { runConnector } from "../../support/connector.ts";
import { startService } from "../../support/service.ts";
import { newTenant } from "../../support/tenant.ts";

describeInBrowser("connectors", () => {
  test("an admin adds a connector, sees it come online, registers a service via it and revokes it", async () => {
    const tenant = await newTenant({ sample_data: false });
    const { url } = await startService(() => []);
    const page = await openApp(tenant);
    await page.goto("/app/services");
    await submitDialog(page, "Add a connector", "Create", { Name: "office" });
    const token = await takeSecret(page, "Token, to save as token.txt");
    await page.getByText("Never connected").waitFor();
    const connector = await runConnector(tenant.url, token, ["--allow", url]);
    await page.getByText("Online", { exact: true }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole("button", { name: /^Another API/ }).click();
    const dialog = page.getByRole("dialog");
    await dialog.locator("[name=url]").fill(url);
    await fill(dialog, { Name: "svc", "Reached via": { value: "office" } });
    await button(dialog, "Register").click();
    await page.getByText(`${url} · via office`).waitFor();
    await page.getByText("Answering").waitFor();

    await page.goto("/app/services");
    await page.getByText("Answering").waitFor();
    await submitDialog(page, "Revoke office", "Revoke");
    await page.getByText("Unreachable").waitFor();
    expect(await connector.exited).toBe(4);
  });
});
