import { afterAll, beforeAll, expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  describeInBrowser,
  expectTexts,
  link,
  openApp,
  send,
} from "../support/browser.ts";
import { script, words } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { connect, modelRequests, shared } from "../support/tenant.ts";

describeInBrowser("a server that restarts", () => {
  let server;
  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server?.dispose());

  test("with no model, the first screen says how to add one and offers commands that work", async () => {
    const page = await openApp(connect(server.url, server.ownerKey));
    await page.getByRole("heading", { name: "No model is configured yet" }).waitFor();
    expect(await link(page, "Add a model").getAttribute("href")).toBe("/app/settings/model");
    await page.getByRole("button", { name: "Running this server?" }).click();
    await page.getByText("SIGNALBOX_MODEL_KEY").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    const offers = await page.getByRole("button", { name: /\/(sql|tool) / }).all();
    expect(offers).toHaveLength(4);
    for (const offer of offers) {
      await offer.click();
      await page.getByRole("cell").first().waitFor();
      await link(page, "New Chat").click();
    }

    await send(page, "a question");
    const alert = page.getByRole("alert");
    await expectTexts(alert).toEqual([expect.stringMatching(/^No model is set up yet/)]);
    expect(await alert.textContent()).not.toContain("SIGNALBOX_");
    expect(await link(alert, "Add a model").getAttribute("href")).toBe("/app/settings/model");
  });

  test("after a crash in mid-answer, the page drops the lost attempt and follows the new one", async () => {
    const withModel = { SIGNALBOX_MODEL_URL: shared().modelUrl };
    await server.crash();
    await server.start(withModel);
    const page = await openApp(connect(server.url, server.ownerKey));
    const question = script({ words: 5, ending: "hang" });
    const prose = answers(page).locator(".markdown");
    await send(page, question);
    await expectTexts(prose).toEqual([words(5)]);
    const lostAttempt = await prose.elementHandle();

    await server.crash();
    await server.start(withModel);
    await lostAttempt.waitForElementState("hidden");
    await expectTexts(prose).toEqual([words(5)]);
    expect(await modelRequests(question)).toHaveLength(2);
    await button(page, "Stop").click();
    await page.getByText("Stopped.").waitFor();
  });
});
