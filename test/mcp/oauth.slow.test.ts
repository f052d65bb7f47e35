import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { toolNameOf } from "../../src/modules/mcp/server/names.ts";
import { newOwner } from "../cli/support.ts";
import {
  accessibilityFaults,
  button,
  describeInBrowser,
  newPage,
  signInByLink,
  submitDialog,
} from "../support/browser.ts";
import { addConnector } from "../support/connector.ts";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { answerFor, consent, OWN_CLIENT, signIn, startOAuthDesk } from "../support/mcp-oauth.ts";
import { answer, propose } from "../support/service.ts";
import { newMember, newTenant, resultsOf } from "../support/tenant.ts";

const FOUND = { text: "Ticket 7 is open, says [redacted]" };
const LAPSED = { reason: expect.stringContaining("The sign-in to the MCP server desk has lapsed") };

const find = async (tenant) =>
  resultsOf(await tenant.turn(`/tool ${toolNameOf("desk", "find.ticket")} {"id": 7}`))[0];
const markFind = (tenant) => tenant.ok("PATCH", "/mcp-servers/desk", { read_only: { "find.ticket": true } });
const stateOf = async (tenant) => (await tenant.ok("GET", "/mcp-servers")).items[0].oauth.state;

async function withDesk(oauth = {}) {
  const tenant = await newTenant({ sample_data: false, private_network: true });
  const started = await startOAuthDesk(tenant.url);
  await tenant.ok("POST", "/mcp-servers", { name: "desk", url: started.desk.url, oauth });
  return { tenant, ...started };
}

test("a state works once, and only for the admin and the team that started the sign-in", async () => {
  const [{ tenant, auth }, other] = [await withDesk(), await withDesk()];
  const finish = async (who, body) => (await who.request("POST", "/mcp-sign-ins", body)).body.message;
  const replaced = await answerFor(tenant);
  const given = await answerFor(tenant);
  for (const [who, body] of [
    [tenant, replaced],
    [await newMember(tenant, "admin"), given],
    [other.tenant, given],
  ])
    expect(await finish(who, body)).toContain("Start it again");
  expect(await stateOf(tenant)).toBe("needed");

  const both = await Promise.all([1, 2].map(() => tenant.request("POST", "/mcp-sign-ins", given)));
  expect(both.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await finish(tenant, { ...(await answerFor(tenant)), iss: other.auth.issuer })).toMatch(/issuer/i);
  expect(auth.grants).toEqual(["authorization_code 200"]);
  expect(await stateOf(tenant)).toBe("signed_in");
});

test("runs that start together refresh once, an outage keeps the sign-in, and a revoked one says that it lapsed", async () => {
  const { tenant, desk, auth } = await withDesk();
  auth.tokenSeconds = 4;
  await signIn(tenant);
  auth.tokenSeconds = 3600;
  await markFind(tenant);
  // The first refresh is made ahead of the expiry, or after a 401 if the machine is slow.
  await expect.poll(async () => (await find(tenant)).text && auth.grants.length).toBeGreaterThan(1);

  auth.grants.length = 0;
  await auth.revoke("access_token");
  expect(await Promise.all([1, 2, 3, 4].map(() => find(tenant)))).toMatchObject([FOUND, FOUND, FOUND, FOUND]);
  expect(auth.grants).toEqual(["refresh_token 200"]);

  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const close = async (id) => answer(tenant, await propose(tenant, `/tool mcp_desk_close {"id": ${id}}`));
  await auth.revoke("access_token");
  expect((await close(1)).status).toBe("success");
  auth.refusesCalls = true;
  expect((await close(2)).reason).toContain("the call was not made again");
  expect([await find(tenant), await stateOf(tenant)]).toMatchObject([LAPSED, "lapsed"]);
  auth.refusesCalls = false;
  expect([await find(tenant), await stateOf(tenant), desk.closed]).toMatchObject([FOUND, "signed_in", [1]]);

  auth.scopes = ["tickets", "admin"];
  expect((await find(tenant)).reason).toContain('it needs the scope "tickets admin"');
  auth.scopes = ["tickets"];

  await auth.revoke("access_token");
  auth.breaksTokens = true;
  expect((await find(tenant)).reason).toContain("Refreshing the sign-in to desk failed");
  auth.breaksTokens = false;
  expect(await find(tenant)).toMatchObject(FOUND);

  await auth.revoke("access_token");
  await auth.revoke("refresh_token");
  expect([await find(tenant), await stateOf(tenant)]).toMatchObject([LAPSED, "lapsed"]);
  await signIn(tenant);
  expect(await find(tenant)).toMatchObject(FOUND);
});

test("a given client's secret and its tokens are shown nowhere, and stay behind in a move", async () => {
  const { tenant, auth } = await withDesk(OWN_CLIENT);
  await signIn(tenant);
  await markFind(tenant);
  const pending = await answerFor(tenant);

  const zip = await fetch(`${tenant.url}/tenant/export`, { headers: { "x-api-key": tenant.key } });
  const exported = Object.values(unzipSync(await zip.bytes())).map((file) => Buffer.from(file).toString());
  const shown = JSON.stringify([exported, await tenant.ok("GET", "/mcp-servers"), await tenant.audit({})]);
  const [{ access_token, refresh_token }] = auth.issued;
  expect(shown).toContain(auth.issuer);
  for (const secret of [access_token, refresh_token, OWN_CLIENT.client_secret, pending.state, "v1."])
    expect(shown).not.toContain(secret);

  await auth.revoke("access_token");
  expect(await find(tenant)).toMatchObject(FOUND);

  const { desk } = await startOAuthDesk(tenant.url);
  expect(await tenant.ok("PATCH", "/mcp-servers/desk", { url: desk.url })).toMatchObject({
    has_token: false,
    oauth: { state: "needed", has_client_secret: false },
    tools: [],
  });
  expect((await tenant.request("POST", "/mcp-sign-ins", pending)).status).toBe(409);
});

test("a change keeps the OAuth settings that it does not give", async () => {
  const { tenant, run } = await newOwner({ sample_data: false, private_network: true });
  const { desk } = await startOAuthDesk(tenant.url);
  const { client_id, client_secret } = OWN_CLIENT;
  await tenant.ok("POST", "/mcp-servers", {
    name: "desk",
    url: desk.url,
    oauth: { client_id, client_secret: "stale" },
  });
  const change = async (args, input) => {
    expect(await run(["mcp", "change", "desk", ...args], { input })).toMatchObject({ code: 0 });
    return (await tenant.ok("GET", "/mcp-servers")).items[0].oauth;
  };
  const kept = { client_id, has_client_secret: true, scope: "tickets" };
  expect(await change(["--scope", "tickets"])).toMatchObject(kept);
  expect(await change(["--client-secret-stdin"], client_secret)).toMatchObject(kept);
  expect(await change(["--scope", "none"])).toMatchObject({ ...kept, scope: null });
  await signIn(tenant);
  expect(await stateOf(tenant)).toBe("signed_in");
  expect(await change(["--client-id", "none"])).toMatchObject({ client_id: null, has_client_secret: false });
  const alone = await tenant.request("PATCH", "/mcp-servers/desk", { oauth: { client_secret } });
  expect(alone.body.message).toContain("needs its client id");
});

test("the CLI signs in through a connector, which must allow the authorization server too", async () => {
  const { tenant, run } = await newOwner({ sample_data: false });
  const { desk, auth } = await startOAuthDesk(tenant.url);
  const allowDesk = ["--allow", new URL(desk.url).origin];
  await addConnector(tenant, "narrow", allowDesk);
  await addConnector(tenant, "office", [...allowDesk, "--allow", auth.issuer]);
  const add = (...via) => run(["mcp", "add", "desk", desk.url, "--oauth", ...via]);
  expect((await add()).stderr).toContain("Reach it via a connector");
  expect((await add("--via", "narrow")).stderr).toContain(`does not allow ${auth.issuer}`);
  expect((await add("--via", "office")).stdout).toContain("signalbox mcp sign-in desk");

  const [url] = /^http\S+/m.exec((await run(["mcp", "sign-in", "desk"])).stdout);
  expect((await run(["mcp", "sign-in", "desk", "--finish", await consent(url)])).stdout).toContain(
    "find.ticket",
  );
  await markFind(tenant);
  await auth.revoke("access_token");
  expect(await find(tenant)).toMatchObject(FOUND);
});

test("through a connector, streams that stay open or end early do not hang, and another connector is a new address", async () => {
  const tenant = await newTenant({ sample_data: false });
  const desk = await startTicketDesk({ isOld: true });
  desk.holdsStreams = true;
  for (const name of ["office", "lab"]) await addConnector(tenant, name, ["--allow", desk.url]);
  await tenant.ok("POST", "/mcp-servers", { name: "desk", url: desk.url, via: "office", token: MCP_TOKEN });
  await markFind(tenant);
  expect(await find(tenant)).toMatchObject(FOUND);
  expect(desk.methods).not.toContain("GET");
  desk.endsEarlyWith = ": working\n\n";
  expect((await find(tenant)).reason).toContain("its reply ended with no answer");
  desk.endsEarlyWith = "id: 1\nretry: 10\ndata: \n\n";
  expect(await find(tenant)).toMatchObject(FOUND);

  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const stale = await propose(tenant, '/tool mcp_desk_close {"id": 1}');
  expect((await tenant.request("PATCH", "/mcp-servers/desk", { via: "lab" })).body.message).toContain(
    "refused access",
  );
  const moved = await tenant.ok("PATCH", "/mcp-servers/desk", { via: "lab", token: MCP_TOKEN });
  expect(moved).toMatchObject({ via: "lab", tools: [{ read_only: false }, { read_only: false }] });
  expect((await answer(tenant, stale)).reason).toContain("Nothing was sent");
});

describeInBrowser("MCP servers", () => {
  test("an admin adds a server, signs in to it, and sees when the sign-in has lapsed", async () => {
    const tenant = await newTenant({ sample_data: false, private_network: true });
    const { desk, auth } = await startOAuthDesk(tenant.url);
    const page = await newPage(tenant.url, { visits: [auth.issuer] });
    await signInByLink(page, tenant);
    await page.goto("/app/settings/mcp");
    await submitDialog(page, "Add a server", "Register", {
      Name: "desk",
      Address: desk.url,
      Authentication: { label: "Sign in with OAuth" },
    });
    await button(page, "Sign in").click();
    await page.getByText("[ Cancel ]").click();
    await page.getByText("End-User aborted interaction").waitFor();
    await button(page, "Back to MCP servers").click();

    await button(page, "Sign in").click();
    await page.locator("[name=login]").fill("pat");
    await page.locator("[name=password]").fill("any");
    await button(page, "Sign-in").click();
    await button(page, "Continue").click();
    await page.getByText("Signed in", { exact: true }).waitFor();
    await page.getByRole("checkbox", { name: "find.ticket" }).click();
    await expect.poll(() => find(tenant)).toMatchObject(FOUND);
    await submitDialog(page, "Edit desk", "Save", { Description: "Tickets" });
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await stateOf(tenant)).toBe("signed_in");

    await auth.revoke("access_token");
    await auth.revoke("refresh_token");
    await find(tenant);
    await page.reload();
    await page.getByText("Sign-in lapsed").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
