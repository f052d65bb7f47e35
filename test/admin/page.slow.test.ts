import { expect, onTestFinished, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  downloaded,
  expectTexts,
  fill,
  link,
  newPage,
  send,
  submitDialog,
  takeSecret,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { connect, newMember, shared } from "../support/tenant.ts";

describeInBrowser("the operator's page", () => {
  test("an operator runs a tenant and the service from it", async () => {
    // The service's settings are changed here, so the shared server will not do.
    const server = await startServer({
      env: { SIGNALBOX_MODEL_URL: shared().modelUrl, SIGNALBOX_MODEL_PRICE: "0.4,1.2" },
    });
    onTestFinished(() => server.dispose());
    const page = await newPage(server.url);
    await page.goto("/app/operator");
    await fill(page, { "Operator key": server.ownerKey });
    await button(page, "Unlock").click();
    await expectTexts(page.getByRole("alert")).toEqual(["That is not the operator's key."]);
    await fill(page, { "Operator key": server.operatorKey });
    await button(page, "Unlock").click();

    await submitDialog(page, "New tenant", "Create", { "Team name": "Acme" });
    const tenant = connect(server.url, await takeSecret(page, "Owner's API key"));
    const { email } = await newMember(tenant);
    // The grant arrives and its reply is lost, so it is sent again.
    await page.route("**/credits", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await submitDialog(page, "Credits for Acme", "Grant", { Amount: "12.5" });
    await page.getByRole("alert").waitFor();
    await button(page, "Grant").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await tenant.ok("GET", "/credits")).toMatchObject({ balance: 12.5 });
    await submitDialog(page, "Credits for Acme", "Grant", { Amount: "-12.5", Reason: "Mistake" });
    await submitDialog(page, "Limits for Acme", "Save", {
      "Web searches a day": "7",
      "Private network": true,
    });
    await submitDialog(page, "Suspend Acme", "Suspend");
    await button(page, "Restore Acme").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect((await tenant.request("GET", "/quotas")).status).toBe(403);
    await submitDialog(page, "Restore Acme", "Restore");
    await button(page, "Suspend Acme").waitFor();
    expect((await tenant.ok("GET", "/quotas")).items).toContainEqual({
      name: "web_searches",
      used: 0,
      limit: 7,
    });

    await link(page, "Statement").click();
    await page.getByRole("cell", { name: "Acme" }).waitFor();
    expect(String(await downloaded(page, button(page, "Export CSV")))).toContain("Acme,false,0,0,0,0");
    await link(page, "Service").click();
    await page.reload();
    await fill(page, { "Open sign-up": false, "Top-up link": "https://pay.example/credits" });
    await button(page, "Save").click();
    await page.getByText("Saved", { exact: true }).waitFor();
    await button(page, "Reseal").click();
    await page.getByText("0 secrets resealed.").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await submitDialog(page, "Make a reset link", "Create link", { Email: email });
    const resetLink = await takeSecret(page, "Reset link");
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(server.operatorKey);
    await button(page, "Lock").click();
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);

    await page.goto("/app/sign-up");
    await page.getByText("Sign-up is closed").waitFor();
    await page.goto(resetLink);
    await fill(page, { "New password": "another long password" });
    await button(page, "Set password").click();
    await page.getByText(`The password for ${email} is set`).waitFor();
    await link(page, "Sign in").click();
    await fill(page, { Email: email, Password: "another long password" });
    await button(page, "Sign in").click();
    await send(page, "hello");
    expect(await link(page.getByRole("alert"), "Top up").getAttribute("href")).toBe(
      "https://pay.example/credits",
    );
  });
});
