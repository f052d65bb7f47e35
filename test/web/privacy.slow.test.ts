import { expect, test } from "vitest";
import { DESKTOP, openBoard, stat } from "../boards/page-support.ts";
import { set } from "../boards/support.ts";
import { newWidget } from "../boards/widgets/support.ts";
import { button, chat, describeInBrowser, field, newPage, openApp, send } from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";

describeInBrowser("what leaves the team", () => {
  test("the chat says which secrets were hidden", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant, DESKTOP);
    await chat(page, "Is this safe?\nhostname r1\nenable secret 0 hush7a\nsnmp-server community hush7b RW");
    await page.getByText("2 secrets were hidden from the model and this chat").waitFor();
    await send(page, '/js console.log("API_KEY=" + "hush" + 7)');
    await page.getByText(/1 secret was hidden.*API_KEY/).waitFor();
    expect(await page.getByRole("main").innerText()).not.toContain("hush7");
  });

  test("an owner ticks a custom widget's public columns, and updates a link that is behind", async () => {
    const tenant = await newTenant();
    const data = { rows: [{ site: "Oslo", load: 61, owner: "Ann", salary: 777001 }] };
    const gauge = {
      ...stat("gauge", 0, data),
      type: (await newWidget(tenant)).type,
      config: { label: "site", value: "load" },
    };
    const { id, page } = await openBoard([gauge], { tenant });
    await button(page, "Share board").click();
    await page.getByRole("checkbox", { name: "owner" }).check();
    await button(page, "Create link").click();
    const visitor = await newPage(tenant.url, DESKTOP);
    const fetched = visitor.waitForResponse("**/shared/board/data");
    await visitor.goto(await field(page, "Link").inputValue());
    expect((await (await fetched).json()).sources[0].columns).toEqual(["site", "load", "owner"]);

    await tenant.ok("POST", `/boards/${id}/edits`, { revision: 1, edits: [set("meta.title", "Renamed")] });
    await page.reload();
    await button(page, "A link is behind").click();
    await page.getByText("Behind", { exact: true }).waitFor();
    await button(page, "Update").click();
    await page.getByText("Behind", { exact: true }).waitFor({ state: "detached" });
    await visitor.reload();
    await visitor.getByRole("heading", { name: "Renamed" }).waitFor();
    expect((await tenant.ok("GET", `/boards/${id}/links`)).items[0].columns.gauge).toContain("owner");
  });
});
