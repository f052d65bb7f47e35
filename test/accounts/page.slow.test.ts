import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import {
  accessibilityFaults,
  answers,
  button,
  chat,
  describeInBrowser,
  downloaded,
  expectTexts,
  field,
  fill,
  link,
  messageBox,
  newPage,
  openApp,
  PHONE,
  submitDialog,
  takeSecret,
  threadIdOf,
} from "../support/browser.ts";
import {
  connect,
  newEmail,
  newMember,
  newTenant,
  operatorOf,
  PASSWORD,
  shared,
  tokenOf,
} from "../support/tenant.ts";

const settingsLinks = (page) => page.getByRole("navigation", { name: "Settings" }).getByRole("link");

describeInBrowser("teams", () => {
  test("a stranger founds a team, joins another, leaves it, and exports and deletes their own", async () => {
    const [page, email] = [await newPage(shared().url), newEmail()];
    await page.goto("/app/sign-in?error=sso_no_team");
    await expectTexts(page.getByRole("alert")).toEqual([expect.stringContaining("belong to no team")]);
    await link(page, "Create a team").click();
    await fill(page, { "Team name": "Acme", Email: email, Password: PASSWORD, "Load the sample lab": false });
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Create team").click();
    await button(page, "Load the sample lab").click();
    await page.getByRole("button", { name: "Explore the data" }).waitFor();
    await page.getByText("no tables yet").waitFor({ state: "detached" });

    const other = await newTenant({ name: "Globex" });
    const { url } = await other.ok("POST", "/invitations", { role: "viewer" });
    await page.goto(url);
    await page.getByText(`You are signed in as ${email}`).waitFor();
    await button(page, "Join the team").click();
    await page.getByText("You are in Globex, with the role Viewer.", { exact: true }).waitFor();
    await link(page, "Settings").click();
    await expectTexts(settingsLinks(page)).toEqual([
      "Account",
      "API keys",
      "MCP",
      "Python",
      "Usage",
      "Status",
    ]);
    await page.goto(url);
    await page.getByRole("heading", { name: "This invitation no longer works" }).waitFor();

    await operatorOf().ok("PATCH", `/operator/tenants/${other.id}`, { suspended: true });
    await page.goto("/app/");
    await page.getByRole("heading", { name: "This team is suspended" }).waitFor();
    await button(page, "Team: Globex").click();
    await page.getByRole("menuitemradio", { name: "Acme" }).click();
    await button(page, "Team: Acme").click();
    const stale = await page.context().newPage();
    await stale.goto("/app/settings/team");
    await field(stale, "Team name").fill("Meant for Acme");
    await page.getByRole("menuitemradio", { name: "Globex" }).click();
    await button(page, "Team: Globex").waitFor();
    await button(stale, "Save").click();
    await expectTexts(stale.getByRole("alert")).toEqual([
      expect.stringContaining("Another window has switched"),
    ]);
    await link(stale, "Download zip").click();
    await stale.getByRole("listitem").getByText("Another window has switched").waitFor();
    await stale.close();
    await button(page, "Team: Globex").click();
    await page.getByRole("menuitem", { name: "Leave team" }).click();
    await button(page, "Leave team").click();
    await page.waitForURL("**/sign-in");
    await fill(page, { Email: email, Password: PASSWORD });
    await button(page, "Sign in").click();

    await link(page, "Settings").click();
    await link(page, "Team").click();
    await fill(page, { "Team name": "Acme Labs", "Allowed origins": "https://a.example/path\n" });
    await button(page, "Save").click();
    await button(page, "Team: Acme Labs").waitFor();
    expect(await (await page.request.get("/settings")).json()).toMatchObject({
      cors_origins: ["https://a.example"],
    });
    await submitDialog(page, "Remove the sample lab", "Remove");
    await page.getByText("Not loaded").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(Object.keys(unzipSync(await downloaded(page, link(page, "Download zip"))))).toContainEqual(
      expect.stringContaining("audit"),
    );
    const confirmation = "Type “Acme Labs” to confirm";
    await submitDialog(page, "Delete team", "Delete for good", { [confirmation]: "Acme" });
    await expectTexts(page.getByRole("alert")).toEqual(["That is not the team's name."]);
    await field(page, confirmation).fill("Acme Labs");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/sign-in");
  });

  test("an owner invites, caps and removes a member, and makes and revokes a key", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await page.goto("/app/settings/members");
    await submitDialog(page, "Invite someone", "Create link");
    const url = await takeSecret(page, "Invitation link");
    const guest = await newPage(tenant.url, PHONE);
    // The shared server has no single sign-on, and only the way there is checked.
    await guest.route("**/auth/options", (route) => route.fulfill({ json: { sign_up: true, sso: "Okta" } }));
    await guest.goto(url);
    expect(await link(guest, "Continue with Okta").getAttribute("href")).toBe(
      `/auth/sso?invitation=${tokenOf({ url })}`,
    );
    await fill(guest, { "Your name": "Ada", Email: newEmail(), Password: PASSWORD });
    expect(await accessibilityFaults(guest)).toEqual([]);
    await button(guest, "Join the team").click();
    await messageBox(guest).waitFor();

    await page.reload();
    await submitDialog(page, "Edit Ada", "Save", { "Monthly cap": "0" });
    await page.getByText("0 of 0 credits this month").waitFor();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await accessibilityFaults(page)).toEqual([]);
    await messageBox(guest).fill("hello");
    await button(guest, "Send").click();
    await expectTexts(guest.getByRole("alert")).toEqual([expect.stringContaining("monthly cap")]);
    await submitDialog(page, "Remove Ada", "Remove");
    // An open dialog hides the page's buttons, so they would seem gone before the request is done.
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await button(page, "Edit Ada").waitFor({ state: "detached" });
    await button(guest, "Try again").click();
    await guest.waitForURL("**/sign-in");

    await link(page, "API keys").click();
    await submitDialog(page, "New key", "Create", { Name: "CI", Role: { label: "Viewer" } });
    await button(page, "Done").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    const robot = connect(tenant.url, await takeSecret(page, "API key"));
    expect(await robot.ok("GET", "/me")).toMatchObject({ role: "viewer" });
    await submitDialog(page, "Cap CI", "Save", { "Monthly cap": "2.5" });
    await page.getByText("0 of 2.5 credits this month").waitFor();
    expect(await page.content()).not.toContain(robot.key);
    await submitDialog(page, "Revoke CI", "Revoke");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await button(page, "Cap CI").waitFor({ state: "detached" });
    expect((await robot.request("GET", "/me")).status).toBe(401);
  });

  test("a shared chat is read by a teammate, who copies it to go on", async () => {
    const tenant = await newTenant();
    const owner = await openApp(tenant);
    await chat(owner, "plans");
    await owner.getByText("Not shared. Admins can read this chat in the audit log").waitFor();
    await submitDialog(owner, "Share", "Share");
    await owner.getByText("Everyone in the team can read this chat.").waitFor();
    await button(owner, "Shared").waitFor();

    const reader = await newMember(tenant);
    const page = await openApp(reader.browser);
    const sharedList = page.getByRole("navigation", { name: "Shared with the team" });
    await link(sharedList, "plans").click();
    await answers(page).getByText("echo: plans").waitFor();
    await button(page, "Copy to continue").waitFor();
    for (const control of [messageBox(page), button(page, "Regenerate"), button(page, "Shared")])
      expect(await control.count()).toBe(0);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Copy to continue").click();
    await button(page, "Regenerate").waitFor();
    await chat(page, "more");
    expect(threadIdOf(page)).not.toBe(threadIdOf(owner));
    expect(await answers(page).count()).toBe(2);

    await reader.browser.ok("PUT", "/me/credentials", { name: "Ada" });
    await reader.ok("PUT", `/threads/${threadIdOf(page)}/share`);
    const copyUrl = page.url();
    await tenant.ok("PATCH", `/members/${reader.userId}`, { role: "viewer" });
    await page.goto(owner.url());
    await page.getByText("Owner shared this chat for reading.").waitFor();
    expect(await button(page, "Copy to continue").count()).toBe(0);

    await submitDialog(owner, "Shared", "Stop sharing");
    await button(owner, "Share").waitFor();
    await page.goto(owner.url());
    await page.getByRole("heading", { name: "Chat not found" }).waitFor();

    await tenant.ok("DELETE", `/members/${reader.userId}`);
    await owner.goto(copyUrl);
    await owner.getByText("Ada (former member) shared this chat for reading.").waitFor();
    await submitDialog(owner, "Stop sharing", "Stop sharing");
    await messageBox(owner).waitFor();
    expect(await tenant.ok("POST", "/threads/count", { scope: "shared" })).toBe(0);
  });
});
