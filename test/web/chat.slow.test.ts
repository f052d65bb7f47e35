import { expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  chat,
  describeInBrowser,
  expectTexts,
  messageBox,
  openApp,
  send,
  threadIdOf,
} from "../support/browser.ts";
import { call, script, words } from "../support/scripted-model.ts";
import { modelRequests, newTenant, textsOf } from "../support/tenant.ts";

const prose = (page) => answers(page).locator(".markdown");

const storedTexts = async (tenant, page) =>
  textsOf((await tenant.ok("GET", `/threads/${threadIdOf(page)}`)).values);

describeInBrowser("the chat", () => {
  test("shows reasoning, markdown and code, copies the answer, and passes axe", async () => {
    const text = "**注意：**这是 `code`\n\n```python\nprint(1)\n```";
    const page = await openApp(await newTenant(), { permissions: ["clipboard-read", "clipboard-write"] });
    const query = call("execute_sql", { sql: "SELECT * FROM netops.devices" });
    await chat(page, script(query, { reasoning: "Let me think", text }));
    await expectTexts(prose(page).locator("strong")).toEqual(["注意："]);
    await expectTexts(prose(page).locator(".hljs-built_in")).toEqual(["print"]);
    await button(page, "Reasoning").click();
    await page.getByText("Let me think", { exact: true }).waitFor();
    await page.getByRole("cell", { name: "MX204" }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(answers(page), "Copy").click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  });

  test("carries on after a reload in mid-answer with no gap or repeat, and stops", async () => {
    const page = await openApp(await newTenant());
    // The answer never ends, so what is on the page can only have come from the stream.
    const question = script({ reasoning: "Counting", words: 80, delayMs: 25, ending: "hang" });
    await send(page, question);
    await prose(page).getByText("w3").waitFor();
    await page.reload();
    await expectTexts(prose(page)).toEqual([words(80)]);
    await button(page, "Reasoning").waitFor();

    await button(page, "Stop").click();
    await page.getByText("Stopped.").waitFor();
    await expect
      .poll(async () => (await modelRequests(question)).map(({ aborted }) => aborted))
      .toEqual([true]);
    await answers(page).getByText("credits (estimated)").waitFor();
    await page.reload();
    await answers(page).getByText("Stopped.").waitFor();
    await answers(page).getByText("credits (estimated)").waitFor();
    await chat(page, "again");
    await expectTexts(prose(page)).toEqual([words(80), "echo: again"]);

    const silent = script({ ending: "hang" });
    await send(page, silent);
    await expect.poll(() => modelRequests(silent)).toHaveLength(1);
    await button(page, "Stop").click();
    await button(page, "Try again").waitFor();
    await page.reload();
    await page
      .getByText(/^Stopped\..* credits \(estimated\)$/)
      .last()
      .waitFor();
  });

  test("edits and regenerates on a branch", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await chat(page, "one");
    await chat(page, "two");
    const edited = `edited ${tenant.id}`;
    await button(page, "Edit message").first().click();
    await page.getByRole("textbox", { name: "Edit message" }).fill(edited);
    await page.keyboard.press("Enter");
    await expectTexts(prose(page)).toEqual([`echo: ${edited}`]);

    await button(page, "Regenerate").click();
    await expect.poll(() => modelRequests(edited)).toHaveLength(2);
    await button(page, "Regenerate").waitFor();
    await expectTexts(prose(page)).toEqual([`echo: ${edited}`]);
    expect(await storedTexts(tenant, page)).toEqual([edited, `echo: ${edited}`]);
  });

  test("does not send on the Enter that ends an IME composition", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await messageBox(page).fill("你好");
    await messageBox(page).dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await messageBox(page).dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    await messageBox(page).press("Shift+Enter");
    await page.keyboard.insertText("世界");
    await messageBox(page).press("Enter");
    await button(page, "Regenerate").waitFor();
    expect(await storedTexts(tenant, page)).toEqual(["你好\n世界", "echo: 你好\n世界"]);
  });

  test("completes a slash command, and sorts and pages its table", async () => {
    const page = await openApp(await newTenant());
    await messageBox(page).fill("/");
    await page.keyboard.press("ArrowDown");
    await expectTexts(page.getByRole("option", { selected: true })).toEqual([
      expect.stringContaining("/python"),
    ]);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    expect(await messageBox(page).inputValue()).toBe("/sql ");

    await chat(page, "/sql SELECT units FROM sample.sales");
    const units = async () => (await page.getByRole("cell").allInnerTexts()).map(Number);
    await page.getByText("100 of 144 rows").waitFor();
    await button(page, "Load more").click();
    await expect.poll(units).toHaveLength(144);
    const ascending = (await units()).sort((a, b) => a - b);
    await button(page, "units").click();
    await expect.poll(units).toEqual(ascending);
    await button(page, "units").click();
    await expect.poll(units).toEqual(ascending.toReversed());
  });

  test("shows a sub-agent's steps while it works", async () => {
    const page = await openApp(await newTenant());
    const task = script(call("list_tables"), { words: 3, ending: "hang" });
    await send(page, script(call("ask_agent", { agent: "netops", task })));
    await page.getByRole("button", { name: "Running Ask NetOps" }).waitFor();
    await button(page, "Done list_tables").waitFor();
    await expectTexts(prose(page)).toEqual([words(3)]);
    await button(page, "Stop").click();
    await page.getByRole("button", { name: "Failed Ask NetOps" }).waitFor();
  });

  test("keeps text from a user, a model and a tool as text", async () => {
    const page = await openApp(await newTenant());
    const html = "<img src=/x><b>bold</b><script>document.title=1</script>";
    await chat(page, `/sql SELECT '${html}' AS cell`);
    await chat(
      page,
      script(
        `${html}\n\n![chart](https://example.invalid/a.png) [run](javascript:void(0)) [docs](https://example.invalid/)`,
      ),
    );
    await expectTexts(page.getByRole("cell")).toEqual([html]);
    await expectTexts(prose(page)).toEqual([expect.stringContaining(html)]);
    await expectTexts(prose(page).locator("a")).toEqual(["docs"]);
    expect(await page.locator("main :is(img, b, script)").count()).toBe(0);
  });

  test("shows a failed run, also after a reload, and retries it", async () => {
    const page = await openApp(await newTenant());
    await send(page, script({ status: 400, times: 1, text: "Recovered" }));
    await page.getByRole("alert").waitFor();
    await page.reload();
    await button(page.getByRole("alert"), "Try again").click();
    await expectTexts(prose(page)).toEqual(["Recovered"]);
  });

  test("gives back a message that could not be sent", async () => {
    const page = await openApp(await newTenant());
    await page.route("**/runs/stream", (route) => route.abort());
    await send(page, "precious");
    await page.getByText("Signalbox cannot be reached").first().waitFor();
    expect(await messageBox(page).inputValue()).toBe("precious");
  });
});

describeInBrowser("an answer that was cut", () => {
  test("says why, also after a reload, and goes on in the browser's own zone", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant, { timezoneId: "Pacific/Auckland" });
    await chat(page, script({ text: "The first half", finish: "content_filter" }));
    await page.reload();
    await page.getByText("cut short by the model provider's content filter").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Continue").click();
    await expectTexts(prose(page)).toEqual(["The first half", "echo: Continue from where you stopped."]);
    await expect.poll(() => button(page, "Continue").count()).toBe(0);
    const { messages } = (await tenant.ok("GET", `/threads/${threadIdOf(page)}`)).values;
    expect(messages[2].response_metadata.context.timezone).toBe("Pacific/Auckland");

    await page.goto(`${tenant.url}/app/settings/account`);
    await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
    await expect.poll(() => tenant.ok("GET", "/me")).toMatchObject({ timezone: "Asia/Tokyo" });
  });
});
