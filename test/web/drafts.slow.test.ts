import { expect, test } from "vitest";
import { starterFiles } from "../../src/modules/agents/contract/starter-files.ts";
import { NTP_TEMPLATE } from "../network/parsers/support.ts";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  expectTexts,
  field,
  fill,
  link,
  messageBox,
  openApp,
  retype,
  signInByLink,
} from "../support/browser.ts";
import { newMember, newTenant } from "../support/tenant.ts";

const expectValue = (scope, label) => expect.poll(() => field(scope, label).inputValue());

const expectConflict = (scope) =>
  expectTexts(scope.getByRole("alert")).toEqual([expect.stringContaining("while you were editing")]);

const storedText = (page) =>
  page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));

describeInBrowser("typed text", () => {
  test("outlasts Escape, a click outside, Back and a reload, for its own user, and no secret is stored", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    const dialog = page.getByRole("dialog");
    const questions = [];
    page.on("dialog", (asked) => questions.push(asked.type()) && asked.accept());
    await messageBox(page).fill("half a question");
    const attached = { name: "plan.txt", mimeType: "text/plain", buffer: Buffer.from("May") };
    await page.locator("input[type=file]").setInputFiles(attached);
    await expect.poll(() => button(page, "Send").isEnabled()).toBe(true);

    await link(page, "Data").click();
    await field(page, "SQL").fill("SELECT 'kept'");
    await page.goBack();
    await expectValue(page, "Message").toBe("half a question");
    await page.goForward();
    await expectValue(page, "SQL").toBe("SELECT 'kept'");

    const note = await tenant.ok("POST", "/knowledge/notes", { title: "Window", text: "Sunday" });
    await page.goto(`/app/memory?entry=${note.id}`);
    await button(dialog, "Edit").click();
    await fill(dialog, { Text: "Saturday" });
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: /Window/ }).click();
    await expectValue(dialog, "Text").toBe("Saturday");
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(dialog, "Discard").click();
    await expectValue(dialog, "Text").toBe("Sunday");

    await page.goto("/app/network/health");
    await button(page, "New profile").click();
    await button(dialog, "Add a check").click();
    await field(dialog, "SQL").nth(1).fill("SELECT 2");
    await page.mouse.click(5, 5);
    await page.reload();
    await button(page, "New profile").click();
    await expect.poll(() => field(dialog, "SQL").nth(1).inputValue()).toBe("SELECT 2");
    await button(dialog, "Cancel").click();
    await button(page, "New profile").click();
    expect(await field(dialog, "SQL").count()).toBe(1);

    await page.goto("/app/settings/model");
    await fill(page, {
      Provider: { value: "anthropic" },
      "API key": "hunter-two",
      "Workspace ID": "w1",
      "Model name": "m1",
    });
    await page.reload();
    await expectValue(page, "Workspace ID").toBe("w1");
    await expectValue(page, "Model name").toBe("m1");
    expect(await storedText(page)).not.toContain("hunter-two");
    expect(questions).toEqual([]);

    await link(page, "New Chat").click();
    await expectValue(page, "Message").toBe("half a question");
    await page.getByText("plan.txt").waitFor();
    await messageBox(page).fill("enable secret 5 $1$abcd$madeUpHash");
    await page.reload();
    expect([questions, await storedText(page)]).toEqual([
      ["beforeunload"],
      expect.not.stringContaining("madeUpHash"),
    ]);

    await messageBox(page).fill("the owner's");
    await signInByLink(page, (await newMember(tenant)).browser);
    await expectValue(page, "Message").toBe("");
    await page.goto("/app/settings/account");
    await button(page, "Sign out").click();
    await page.waitForURL("**/sign-in");
    expect(await storedText(page)).not.toContain("the owner's");
  });

  test("meets a conflict when someone else has saved first, and then neither's changes are lost", async () => {
    const tenant = await newTenant({ sample_data: false });
    const files = starterFiles("agent", "ours");
    const first = await tenant.ok("POST", "/packages", { files });
    const page = await openApp(tenant);

    await page.goto("/app/agents?edit=ours");
    const manifest = files["MANIFEST.yaml"].replace("0.1.0", "0.2.0");
    await retype(page.getByRole("textbox", { name: "MANIFEST.yaml" }), manifest);
    await page.reload();
    await page.getByText("version: 0.2.0").waitFor();
    const theirs = { files: { ...files, "PROMPT.md": "Theirs." }, updated_at: first.updated_at };
    await tenant.ok("POST", "/packages", theirs);
    expect((await tenant.request("POST", "/packages", theirs)).status).toBe(409);
    await button(page, "Check and save").click();
    await expectConflict(page);
    await button(page, "Keep mine").click();
    await button(page, "Check and save").click();
    await button(page, "Replace").click();
    await page.getByText("user · 0.2.0").waitFor();
    expect((await tenant.ok("GET", "/packages/ours")).files["PROMPT.md"]).toBe("Theirs.");

    await page.goto("/app/settings/team");
    await fill(page, { "Team name": "Mine" });
    await tenant.ok("PATCH", "/settings", { cors_origins: ["https://theirs.example"] });
    await button(page, "Save").click();
    await expectConflict(page);
    expect((await tenant.ok("GET", "/settings")).name).toBe("Test");
    await button(page, "Save").click();
    await button(page, "Team: Mine").waitFor();
    expect((await tenant.ok("GET", "/settings")).cors_origins).toEqual(["https://theirs.example"]);

    await page.goto("/app/network/parsers");
    await button(page, "New parser").click();
    await fill(page, { Platform: "p", Command: "show x", Template: NTP_TEMPLATE });
    const { id } = await tenant.ok("POST", "/parsers", {
      platform: "p",
      command: "show x",
      template: "Value A (a)\n\nStart",
    });
    await button(page, "Save").click();
    await expectConflict(page);
    await button(page, "Save").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect((await tenant.ok("GET", `/parsers/${id}`)).templates[0].text).toBe(NTP_TEMPLATE);
  });
});
