import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  chat,
  choose,
  describeInBrowser,
  expectTexts,
  link,
  messageBox,
  newPage,
  openApp,
  PHONE,
  send,
  threadIdOf,
} from "../support/browser.ts";
import { script } from "../support/scripted-model.ts";
import { connect, newTenant, shared } from "../support/tenant.ts";

describeInBrowser("the pages", () => {
  test("a link works once, and its owner sets a password and signs in with it", async () => {
    const tenant = await newTenant();
    const [email, password] = [`${tenant.id}@example.com`, "correct horse battery"];
    const { url } = await tenant.ok("POST", "/auth/links");
    const owner = await newPage(tenant.url);
    await owner.goto(url);
    await owner.getByRole("link", { name: "Set an email and password" }).click();
    await owner.getByLabel("Email").fill(email);
    await owner.getByLabel("New password").fill(password);
    await button(owner, "Save").click();
    await owner.getByText("Saved").waitFor();
    expect(await accessibilityFaults(owner)).toEqual([]);

    const page = await newPage(tenant.url);
    await page.goto(url);
    await expectTexts(page.getByRole("alert")).toEqual([expect.stringContaining("already used")]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByLabel("Email").fill(email);
    await page.getByLabel("Password").fill("not the password");
    await button(page, "Sign in").click();
    await expectTexts(page.getByRole("alert")).toEqual(["The email or password is wrong."]);
    await page.getByLabel("Password").fill(password);
    await button(page, "Sign in").click();
    await messageBox(page).waitFor();
  });

  test("the language follows the browser, and chosen preferences outlast a reload", async () => {
    const page = await openApp(await newTenant(), { locale: "zh-CN" });
    await link(page, "设置").click();
    await page.getByRole("radio", { name: "深色" }).click();
    await page.getByRole("radio", { name: "English" }).click();
    await page.reload();
    await link(page, "New Chat").waitFor();
    const look = await page
      .locator("html")
      .evaluate((root) => [root.lang, getComputedStyle(root).colorScheme]);
    expect(look).toEqual(["en", "dark"]);
  });

  test("errors are in the page's language, and name a field by its label", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant, { locale: "zh-CN" });
    await page.goto("/app/settings/team");
    const name = page.getByLabel("团队名称");
    await name.fill("   ");
    await button(page, "保存").click();
    await expectTexts(page.getByRole("alert")).toEqual(["团队名称：请填写此项。"]);
    expect(await name.getAttribute("aria-invalid")).toBe("true");
    await page.getByText("请填写此项。", { exact: true }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.goto("/app/settings/members");
    await page.getByRole("button", { name: /^编辑/ }).click();
    await page.getByLabel("角色").selectOption("member");
    await button(page, "保存").click();
    await expectTexts(page.getByRole("alert")).toEqual(["团队必须有所有者。请先将其他人设为所有者。"]);

    await page.goto("/app/services?register=ftp://example.com&name=Bad Name!");
    const dialog = page.getByRole("dialog");
    await dialog.locator("[type=submit]").click();
    const nameRule = "只能使用英文字母、数字、_ 和 -，并以字母或数字开头。";
    await dialog.getByText(nameRule, { exact: true }).waitFor();
    const refusal = await dialog.getByRole("alert").innerText();
    expect(refusal).toContain(`名称：${nameRule}`);
    expect(refusal).toContain("请输入以 https:// 或 http:// 开头的完整地址。");
    expect(refusal).not.toContain("Expected");
    expect(await dialog.locator("details p").textContent()).toMatch(/^Expected .*\nExpected .*$/);

    await page.goto("/app/settings/status");
    await page.getByText("SQL 和代码均可运行。").waitFor();
    await page.getByText("尚未注册任何服务。").waitFor();
    expect(await page.getByText("SQL and code both run.").isVisible()).toBe(false);

    await page.goto("/app/");
    await page.getByRole("textbox", { name: "消息", exact: true }).fill("/tool execute_sql {}");
    await button(page, "发送").click();
    await page.getByText("sql：此项缺失，或值的类型不对。").waitFor();
    const detail = page.getByText("Invalid arguments for execute_sql");
    expect(await detail.isVisible()).toBe(false);
    await page.getByText("详细信息（英文）").click();
    await detail.waitFor();
  });

  test("a busy chat says so without the API's words", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant);
    await chat(page, "hello");
    // Another client starts a run just before this page's request arrives.
    await page.route("**/runs/stream", async (route) => {
      const input = { messages: [{ type: "human", content: script({ words: 1, ending: "hang" }) }] };
      await tenant.ok("POST", `/threads/${threadIdOf(page)}/runs`, { input });
      await route.continue();
    });
    await send(page, "and another thing");
    const toasts = page.getByRole("region", { name: "Notifications" });
    await expectTexts(toasts).toEqual([
      "This chat is still working on a message. Wait for it to finish, or stop it.",
    ]);
    await button(page, "Stop").click();
  });

  test("the API reference lists every route without a sign-in", async () => {
    const { paths } = await connect(shared().url).ok("GET", "/openapi.json");
    const page = await newPage(shared().url);
    await page.goto("/app/api");
    const routes = page.getByRole("button", { name: /^(GET|POST|PUT|PATCH|DELETE) / });
    await expect.poll(() => routes.count()).toBe(Object.values(paths).flatMap(Object.keys).length);
    await page.getByRole("searchbox").fill("post /threads/search");
    await routes.click();
    await page.getByText("Text that the title or a message contains").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("on a phone the sidebar is a drawer, and a wide table does not widen the page", async () => {
    const page = await openApp(await newTenant(), PHONE);
    await chat(page, "/sql SELECT * FROM netops.devices");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    const agent = page.getByRole("main").getByRole("combobox", { name: "Agent" });
    await choose(page, "Agent", "NetOps");
    await expectTexts(agent).toEqual(["NetOps"]);

    await button(page, "Open sidebar").click();
    const heightOf = async (name) => (await page.getByRole("navigation", { name }).boundingBox()).height;
    expect(await heightOf("Pages")).toBeLessThan(PHONE.viewport.height / 10);
    expect(await heightOf("Chats")).toBeGreaterThan(PHONE.viewport.height / 2);
    await button(page, "Pages").click();
    await link(page, "Boards").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await link(page, "New Chat").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.getByText("What would you like to know?").waitFor();
  });
});
