import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { browserOf, connect, cookieOf, newTenant, shared } from "../support/tenant.ts";

const password = "correct horse battery";
const newEmail = () => `${randomUUID()}@example.com`;

async function followLink(tenant) {
  const { url } = await tenant.ok("POST", "/auth/links");
  return { url, response: await fetch(url, { redirect: "manual" }) };
}

const signIn = (email, secret, headers) =>
  connect(shared().url).request("POST", "/auth/sign-in", { email, password: secret }, headers);

test("a link signs its maker in once, and a preview does not use it up", async () => {
  const tenant = await newTenant({ sample_data: false });
  const { url } = await tenant.ok("POST", "/auth/links");
  await fetch(url, { method: "HEAD", redirect: "manual" });

  const first = await fetch(url, { redirect: "manual" });
  expect(first.headers.get("location")).toBe("/app/");
  expect(first.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
  expect(await browserOf(first).ok("GET", "/me")).toMatchObject({
    role: "owner",
    email: null,
    tenant: { id: tenant.id },
  });

  const second = await fetch(url, { redirect: "manual" });
  expect([second.headers.get("location"), second.headers.get("set-cookie")]).toEqual([
    "/app/sign-in?error=link",
    null,
  ]);
});

test("neither a link nor a session token works as an API key", async () => {
  const tenant = await newTenant({ sample_data: false });
  const link = new URL((await tenant.ok("POST", "/auth/links")).url).searchParams.get("token");
  const session = cookieOf((await followLink(tenant)).response).split("=")[1];
  for (const token of [link, session])
    expect((await connect(tenant.url, token).request("GET", "/me")).status).toBe(401);
});

test("the owner sets an email and password, signs in with them, and signs out", async () => {
  const tenant = await newTenant({ sample_data: false });
  const email = newEmail();
  const saved = await browserOf((await followLink(tenant)).response).ok("PUT", "/me/credentials", {
    email,
    password,
  });
  expect(saved.email).toBe(email);

  expect((await signIn(email, "not the password")).status).toBe(401);
  expect((await signIn(newEmail(), password)).status).toBe(401);
  const signedIn = await signIn(` ${email.toUpperCase()} `, password);
  expect(signedIn.body).toMatchObject({ user_id: saved.user_id, email, tenant: { id: tenant.id } });

  const browser = browserOf(signedIn);
  await browser.ok("POST", "/auth/sign-out");
  expect((await browser.request("GET", "/me")).status).toBe(401);
  const events = await tenant.audit({ order: "asc" });
  expect(events.map(({ event_type }) => event_type)).toEqual(
    expect.arrayContaining(["signed_in", "credentials_changed", "signed_out"]),
  );
  expect(JSON.stringify(events)).not.toContain(password);
});

test("changing a password needs the old one and ends every other session, which changing a name does not", async () => {
  const tenant = await newTenant({ sample_data: false });
  const email = newEmail();
  await tenant.ok("PUT", "/me/credentials", { email, password });
  const [here, elsewhere] = [
    browserOf(await signIn(email, password)),
    browserOf(await signIn(email, password)),
  ];

  for (const body of [{ name: "Pat" }, { name: "Sam", email, password, current_password: password }]) {
    await here.ok("PUT", "/me/credentials", body);
    expect((await elsewhere.ok("GET", "/me")).name).toBe(body.name);
  }
  expect((await tenant.request("PUT", "/me/credentials", { name: "By a key" })).status).toBe(403);
  expect((await here.request("PUT", "/me/credentials", { email: newEmail() })).status).toBe(403);

  const change = { email, password: "another long password" };
  expect((await here.request("PUT", "/me/credentials", change)).status).toBe(403);
  await here.ok("PUT", "/me/credentials", { ...change, current_password: password });
  expect((await here.request("GET", "/me")).status).toBe(200);
  expect((await elsewhere.request("GET", "/me")).status).toBe(401);
  expect((await signIn(email, change.password)).status).toBe(200);
});

test("another account's address and password, or a short password, is refused", async () => {
  const [first, second] = [await newTenant({ sample_data: false }), await newTenant({ sample_data: false })];
  const email = newEmail();
  await first.ok("PUT", "/me/credentials", { email, password });
  expect((await second.request("PUT", "/me/credentials", { email, password })).status).toBe(409);
  expect(
    (await second.request("PUT", "/me/credentials", { email: newEmail(), password: "short" })).status,
  ).toBe(422);
});

test.each([
  [{ "sec-fetch-site": "cross-site" }],
  [{ "sec-fetch-site": "same-site" }],
  [{ origin: "http://127.0.0.1:1" }],
  [{ origin: "null" }],
])("a page elsewhere cannot act with the cookie or sign someone in: %j", async (headers) => {
  const tenant = await newTenant({ sample_data: false });
  const browser = browserOf((await followLink(tenant)).response);
  expect((await browser.request("POST", "/threads", {}, headers)).status).toBe(403);
  expect((await signIn(newEmail(), password, headers)).status).toBe(403);
  expect(await browser.ok("POST", "/threads/count", {}, { origin: tenant.url })).toBe(0);
});
