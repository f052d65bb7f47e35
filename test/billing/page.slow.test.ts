import { expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  chat,
  describeInBrowser,
  downloaded,
  expectTexts,
  field,
  fill,
  link,
  messageBox,
  openApp,
  PHONE,
  send,
  submitDialog,
} from "../support/browser.ts";
import { call, script } from "../support/scripted-model.ts";
import { modelRequests, newTenant, operatorOf, shared } from "../support/tenant.ts";

const TWO_CREDITS = { prompt_tokens: 1000, completion_tokens: 500 };

describeInBrowser("spending", () => {
  test("a team with no credits is told so, and goes on after a grant or with its own key", async () => {
    const tenant = await newTenant({ credits: 0, private_network: true });
    const page = await openApp(tenant);
    const alert = page.getByRole("alert");
    await send(page, "as first worded");
    await expectTexts(alert).toEqual([expect.stringContaining("too few credits")]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await operatorOf().ok("POST", `/operator/tenants/${tenant.id}/credits`, { amount: 50 });
    expect(await messageBox(page).inputValue()).toBe("as first worded");
    await messageBox(page).fill(script({ text: "paid", usage: TWO_CREDITS }));
    await button(alert, "Try again").click();
    await answers(page).getByText("2 credits", { exact: true }).waitFor();
    expect(await page.getByText("as first worded").count()).toBe(0);
    expect(await messageBox(page).inputValue()).toBe("");
    await chat(page, script({ text: "guessed", usage: null }));
    await answers(page).last().getByText("credits (estimated)").waitFor();

    // The first step uses up the balance, so this run stops midway.
    const question = script(
      { ...call("list_tables"), usage: { prompt_tokens: 1_000_000, completion_tokens: 1 } },
      "finished",
    );
    await send(page, question);
    await link(alert, "Use your own key").click();
    await fill(page, {
      Provider: { value: "custom" },
      "Base URL": shared().modelUrl,
      "API key": "own-secret",
    });
    await button(page, "List models").click();
    await page.locator("datalist option[value=scripted]").waitFor({ state: "attached" });
    await field(page, "Model name").fill("typed-name");
    await button(page, "Test").click();
    await page.getByText("It works: typed-name answered").waitFor();
    await button(page, "Save").click();
    await page.getByText("Saved", { exact: true }).waitFor();
    expect(await field(page, "API key").inputValue()).toBe("");
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.goBack();
    await button(alert, "Try again").click();
    await answers(page).last().getByText("own key").waitFor();
    expect((await modelRequests(question)).at(-1).headers.authorization).toBe("Bearer own-secret");
    await page.goto("/app/settings/model");
    await submitDialog(page, "Remove", "Remove");
    await page.getByText("Platform", { exact: true }).waitFor();
  });

  test("usage is charted and exported, and the audit log is filtered, verified and followed through a run", async () => {
    const tenant = await newTenant({ credits: 100 });
    await tenant.turn(
      script({ ...call("list_tables"), usage: TWO_CREDITS }, { text: "done", usage: TWO_CREDITS }),
    );
    const page = await openApp(tenant);
    await page.goto("/app/settings/usage");
    await page.getByText("96 credits").waitFor();
    await page.getByRole("img", { name: "By model: scripted 4" }).locator("canvas").first().hover();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole("radio", { name: "Calls" }).click();
    await page.getByRole("img", { name: "By member: Owner 2" }).waitFor();
    expect(
      String(await downloaded(page, link(page, "Export CSV")))
        .trim()
        .split("\n"),
    ).toHaveLength(3);
    await page.setViewportSize(PHONE.viewport);
    await expect
      .poll(() =>
        page
          .locator("main [tabindex='0']")
          .first()
          .evaluate((body) => body.scrollWidth),
      )
      .toBe(PHONE.viewport.width);
    await fill(page, { Period: { label: "Last month" } });
    await page.getByText("No model calls in this period").waitFor();

    await link(page, "Audit").click();
    await button(page, "Verify").click();
    await page.getByText(/The log is intact: \d+ events/).waitFor();
    const events = page.getByRole("main").getByRole("listitem");
    await fill(page, { Type: { label: "Tool call" } });
    await expectTexts(events).toEqual([expect.stringContaining("list_tables")]);
    await events.getByRole("button").click();
    expect(await accessibilityFaults(page)).toEqual([]);
    await link(page, "Show the whole run").click();
    await expectTexts(events).toEqual(
      ["Message received", "Agent chosen", "Model call", "Tool call", "Model call", "Final answer"].map(
        (name) => expect.stringContaining(name),
      ),
    );
    await link(page, "All events").click();
    expect(await field(page, "Type").inputValue()).toBe("tool_call");
  });
});
