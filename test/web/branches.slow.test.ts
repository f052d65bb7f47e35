import { expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  chat,
  describeInBrowser,
  expectTexts,
  openApp,
  send,
  threadIdOf,
} from "../support/browser.ts";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, textsOf } from "../support/tenant.ts";

const prose = (page) => answers(page).locator(".markdown");

const versions = (page, part) => page.getByRole("group", { name: `Versions of this ${part}` });

async function edit(page, position, text) {
  await button(page, "Edit message").nth(position).click();
  await page.getByRole("textbox", { name: "Edit message" }).fill(text);
  await page.keyboard.press("Enter");
}

describeInBrowser("branches", () => {
  test("the arrows lead between a message's versions, and the thread goes on from the one shown", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await chat(page, "one");
    await chat(page, "two");
    await edit(page, 1, "deux");
    await expectTexts(versions(page, "message")).toEqual(["2/2"]);
    await edit(page, 0, "uno");
    await expectTexts(prose(page)).toEqual(["echo: uno"]);
    await expectTexts(versions(page, "message")).toEqual(["2/2"]);
    expect(await accessibilityFaults(page)).toEqual([]);

    await button(page, "Previous version").press("Enter");
    await expectTexts(prose(page)).toEqual(["echo: one", "echo: deux"]);
    await expectTexts(versions(page, "message")).toEqual(["1/2", "2/2"]);
    await expectTexts(page.locator("[aria-label='Previous version']:focus")).toHaveLength(1);
    await button(page, "Previous version").last().click();
    await expectTexts(prose(page)).toEqual(["echo: one", "echo: two"]);

    await page.reload();
    await expectTexts(versions(page, "message")).toEqual(["1/2", "1/2"]);
    await chat(page, "three");
    const { values } = await tenant.ok("GET", `/threads/${threadIdOf(page)}`);
    expect(textsOf(values)).toEqual(["one", "echo: one", "two", "echo: two", "three", "echo: three"]);
  });

  test("an answer has versions, and outlasts a regeneration that is stopped", async () => {
    const page = await openApp(await newTenant());
    await chat(page, script({ text: "Answer", delayMs: 1500 }));
    await button(page, "Regenerate").click();
    await expectTexts(versions(page, "answer")).toEqual(["2/2"]);

    await button(page, "Regenerate").click();
    await button(page, "Stop").click();
    await expectTexts(versions(page, "answer")).toEqual(["3/3"]);
    await expectTexts(prose(page)).toEqual([]);
    await button(page, "Previous version").click();
    await expectTexts(prose(page)).toEqual(["Answer"]);
    await expectTexts(versions(page, "answer")).toEqual(["2/2"]);
  });

  test("the arrows are off while an approval waits", async () => {
    const page = await openApp(await newTenant());
    await chat(page, "one");
    await edit(page, 0, script(call("drop_table", { table: "sample.sales" }), "Dropped"));
    await expectTexts(versions(page, "message")).toEqual(["2/2"]);
    expect(await button(page, "Previous version").isDisabled()).toBe(true);
    await button(page, "Approve").click();
    await button(page, "Previous version").click();
    await expectTexts(prose(page)).toEqual(["echo: one"]);
  });

  test("a thread with no branch never reads its history", async () => {
    const page = await openApp(await newTenant());
    const reads = [];
    page.on("request", (request) => request.url().endsWith("/history") && reads.push(request.url()));
    await chat(page, "one");
    await send(page, "two");
    await expectTexts(prose(page)).toEqual(["echo: one", "echo: two"]);
    expect(reads).toEqual([]);
  });
});
