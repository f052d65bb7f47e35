import { expect, test } from "vitest";
import {
  ask,
  browserOf,
  connect,
  newEmail,
  newMember,
  newTenant,
  operatorOf,
  PASSWORD,
  resultsOf,
  stranger,
  textsOf,
  tokenOf,
} from "../support/tenant.ts";

const emptyTenant = () => newTenant({ sample_data: false });
const statusOf = async (who, ...request) => (await who.request(...request)).status;
const invite = async (tenant, fields = {}) => tokenOf(await tenant.ok("POST", "/invitations", fields));
const join = (token, email = newEmail(), password = PASSWORD) =>
  stranger().request("POST", "/auth/join", { token, email, password });

test("signing up makes a tenant with no credits and, if asked, the sample lab", async () => {
  const account = { email: newEmail(), password: PASSWORD, tenant_name: "网络组", sample_data: true };
  const signedUp = await stranger().request("POST", "/auth/sign-up", account);
  expect(signedUp.body).toMatchObject({ role: "owner", email: account.email, tenant: { name: "网络组" } });
  const browser = browserOf(signedUp);
  expect(await browser.ok("GET", "/credits")).toEqual({ balance: 0, held: 0 });
  expect(await browser.tableNames()).toContain("netops.devices");
  expect(await statusOf(stranger(), "POST", "/auth/sign-up", account)).toBe(409);
});

test("an invitation works once, for the address it names, until it is withdrawn or its sender is demoted", async () => {
  const tenant = await emptyTenant();
  const email = newEmail();
  const token = await invite(tenant, { role: "admin", email });
  expect(await stranger().ok("POST", "/auth/invitation", { token })).toEqual({
    role: "admin",
    for_one_address: true,
    tenant_name: "Test",
  });
  const guessed = await join(token);
  const outsider = await newMember(await emptyTenant());
  for (const { status, body } of [guessed, await outsider.browser.request("POST", "/me/tenants", { token })])
    expect([status, body.message.includes("@")]).toEqual([403, false]);
  const joined = await join(token, email);
  expect(joined.body).toMatchObject({ role: "admin", tenant: { id: tenant.id } });
  expect((await join(token, email)).status).toBe(404);

  const withdrawn = await tenant.ok("POST", "/invitations");
  await tenant.ok("DELETE", `/invitations/${withdrawn.id}`);
  expect((await join(tokenOf(withdrawn))).status).toBe(404);

  const admin = browserOf(joined);
  expect(await statusOf(admin, "POST", "/invitations", { role: "owner" })).toBe(403);
  const stale = await invite(admin, { role: "admin" });
  await tenant.ok("PATCH", `/members/${joined.body.user_id}`, { role: "member" });
  expect((await join(stale)).status).toBe(404);
});

test("an invitation's address cannot be found by trying many", async () => {
  const token = await invite(await emptyTenant(), { email: newEmail() });
  const guesses = await Promise.all(Array.from({ length: 11 }, () => join(token)));
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(403), 429]);
});

test("whoever types a colleague's address blocks nothing, gains nothing, and is marked", async () => {
  const tenant = await emptyTenant();
  const email = newEmail();
  const viewer = await newMember(tenant, "viewer");
  await viewer.browser.ok("PUT", "/me/credentials", { email, current_password: PASSWORD });
  const password = "the colleague's own";
  const colleague = (await join(await invite(tenant, { role: "admin", email }), email, password)).body;
  expect((await tenant.ok("GET", "/members")).items.slice(1)).toMatchObject([
    { user_id: viewer.userId, email, email_verified: false, role: "viewer" },
    { user_id: colleague.user_id, email, email_verified: false, role: "admin" },
  ]);
  const whoHas = async (password) =>
    (await stranger().ok("POST", "/auth/sign-in", { email, password })).user_id;
  expect([await whoHas(PASSWORD), await whoHas(password)]).toEqual([viewer.userId, colleague.user_id]);
  expect(await statusOf(viewer, "PUT", "/me/credentials", { password, current_password: PASSWORD })).toBe(
    409,
  );

  const unclear = await operatorOf().request("POST", "/operator/password-resets", { email });
  expect([unclear.status, unclear.body.message]).toEqual([409, expect.stringContaining(colleague.user_id)]);
  const token = tokenOf(
    await operatorOf().ok("POST", "/operator/password-resets", { email, user_id: colleague.user_id }),
  );
  expect(await statusOf(stranger(), "POST", "/auth/reset-password", { token, password: PASSWORD })).toBe(409);
  await stranger().ok("POST", "/auth/reset-password", { token, password: "a third password" });
  expect(await whoHas("a third password")).toBe(colleague.user_id);
});

test("an invitation raises a member's role, and never lowers it", async () => {
  const tenant = await emptyTenant();
  const { email } = await newMember(tenant, "viewer");
  const [higher, lower] = [await invite(tenant, { role: "admin" }), await invite(tenant, { role: "member" })];
  for (const token of [higher, lower]) expect((await join(token, email)).body.role).toBe("admin");
  expect((await tenant.ok("GET", "/invitations")).items).toMatchObject([{ role: "member" }]);
  expect(await tenant.audit({ event_type: "member_changed" })).toMatchObject([
    { payload: { role: "admin" } },
  ]);
});

test("a page that names another team or user is refused, and a key is not asked", async () => {
  const [tenant, other] = [await emptyTenant(), await emptyTenant()];
  const admin = await newMember(tenant, "admin");
  const rename = (who, scope) =>
    statusOf(who, "PATCH", "/settings", { name: scope }, { "x-page-scope": scope });
  const [own, stale] = [tenant, other].map(({ id }) => `${id}:${admin.userId}`);
  for (const scope of [stale, `${tenant.id}:${other.id}`])
    expect(await rename(admin.browser, scope)).toBe(412);
  expect(await statusOf(admin.browser, "GET", `/usage/export?page_scope=${stale}`)).toBe(412);
  expect((await tenant.ok("GET", "/settings")).name).toBe("Test");
  expect([await rename(admin.browser, own), await rename(admin, stale)]).toEqual([200, 200]);
});

test("a person belongs to several tenants and switches between them, but a key opens only its own", async () => {
  const [first, second, third] = [await emptyTenant(), await emptyTenant(), await emptyTenant()];
  const person = await newMember(first);
  const token = await invite(second, { role: "viewer" });
  const mistyped = { token, email: person.email, password: "not their password", has_account: true };
  expect(await statusOf(stranger(), "POST", "/auth/join", mistyped)).toBe(401);
  const there = browserOf(await person.browser.request("POST", "/me/tenants", { token }));
  expect((await there.ok("GET", "/me/tenants")).items).toMatchObject([
    { id: second.id, role: "viewer" },
    { id: first.id, role: "member" },
  ]);
  expect(await statusOf(there, "PUT", "/me/tenant", { tenant_id: third.id })).toBe(404);
  const back = browserOf(await there.request("PUT", "/me/tenant", { tenant_id: first.id }));
  expect((await back.ok("GET", "/me")).tenant.id).toBe(first.id);

  const byLink = browserOf(await fetch((await person.ok("POST", "/auth/links")).url, { redirect: "manual" }));
  for (const lesser of [person, byLink]) {
    expect(await statusOf(lesser, "PUT", "/me/tenant", { tenant_id: second.id })).toBe(403);
    expect((await lesser.ok("GET", "/me/tenants")).items).toHaveLength(1);
  }
});

test("a change of role or a removal holds from the next request, and a tenant keeps an owner", async () => {
  const tenant = await emptyTenant();
  const { user_id } = await tenant.ok("GET", "/me");
  const admin = await newMember(tenant, "admin");
  expect(await statusOf(admin, "PATCH", `/members/${admin.userId}`, { role: "owner" })).toBe(403);
  expect(await statusOf(admin, "DELETE", `/members/${user_id}`)).toBe(403);
  expect(await statusOf(tenant, "PATCH", `/members/${user_id}`, { role: "admin" })).toBe(409);
  expect(await statusOf(tenant, "DELETE", `/members/${user_id}`)).toBe(409);

  await tenant.ok("PATCH", `/members/${admin.userId}`, { role: "viewer" });
  for (const who of [admin, admin.browser]) expect(await statusOf(who, "POST", "/threads")).toBe(403);
  await tenant.ok("DELETE", `/members/${admin.userId}`);
  for (const who of [admin, admin.browser]) expect(await statusOf(who, "GET", "/me")).toBe(401);
  expect((await tenant.audit({ order: "asc" })).map(({ event_type }) => event_type)).toEqual(
    expect.arrayContaining([
      "member_invited",
      "member_joined",
      "key_created",
      "member_changed",
      "member_removed",
    ]),
  );
});

test("a key is shown once, stays within its role, expires, and stops when revoked", async () => {
  const tenant = await emptyTenant();
  const member = await newMember(tenant);
  expect(await statusOf(member, "POST", "/keys", { name: "up", role: "admin" })).toBe(403);
  expect(await statusOf(member, "POST", "/keys", { name: "old", expires_at: "2020-01-01T00:00:00Z" })).toBe(
    422,
  );
  expect((await member.ok("GET", "/keys")).items).toHaveLength(1);
  expect(JSON.stringify(await tenant.ok("GET", "/keys"))).not.toContain("sbx_");

  const keyWith = async (fields) =>
    connect(tenant.url, (await tenant.ok("POST", "/keys", { name: "k", ...fields })).api_key);
  const inMs = (ms) => new Date(Date.now() + ms).toISOString();
  for (const restricted of [
    await keyWith({ role: "admin" }),
    await keyWith({ expires_at: inMs(3_600_000) }),
  ]) {
    for (const path of ["/auth/links", "/invitations"])
      expect(await statusOf(restricted, "POST", path)).toBe(403);
    expect(await statusOf(restricted, "POST", "/keys", { name: "more" })).toBe(403);
  }
  const brief = await keyWith({ expires_at: inMs(3000) });
  await expect.poll(() => statusOf(brief, "GET", "/me")).toBe(401);

  await tenant.ok("DELETE", `/keys/${member.keyId}`);
  expect(await statusOf(member, "GET", "/me")).toBe(401);
});

test("sharing a thread shares its handles, audit events and costs, for reading only, until it ends", async () => {
  const tenant = await emptyTenant();
  const [author, reader] = [await newMember(tenant), await newMember(tenant)];
  const { thread, runId, ...values } = await author.turn("/sql SELECT 42");
  await author.turn("hello", { thread });
  const seen = async () => [
    await statusOf(reader, "GET", `/threads/${thread}/state`),
    await statusOf(reader, "GET", `/results/${resultsOf(values)[0].result_id}`),
    (await reader.audit({ run_id: runId })).length > 0,
    (await reader.ok("GET", `/usage?thread_id=${thread}`)).items.length,
    await reader.ok("POST", "/threads/count", { scope: "shared" }),
  ];
  expect(await seen()).toEqual([404, 404, false, 0, 0]);
  expect(await statusOf(tenant, "GET", `/threads/${thread}`)).toBe(404);
  expect(await tenant.audit({ run_id: runId })).not.toEqual([]);

  await author.ok("PUT", `/threads/${thread}/share`);
  expect(await seen()).toEqual([200, 200, true, 1, 1]);
  expect(await statusOf(reader, "POST", `/threads/${thread}/runs`, ask("mine now"))).toBe(403);
  expect(await statusOf(reader, "GET", `/threads/${thread}/runs/${runId}/join?cancel_on_disconnect=1`)).toBe(
    403,
  );
  const copy = await reader.ok("POST", `/threads/${thread}/copy`);
  expect([copy.shared, textsOf(copy.values).at(-1)]).toEqual([false, "echo: hello"]);

  await author.ok("DELETE", `/threads/${thread}/share`);
  // The copy keeps the handle open, and nothing else.
  expect(await seen()).toEqual([404, 200, false, 0, 0]);
  await reader.ok("DELETE", `/threads/${copy.thread_id}`);
  expect(await seen()).toEqual([404, 404, false, 0, 0]);

  await author.ok("DELETE", `/threads/${thread}`);
  await reader.newThread({ threadId: thread });
  await reader.ok("PUT", `/threads/${thread}/share`);
  expect(await seen()).toEqual([200, 404, false, 0, 0]);
});

test("a removed member keeps their name, and only an admin can unshare their thread", async () => {
  const tenant = await emptyTenant();
  const [author, reader] = [await newMember(tenant), await newMember(tenant)];
  const share = `/threads/${await author.newThread()}/share`;
  await author.browser.ok("PUT", "/me/credentials", { name: "Ada" });
  await author.ok("PUT", share);
  await tenant.ok("DELETE", `/members/${author.userId}`);
  const former = async () => (await reader.ok("GET", "/members/former")).items;
  expect(await former()).toMatchObject([{ user_id: author.userId, name: "Ada", email: author.email }]);

  expect(await statusOf(reader, "DELETE", share)).toBe(403);
  await tenant.ok("DELETE", share);
  expect(await reader.ok("POST", "/threads/count", { scope: "shared" })).toBe(0);
  for (const method of ["PUT", "DELETE"]) expect(await statusOf(tenant, method, share)).toBe(404);
  await join(await invite(tenant), author.email);
  expect(await former()).toEqual([]);
});

test("cors_origins narrows the sites that may use a key", async () => {
  const tenant = await emptyTenant();
  const from = (origin) => statusOf(tenant, "GET", "/me", undefined, { origin });
  expect(await from("https://b.example")).toBe(200);
  expect(await tenant.ok("PATCH", "/settings", { cors_origins: ["https://A.example/"] })).toMatchObject({
    cors_origins: ["https://a.example"],
  });
  expect([await from("https://a.example"), await from("https://b.example"), await from(tenant.url)]).toEqual([
    200, 403, 200,
  ]);
  expect(await statusOf(tenant, "PATCH", "/settings", { enable_api_writes: true })).toBe(422);
});

test("wrong passwords are limited for an account, from any address, and are audited", async () => {
  const tenant = await emptyTenant();
  const { email } = await newMember(tenant);
  const attempt = (password) => stranger().request("POST", "/auth/sign-in", { email, password });
  expect((await attempt(PASSWORD)).status).toBe(200);
  const guesses = await Promise.all(Array.from({ length: 13 }, () => attempt("a guess")));
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429, 429]);
  const locked = await attempt(PASSWORD);
  expect([locked.status, Number(locked.headers.get("retry-after")) > 60]).toEqual([429, true]);
  expect(await tenant.audit({ event_type: "sign_in_failed" })).toHaveLength(10);
});

test("revoking a key ends the links and sessions that it made", async () => {
  const member = await newMember(await emptyTenant());
  const follow = async (maker) => {
    const { url } = await maker.ok("POST", "/auth/links");
    return () => fetch(url, { redirect: "manual" });
  };
  const session = browserOf(await (await follow(member))());
  const unused = await follow(session);
  await member.browser.ok("DELETE", `/keys/${member.keyId}`);
  expect([await statusOf(session, "GET", "/me"), (await unused()).headers.has("set-cookie")]).toEqual([
    401,
    false,
  ]);
});
