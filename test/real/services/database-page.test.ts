import { expect, onTestFinished, test } from "vitest";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  fill,
  openApp,
  submitDialog,
} from "../../support/browser.ts";
import { newTenant } from "../../support/tenant.ts";
import { PASSWORD, postgresDatabase } from "./databases.ts";

describeInBrowser("a database's page", () => {
  test("its card takes a URL and a password, and its page has the check and the schema", async () => {
    const database = await postgresDatabase();
    onTestFinished(() => database.dispose());
    const tenant = await newTenant({ sample_data: false, private_network: true });
    const page = await openApp(tenant);
    await page.goto("/app/services");
    await page.getByRole("button", { name: /^PostgreSQL/ }).click();
    await fill(page, { Address: `${database.urlOf()}?sslrootcert=ca.pem` });
    await button(page, "Register").click();
    await page.getByText("The option sslrootcert is not supported").waitFor();
    await fill(page, { Address: `${database.urlOf()}?sslmode=disable`, Password: "wrong 密码" });
    await button(page, "Register").click();
    await page.getByText("Access refused").waitFor();

    await submitDialog(page, "Set credentials", "Save", { Password: PASSWORD });
    await page.getByText("Answering").waitFor();
    await page.getByRole("heading", { name: "tickets" }).waitFor();
    const settings = await page.getByRole("main").getByRole("button").allInnerTexts();
    expect(settings).toEqual(["Remove", "Check now", "Change address", "Set credentials"]);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.goto("/app/services");
    await page.getByRole("button", { name: /^PostgreSQL/ }).click();
    await fill(page, {
      Address: `${database.urlOf(`writer:${encodeURIComponent(PASSWORD)}`)}?sslmode=disable`,
    });
    await button(page, "Register").click();
    await page.getByRole("heading", { name: "tickets" }).waitFor();
    expect(await tenant.ok("GET", "/services/postgres-2/status")).toMatchObject({ state: "ok" });
  });
});
