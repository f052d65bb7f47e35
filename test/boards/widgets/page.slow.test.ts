import { expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  chat,
  describeInBrowser,
  field,
  link,
  newPage,
  openApp,
  retype,
  submitDialog,
} from "../../support/browser.ts";
import { call, script } from "../../support/scripted-model.ts";
import { newTenant } from "../../support/tenant.ts";
import { DESKTOP, openBoard } from "../page-support.ts";
import { GAUGE, ROWS, uniqueWord } from "./support.ts";

const drawn = (scope, text) => scope.frameLocator("iframe").getByText(text);

describeInBrowser("a custom widget", () => {
  test("is written by viz, edited, published, and used by another tenant", { timeout: 240_000 }, async () => {
    const owner = await newTenant({ sample_data: false });
    const name = uniqueWord();
    const page = await openApp(owner, DESKTOP);
    const asViz = (...steps) =>
      chat(page, `/widget ${script(call("load_skill", { name: "create-widget" }), ...steps, "Done")}`);
    await asViz(call("scaffold_widget", { name, description: "A gauge" }));
    const [{ id }] = (await owner.ok("GET", "/widgets")).items;
    // In the same chat, the scripted model would find the first script in the recap.
    await link(page, "New Chat").click();
    await expect.poll(() => answers(page).count()).toBe(0);
    await asViz(
      call("write_widget_file", { widget_id: id, file: "widget.tsx", content: GAUGE }),
      call("check_widget", { widget_id: id }),
      call("create_widget", { type: id, data: ROWS }),
      call("emit_client_action", { action: "open_widget_editor", id }),
    );

    const preview = page.getByRole("region", { name: "Preview" });
    await drawn(preview, "North is at 72").waitFor();
    await drawn(preview, "Clicked 0").click();
    await drawn(preview, "Clicked 1").waitFor();
    expect(await preview.frameLocator("iframe").locator("rect").getAttribute("fill-opacity")).toBe("0.5");
    const source = page.getByRole("textbox", { name: "widget.tsx" });
    await retype(source, GAUGE.replace("const top = 4", "const top = fetch()"));
    await page.getByText("widget.tsx, line 5: A widget cannot use fetch").waitFor();
    await retype(source, GAUGE.replace("is at", "stands at"));
    await drawn(preview, "North stands at 72").waitFor();
    await button(page, "Save and check").click();
    await submitDialog(page, "Publish", "Publish");
    await page.getByText("Listed", { exact: true }).waitFor();
    await page.getByRole("radio", { name: "Board", exact: true }).click();
    await drawn(page, "Oslo is at 61").waitFor();

    const other = await openBoard([], { tenant: await newTenant({ sample_data: false }) });
    await button(other.page, "Add widget").click();
    await other.page.getByRole("dialog").getByRole("searchbox").fill(name);
    await other.page.getByRole("button", { name }).click();
    await field(other.page, "SQL").fill("SELECT 'Rome' AS city, 8 AS n");
    await button(other.page, "Add").click();
    await drawn(other.page, "Rome stands at 8").waitFor();
    await other.saved(({ nodes }) => nodes[0].type).toBe(`${id}@2`);

    const visitor = await newPage(owner.url, DESKTOP);
    await visitor.goto((await other.tenant.ok("POST", `/boards/${other.id}/links`, {})).url);
    await drawn(visitor, "Rome stands at 8").waitFor();

    await other.page.goto("/app/widgets");
    await field(other.page, "Search the marketplace").fill(name);
    await drawn(other.page.getByRole("listitem").filter({ hasText: name }), "North stands at 72").waitFor();

    await page.goto("/app/widgets");
    await submitDialog(page, "Unlist", "Unlist");
    await page.getByText("Unlisted", { exact: true }).waitFor();
    await link(page, "Open").click();
    await drawn(preview, "North stands at 72").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
