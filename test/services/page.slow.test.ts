import { range } from "es-toolkit";
import { expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  chat,
  choose,
  describeInBrowser,
  expectTexts,
  field,
  fill,
  link,
  messageBox,
  openApp,
  openAs,
  PHONE,
  send,
  submitDialog,
} from "../support/browser.ts";
import { call, script } from "../support/scripted-model.ts";
import { DEVICES_DESCRIPTION, startDevices, startService, tenantWith } from "../support/service.ts";
import { newMember, newTenant, resultsOf } from "../support/tenant.ts";

const card = (page, name = "Approval needed") => page.getByRole("region", { name });

const diffIn = (scope) => expectTexts(scope.locator("tbody tr > *"));

const patch = (id, body) => [
  "api_request",
  { service: "svc", method: "PATCH", path: `/devices/${id}/`, body },
];

describeInBrowser("services", () => {
  test("the first screen leads through unlock, diff, approve and undo", async () => {
    const tenant = await newTenant();
    const site = async () => resultsOf(await tenant.turn("/api sample-inventory /devices/3"))[0].data.site;
    const page = await openApp(tenant);
    await button(page, "Read the inventory").waitFor();
    await button(page, "Read the inventory").click();
    await page.getByRole("cell", { name: "SW3" }).waitFor();
    await button(page, "Unlock writes and propose").click();
    await diffIn(card(page)).toEqual(["site", '"hq"', '"branch"']);
    await link(page, "Approvals 1").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await site()).toBe("hq");

    await button(page, "Approve").click();
    await button(page, "Undo").click();
    await diffIn(card(page, "Undo this change?")).toEqual(["site", '"branch"', '"hq"']);
    expect(await site()).toBe("branch");
    await button(page, "Approve").click();
    await answers(page).getByText("Undone", { exact: true }).waitFor();
    expect(await site()).toBe("hq");

    await link(page, "Settings").click();
    await link(page, "Team").click();
    await fill(page, { "Unlock writes": false });
    await expect.poll(() => tenant.ok("GET", "/settings")).toMatchObject({ enable_api_write: false });
    await link(page, "Changes").click();
    await expectTexts(page.getByRole("article")).toEqual([
      expect.stringContaining("Applied"),
      expect.stringContaining("Undone"),
    ]);
    await button(page, "Whole record").first().click();
    await page.getByText("192.168.100.103").first().waitFor();
    await button(page, "Undo").click();
    await button(page, "Unlock writes and try again").click();
    await diffIn(card(page, "Undo this change?")).toEqual(["site", '"hq"', '"branch"']);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("a member's writes wait as one review, and their chat goes on when an admin decides", async () => {
    const service = await startDevices({ described: false });
    const tenant = await tenantWith(service);
    const member = await openAs(await newMember(tenant), PHONE);
    await send(
      member,
      script({ calls: [patch(1, { name: "<b>core</b>" }), patch(2, { status: "offline" })] }, "All done"),
    );
    await card(member).getByText("This waits for an admin").waitFor();
    expect(await member.getByRole("button", { name: /^Approve/ }).count()).toBe(0);
    expect(await member.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await send(member, "any news?");
    await member.getByRole("dialog").getByText("still waits for approval").waitFor();
    await button(member.getByRole("dialog"), "Cancel").click();
    expect(await messageBox(member).inputValue()).toBe("any news?");

    const admin = await openApp(tenant);
    await link(admin, "Approvals 1").click();
    await diffIn(admin).toEqual(["name", '"R1"', '"<b>core</b>"', "status", '"active"', '"offline"']);
    expect(await admin.getByText("Could not be checked").count()).toBe(2);
    expect(await accessibilityFaults(admin)).toEqual([]);
    await button(admin, "Edit").first().click();
    await admin
      .getByRole("textbox", { name: "Arguments" })
      .fill(JSON.stringify(patch(1, { name: "edge" })[1]));
    await button(admin, "Approve with changes").click();
    await button(admin, "Reject").click();
    await button(admin, "Reject").click();
    await admin.getByText("Nothing is waiting").waitFor();
    await expectTexts(admin.getByRole("main").getByRole("status")).toEqual([
      expect.stringMatching(/^Applied/),
      expect.stringMatching(/^Rejected/),
    ]);
    await answers(member).getByText("All done").waitFor();
    expect(service.writes()).toEqual([["PATCH", "/devices/1/", { name: "edge" }]]);

    await send(member, script({ calls: [patch(2, { status: "offline" })] }));
    await card(member).getByText("This waits for an admin").waitFor();
    await send(member, "never mind");
    await button(member, "Withdraw and send").click();
    await answers(member).getByText("echo: never mind").waitFor();
    expect(await messageBox(member).inputValue()).toBe("");
    expect((await tenant.ok("GET", "/approvals")).items).toEqual([]);
  });

  test("a review names its target, shows text as a diff, and says what was refused and what cannot be undone", async () => {
    const lines = range(100).map((number) => `setting ${number}`);
    const file = { id: 1, name: "router.cfg", text: lines.join("\n") };
    const service = await startService(({ method, path }) =>
      method === "GET" && path === "/files/1" ? file : undefined,
    );
    const page = await openApp(await tenantWith(service), PHONE);
    const write = (method, path, body) => ["api_request", { service: "svc", method, path, body }];
    const text = lines.with(50, "setting fifty").join("\n");
    const calls = [write("PATCH", "/files/1", { text }), write("POST", "/files/1/reload")];
    await send(page, script({ calls: [...calls, ["api_request", { ...calls[0][1], service: "gone" }]] }));
    await card(page).getByRole("heading", { name: "router.cfg" }).first().waitFor();
    await expectTexts(card(page).getByRole("figure")).toEqual([
      expect.stringContaining("-setting 50\n+setting fifty"),
    ]);
    const said = await card(page).innerText();
    expect(said).toMatch(/not in this review.*gone.*Can be undone\..*(Cannot be undone|known only once)/s);
    expect(said).not.toContain("setting 99");
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("an agent's link fills in the form, and the service is described, searched, moved and removed", async () => {
    const service = await startDevices({ described: false });
    const tenant = await newTenant({ private_network: true });
    const form = `/app/services?${new URLSearchParams({ register: service.url, name: "influx", auth: "header" })}`;
    const page = await openApp(tenant);
    await chat(page, script(`[Open the form](${form}) [Not a page](/tenant/export)`));
    expect(await answers(page).getByRole("link").allInnerTexts()).toEqual(["Open the form"]);
    await link(page, "Open the form").click();
    expect(await field(page, "Address").inputValue()).toBe(service.url);
    expect(service.requests).toEqual([]);
    await fill(page, { Header: "X-Key", Token: "s3cret", Name: "sample-inventory" });
    await button(page, "Register").click();
    await page.getByText("One with that name or address already exists.").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await fill(page, { Name: "influx" });
    await button(page, "Register").click();
    await page.getByText("Unverified").waitFor();
    await page.getByText("Built in").waitFor();
    expect(service.requests[0].headers["x-key"]).toBe("s3cret");

    await button(page, "Upload a description").click();
    const buffer = Buffer.from(JSON.stringify(DEVICES_DESCRIPTION));
    await field(page, "OpenAPI or Swagger file").setInputFiles({
      name: "api.json",
      mimeType: "application/json",
      buffer,
    });
    await button(page, "Upload").click();
    await link(page, "PATCH /devices/{id}/").click();
    await page.getByText("id (integer)", { exact: true }).waitFor();
    await page.getByRole("main").getByRole("searchbox").fill("zebra");
    await page.getByText("No operation matches").waitFor();
    // Both in one instant, so that the second comes before the first is answered.
    const buttons = ["Allow writes", "This token cannot write"].map((name) =>
      button(page, name).elementHandle(),
    );
    await page.evaluate((both) => both.map((each) => each.click()), await Promise.all(buttons));
    await page.getByText("Queries count as reads").waitFor();
    expect(await tenant.ok("GET", "/services/influx")).toMatchObject({
      readonly: false,
      token_cannot_write: true,
    });
    expect(await accessibilityFaults(page)).toEqual([]);

    const other = await startService(() => new Response(null, { status: 401 }));
    await submitDialog(page, "Change address", "Save", { Address: other.url });
    await page.getByText("Access refused").waitFor();
    expect(other.requests.filter(({ headers }) => headers["x-key"])).toEqual([]);
    await link(page, "Services").click();
    await page.getByText("Made-up sample").waitFor();
    await page.getByRole("link", { name: /^influx/ }).click();
    await submitDialog(page, "Remove", "Remove");
    await expectTexts(page.getByRole("main").getByRole("link")).toEqual([
      expect.stringContaining("sample-inventory"),
    ]);
  });

  test("a card asks only for what its system needs, and an unproven token is never shown as working", async () => {
    const netbox = await startService(({ path, headers }) => {
      if (headers.authorization !== "Token good-token") return new Response(null, { status: 403 });
      if (path === "/api/users/config/") return Response.json({}, { headers: { "api-version": "4.2" } });
      return path === "/api/status/" ? { "netbox-version": "4.2.2" } : undefined;
    });
    const tenant = await newTenant({ sample_data: false, private_network: true });
    const open = await startService(() => undefined);
    await tenant.ok("POST", "/services", { name: "open", url: open.url, auth: { secret: "any-token" } });
    const page = await openApp(tenant);
    await page.goto("/app/services");
    await page.getByText("Unverified").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    const dialog = page.getByRole("dialog");
    const asked = () =>
      expect.poll(() => dialog.locator("[name]").evaluateAll((all) => all.map(({ name }) => name)));
    const choose = (title) => page.getByRole("button", { name: new RegExp(`^${title}`) }).click();
    for (const [title, names] of [
      ["Prometheus", ["url", "type", "name"]],
      ["PostgreSQL", ["url", "secret", "name"]],
      ["InfluxDB", ["url", "type", "username", "secret", "name", "writable"]],
    ]) {
      await choose(title);
      await asked().toEqual(names);
      await button(dialog, "Cancel").click();
    }
    await submitDialog(page, "Add a connector", "Create", { Name: "office" });
    await button(page, "Done").click();
    await choose("GitHub.*Not tried against the live service");
    await dialog.getByText("was not tried against the live service").waitFor();
    await asked().toEqual(["url", "secret", "name", "writable"]);
    await fill(dialog, { Address: "https://github.example.com/api/v3" });
    await asked().toContain("via");
    await button(dialog, "Cancel").click();

    await choose("NetBox");
    await fill(dialog, { Address: netbox.url, Token: "good-token" });
    await button(dialog, "Register").click();
    await page.getByText("It accepted the credentials").waitFor();
    expect(await tenant.ok("GET", "/services/netbox")).toMatchObject({ preset: "netbox", readonly: true });

    await page.goto("/app/settings/status");
    await page.getByText("open answers, but nothing proves").waitFor();
    await page.getByText("Unverified", { exact: true }).waitFor();
    expect((await tenant.ok("GET", "/doctor")).checks.filter(({ service }) => service)).toMatchObject([
      { service: "netbox", state: "ok" },
      { service: "open", state: "warning" },
    ]);

    await page.goto("/app/services");
    await page.getByText("Unverified").waitFor();
    await choose("NetBox");
    await fill(dialog, { Address: netbox.url, Token: "good-token" });
    await button(dialog, "Register").click();
    await page.waitForURL("**/services/netbox-2");
  });

  test("steps show a partial list, a comparison, and the way past a lock", async () => {
    const replies = {
      "/spares": [{ hostname: "R1", site: "moon" }],
      "/hosts": { count: 9, next: "/hosts?page=2", results: [{ hostname: "R1", site: "moon" }] },
      "/racks": [{ name: "A1" }],
    };
    const service = await startService(({ path }) => replies[path]);
    const tenant = await newTenant({ private_network: true });
    await tenant.ok("POST", "/services", { name: "svc", url: service.url });
    const handle = async (command) => resultsOf(await tenant.turn(command))[0].result_id;
    const [left, right] = [
      await handle("/sql SELECT * FROM netops.devices"),
      await handle("/api svc /spares"),
    ];
    const page = await openApp(tenant);
    await choose(page, "Agent", /^infra/i);
    await chat(
      page,
      script(
        call("api_request", { service: "svc", path: "/hosts" }),
        call("compare_results", { left, right, key: "hostname" }),
        "Compared",
      ),
    );
    await page.getByRole("button", { name: "svc GET /hosts Cut short" }).click();
    await expectTexts(page.getByRole("cell", { name: "moon" })).toHaveLength(2);
    await page.getByText("5 only on the left").waitFor();
    await page.getByText("The right result is not proven to be complete").waitFor();

    await chat(page, "/api svc /racks");
    await page.getByRole("button", { name: "svc GET /racks Not proven complete" }).waitFor();

    await chat(page, '/api svc PATCH /hosts/1 {"site": "hq"}');
    await button(page, "Unlock writes and try again").click();
    await page.getByText("The service svc is read-only").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await link(page, "Open the service").click();
    await button(page, "Allow writes").waitFor();
    expect(service.writes()).toEqual([]);
  });
});
