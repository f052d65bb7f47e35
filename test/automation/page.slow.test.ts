import { expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  describeInBrowser,
  fill,
  link,
  openApp,
  submitDialog,
  takeSecret,
} from "../support/browser.ts";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { connect, newTenant } from "../support/tenant.ts";

describeInBrowser("automation", () => {
  test("a schedule is added and run, and a trigger, a webhook and an MCP server are added", async () => {
    const tenant = await newTenant({ sample_data: false, private_network: true });
    const page = await openApp(tenant);
    await link(page, "Automation").click();
    await submitDialog(page, "New schedule", "Save", { Message: "good morning", When: "0 25 * * *" });
    await page.getByRole("alert").getByText("When: Enter a cron expression").waitFor();
    await fill(page, { When: "0 0 1 1 *" });
    await button(page, "Save").click();
    await button(page, "Run now").click();
    await page.getByRole("link", { name: "Last ran at" }).click();
    await answers(page).getByText("echo: good morning").waitFor();

    await page.goto("/app/automation/triggers");
    await submitDialog(page, "New trigger", "Create", { Name: "alerts" });
    await connect(tenant.url, await takeSecret(page, "Bearer token")).ok("POST", "/triggers/fire", {});

    await link(page, "Webhooks").click();
    await submitDialog(page, "New webhook", "Create", { Address: `${tenant.url}/nothing` });
    expect(await takeSecret(page, "Signing secret")).toMatch(/^whsec_/);
    await button(page, "Send a test").click();
    await page.getByText("ping · Waiting · HTTP 404").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.goto("/app/settings/mcp");
    const { url } = await startTicketDesk();
    await submitDialog(page, "Add a server", "Register", {
      Name: "desk",
      Address: url,
      "Bearer token": MCP_TOKEN,
    });
    await page.getByRole("checkbox", { name: "find.ticket" }).click();
    await page.getByRole("checkbox", { name: "find.ticket", checked: true }).waitFor();
    expect((await tenant.ok("GET", "/mcp-servers")).items[0].tools).toMatchObject([
      { read_only: true },
      { read_only: false },
    ]);
  });
});
