import { range } from "es-toolkit";
import { expect, onTestFinished, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  describeInBrowser,
  expectTexts,
  field,
  link,
  openApp,
  openAs,
  PHONE,
  send,
} from "../support/browser.ts";
import { answer, propose, startDevices, tenantWith } from "../support/service.ts";
import { newMember, newTenant, resultsOf } from "../support/tenant.ts";

const card = (page, name = "Approval needed") => page.getByRole("region", { name });
const rows = (scope) => scope.getByRole("table", { name: "Writes" }).locator("> tbody > tr");
const box = (scope, number) => scope.getByRole("checkbox", { name: `Send write ${number},` });
const see = (scope, text) => scope.getByText(text, { exact: true }).waitFor();
const widthOf = (page) => page.evaluate(() => document.documentElement.scrollWidth);

const planOf = (title, steps) =>
  `/plan ${JSON.stringify({ title, steps: steps.map((step) => ({ service: "svc", ...step })) })}`;
const patch = (id, body) => ({ method: "PATCH", path: `/devices/${id}/`, body });
const switchOff = (id) => patch(id, { status: "offline" });

async function startMany(total, options) {
  const service = await startDevices(options);
  for (const id of range(1, total + 1))
    service.devices.set(id, { name: `R${id}`, status: "active", site: 1 });
  return service;
}

/** Keeps back the reply to one device's write. */
const holding =
  (id, { promise }) =>
  ({ method, path }) =>
    method === "PATCH" && path === `/devices/${id}/` && promise;

describeInBrowser("plans", () => {
  test("the first screen leads through a plan's review, its result and its undo", async () => {
    const tenant = await newTenant();
    const inventory = async () =>
      resultsOf(await tenant.turn("/api sample-inventory /devices"))[0].data.map(
        ({ id, ...device }) => device,
      );
    const before = await inventory();
    const page = await openApp(tenant);
    await button(page, "Review the plan").click();
    await button(page, "Unlock writes and try again").click();
    const first = card(page).getByRole("list", { name: "Summary" }).getByRole("listitem").first();
    await first.getByRole("img", { name: "Delete" }).waitFor();
    await button(page, "See each write, or leave some out").click();
    await expectTexts(rows(card(page))).toHaveLength(5);
    expect(await accessibilityFaults(page)).toEqual([]);

    await button(page, "Approve 5 writes").click();
    await see(answers(page), "5 applied");
    const [network] = resultsOf(
      await tenant.turn("/sql SELECT hostname, ip_address, site, os_version FROM netops.devices ORDER BY 1"),
    );
    expect((await inventory()).map((each) => network.columns.map((name) => each[name]))).toEqual(
      network.rows,
    );

    await button(page, "Undo the plan").click();
    await see(card(page, "Undo this plan?"), "This is an undo");
    await button(page, "Approve 5 writes").click();
    await see(answers(page), "5 changes were taken back.");
    await see(answers(page), "Undone");
    expect(await inventory()).toEqual(before);

    await link(page, "Open the plan").click();
    await page.reload();
    await expectTexts(rows(page)).toEqual(Array(5).fill(expect.stringContaining("Undone")));
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("an admin on a phone leaves out rows of a member's plan, with what depends on them", async () => {
    const held = Promise.withResolvers();
    onTestFinished(held.resolve);
    const service = await startMany(60, { intercept: holding(60, held) });
    const tenant = await tenantWith(service);
    const member = await openAs(await newMember(tenant));
    await send(
      member,
      planOf("Tidy up", [
        { id: "new", method: "POST", path: "/devices/", body: { name: "spare" } },
        patch(1, { site: "{{steps.new.id}}" }),
        ...range(2, 61).map(switchOff),
      ]),
    );
    await button(member, "See each write").click();
    await rows(member).first().waitFor();
    expect(await card(member).getByRole("checkbox").count()).toBe(0);

    const admin = await openApp(tenant, PHONE);
    await admin.goto("/app/approvals");
    await button(admin, "Approve 61 writes").waitFor();
    await button(admin, "See each write, or leave some out").click();
    await expectTexts(rows(admin)).toHaveLength(50);
    await rows(admin).nth(1).getByText("known after step new").waitFor();
    await box(admin, 1).press("Space");
    await see(rows(admin).nth(1), "Left out with write 1");
    expect(await box(admin, 2).isDisabled()).toBe(true);

    await field(admin, "Search the writes").fill("/devices/5");
    await button(admin, "Leave out 11 matching").click();
    await box(admin, 6).check();
    await rows(admin).first().getByRole("button").click();
    await see(rows(admin).first(), `${service.url}/devices/5/`);
    expect(await accessibilityFaults(admin)).toEqual([]);
    expect(await widthOf(admin)).toBe(PHONE.viewport.width);

    await admin.reload();
    await button(admin, "Approve 49 writes").click();
    await see(admin, "48 of 49 sent");
    held.resolve();
    await see(admin, "49 applied · 12 left out");
    await see(answers(member), "49 applied · 12 left out");
    const sent = [...range(2, 50), 60].map((id) => `/devices/${id}/`);
    expect(service.writes().map(([, path]) => path)).toEqual(sent);
  });

  test("a plan under way shows its progress after a reload and on Changes, and can be stopped", async () => {
    const held = Promise.withResolvers();
    onTestFinished(held.resolve);
    const service = await startMany(5, { intercept: holding(3, held) });
    const page = await openApp(await tenantWith(service));
    await send(page, planOf("Switch off", [1, 2].map(switchOff)));
    await button(page, "See each write, or leave some out").click();
    await box(page, 1).uncheck();
    await button(page, "Edit").click();
    const edited = planOf("Switch off", range(1, 6).map(switchOff)).replace("/plan ", "");
    await page.getByRole("textbox", { name: "Arguments" }).fill(edited);
    await button(page, "Propose with changes").click();
    await button(page, "Approve 5 writes").click();
    await see(page, "2 of 5 sent");
    await page.reload();
    await see(page, "2 of 5 sent");
    expect(await accessibilityFaults(page)).toEqual([]);

    await link(page, "Changes").click();
    await page.getByRole("heading", { name: "Writes to services" }).waitFor();
    await button(page, "Stop the plan").click();
    await button(page, "Stopping…").waitFor();
    held.resolve();
    await see(page, "3 applied · 2 not sent");
    await see(page.getByRole("article"), "Stopped");
    await link(page, "Open the plan").click();
    await page.getByRole("radio", { name: "Not applied" }).click();
    await expectTexts(rows(page)).toEqual(Array(2).fill(expect.stringContaining("Not sent")));

    service.devices.get(1).status = "active";
    service.devices.get(2).status = "planned";
    await button(page, "Undo the plan").click();
    await card(page, "Undo this plan?").getByText("will be skipped").waitFor();
    await button(page, "Approve 1 write").click();
    await expect.poll(() => service.devices.get(3).status).toBe("active");
    expect(service.devices.get(2).status).toBe("planned");
  });

  test("Changes gives each change's true state, and keeps its filters in the address", async () => {
    const intercept = ({ body }) =>
      ({
        bad: Response.json({ detail: "That name is taken." }, { status: 400 }),
        later: Response.json({}, { status: 202 }),
      })[body?.name];
    const tenant = await tenantWith(await startMany(4, { intercept }));
    await answer(tenant, await propose(tenant, planOf("Switch off", [3, 4].map(switchOff))));
    for (const write of [patch(2, { name: "bad" }), patch(2, { name: "later" })])
      await answer(tenant, await propose(tenant, write));
    const { change_id } = await answer(tenant, await propose(tenant, patch(1, { site: 2 })));
    await tenant.ok("POST", `/changes/${change_id}/undo`, {});

    const page = await openApp(tenant);
    await link(page, "Changes").click();
    const articles = page.getByRole("article");
    const expectArticles = (...patterns) =>
      expectTexts(articles).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
    await expectArticles(
      /An undo is waiting/,
      /Unverified/,
      /Failed.*That name is taken/s,
      /Switch off.*2 applied/s,
    );
    expect(await button(articles.first(), "Undo").count()).toBe(0);
    expect(await accessibilityFaults(page)).toEqual([]);

    await button(page, "Review the undo").click();
    await button(page, "Approve").click();
    await expectArticles(/This is an undo\s+Applied/, /Undone.*Taken back/s, /./, /./, /./);
    await button(articles.first(), "Undo").click();
    await button(page, "Approve").click();
    await expectArticles(/Applied/, /Undone/, /^(?!.*(Undone|Taken back)).*Applied/s, /./, /./, /./);

    await field(page, "Status").selectOption({ label: "Failed" });
    await page.reload();
    await expectArticles(/Failed/);
    await button(page, "Clear").click();
    await field(page, "Search the changes").pressSequentially("switch off");
    await expectArticles(/Switch off/);
    await field(page, "To (UTC)").fill("2020-01-01");
    await see(page, "No change matches these filters.");
    expect(new URL(page.url()).search).toBe("?q=switch+off&to=2020-01-01");
  });
});
