import { expect, onTestFinished, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  chat,
  choose,
  describeInBrowser,
  downloaded,
  expectTexts,
  link,
  messageBox,
  openApp,
} from "../support/browser.ts";
import { call, script } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { startService } from "../support/service.ts";
import { connect, newTenant } from "../support/tenant.ts";
import { exported, giveFiles } from "./files.ts";

describeInBrowser("files in a chat", () => {
  test("files are chosen, pasted and dropped, and stay with a message that is edited", async () => {
    const tenant = await newTenant({ sample_data: false });
    const page = await openApp(tenant);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Attach files").click(),
    ]);
    await chooser.setFiles({ name: "计划.txt", mimeType: "text/plain", buffer: Buffer.from("Move R1.") });
    await giveFiles(messageBox(page), "paste", { "huge.txt": "x".repeat(26 * 2 ** 20) });
    await expectTexts(page.getByRole("alert")).toEqual(["The file is over the limit of 25 MB."]);
    expect(await button(page, "Send").isDisabled()).toBe(true);
    await button(page, "Remove huge.txt").click();
    await giveFiles(page.getByRole("main"), "drop", { "racks.csv": "rack,units\nA,42\n" });
    await button(page, "Import as a table").click();
    await button(page, "Create table").click();
    await button(page, "Remove racks.csv").click();
    expect(await tenant.tableNames()).toEqual(["data.racks"]);
    expect(await accessibilityFaults(page)).toEqual([]);

    await chat(page, "What is planned?");
    await page.getByRole("article", { name: "Your message" }).hover();
    await button(page, "Edit message").click();
    await page.getByRole("textbox", { name: "Edit message" }).fill("And when?");
    await button(page, "Save and send").click();
    await button(page, "Previous version").waitFor();
    await button(page, "Regenerate").waitFor();
    await page.reload();
    await page.getByRole("article", { name: "Your message" }).getByText("And when?").waitFor();
    expect(String(await downloaded(page, link(page, "Download 计划.txt")))).toBe("Move R1.");
    await page.getByRole("button", { name: /read_file 计划.txt/ }).click();
    await answers(page).getByText("Move R1.", { exact: true }).waitFor();
    expect((await tenant.ok("GET", "/files")).items).toMatchObject([{ name: "计划.txt" }]);
  });

  test("every table exports, and a search leads to its source", async () => {
    const tenant = await newTenant();
    await tenant.ok("POST", "/knowledge/notes", { title: "Deployment", text: "Drain the router first." });
    const page = await openApp(tenant);
    await chat(page, "/sql SELECT count(*) AS devices FROM netops.devices");
    expect(await exported(page, "CSV")).toContain("devices\r\n6");
    await chat(page, script("| code | n |\n|-|-|\n| 007 | 2 |\n| **it's** | 1.5 |"));
    expect(JSON.parse(await exported(page, "JSON"))).toEqual([
      { code: "007", n: 2 },
      { code: "it's", n: 1.5 },
    ]);
    await chat(page, "search: drain");
    expect(await accessibilityFaults(page)).toEqual([]);
    await link(page.getByRole("list", { name: "Sources" }), "Deployment").click();
    await page.getByRole("dialog").getByText("Drain the router first.").waitFor();
  });

  test("a web search shows its sources as links, and their titles as text", async () => {
    const serper = await startService(() => ({
      organic: [{ title: "<b>BGP</b>", link: `${serper.url}/bgp`, snippet: "About it" }],
    }));
    const server = await startServer({
      env: { SIGNALBOX_SERPER_KEY: "key", SIGNALBOX_SERPER_URL: serper.url },
    });
    onTestFinished(server.dispose);
    const page = await openApp(connect(server.url, server.ownerKey));
    await chat(page, "/search bgp");
    expect(await link(answers(page), "<b>BGP</b>").getAttribute("href")).toBe(`${serper.url}/bgp`);
  });

  test("code shows its output and files, a script its warnings, and a hard block its reason", async () => {
    const page = await openApp(await newTenant());
    const code = 'for n in "abc": open(n + ".txt", "w").write(n)\nprint("x " * 20000, "the end")';
    await chat(page, script(call("execute_in_sandbox", { code }), "Done."));
    await answers(page)
      .getByText(/x +the end/)
      .waitFor();
    expect(String(await downloaded(page, link(page, "Download c.txt 1 KB")))).toBe("c");

    await chat(page, `/python import httpx\nhttpx.post("${new URL(page.url()).origin}/health")`);
    await answers(page).getByText("Hard block: no approval can allow this").waitFor();
    await answers(page)
      .getByText(/HTTP mutation via httpx/)
      .waitFor();

    await link(page, "New Chat").click();
    await choose(page, "Agent", /devops/i);
    const backup = { name: "backup.sh", code: "#!/bin/bash\necho 192.0.2.77\n" };
    await chat(page, script(call("export_script", backup), "Here it is."));
    await answers(page)
      .getByText(/192\.0\.2\.77/)
      .waitFor();
    expect(String(await downloaded(page, link(page, "Download backup.sh 1 KB")))).toBe(backup.code);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
