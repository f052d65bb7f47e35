import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { starterFiles } from "../../src/modules/agents/contract/starter-files.ts";
import { writeFiles } from "../cli/support.ts";
import {
  accessibilityFaults,
  answers,
  button,
  chat,
  choose,
  describeInBrowser,
  expectTexts,
  link,
  openApp,
  retype,
  submitDialog,
} from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";

const manifest = (tool) =>
  `id: racks\nname: Racks\ndescription: Knows racks.\nversion: 1.0.0\ntools: [${tool}]\n`;

describeInBrowser("the Agents page", () => {
  test("an agent is written, used and removed, and its chat goes on with another", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant);
    const dialog = page.getByRole("dialog");
    await link(page, "Agents").click();
    await link(page, "New agent").click();
    const editor = page.getByRole("textbox", { name: "MANIFEST.yaml" });
    await retype(editor, manifest("nope"));
    await button(page, "Check and save").click();
    await expectTexts(page.getByRole("alert")).toEqual([
      expect.stringContaining("MANIFEST.yaml, line 5: tools[0]"),
    ]);
    await retype(editor, manifest("drop_table"));
    await button(page, "Check and save").click();
    await dialog.getByText("Changes data").waitFor();
    await button(dialog, "Install").click();
    await page.getByText("user · 1.0.0").waitFor();

    const folder = mkdtempSync(join(tmpdir(), "skill-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFiles(folder, { ...starterFiles("skill", "sum-up"), "run.py": "print()" });
    await page.locator("input[type=file]").setInputFiles(folder);
    await dialog.getByText("run.py").waitFor();
    await button(dialog, "Install").click();
    await page.getByText("managed · 0.1.0").waitFor();
    await dialog.waitFor({ state: "detached" });
    expect(await accessibilityFaults(page)).toEqual([]);

    await link(page, "New Chat").click();
    await choose(page, "Agent", "Racks");
    await chat(page, "first question");
    await link(page, "Agents").click();
    await submitDialog(page, "Remove racks?", "Remove");
    await dialog.waitFor({ state: "detached" });
    await page.goBack();
    await page.getByText("The agent “racks” has been removed").waitFor();
    await button(page, "Continue with Core").click();
    await chat(page, "second question");
    await expectTexts(answers(page)).toEqual([
      expect.stringContaining("echo: first question"),
      expect.stringContaining("echo: second question"),
    ]);
  });
});
