import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { script } from "../support/scripted-model.ts";
import {
  ask,
  newMember,
  newTenant,
  operatorOf,
  PASSWORD,
  resultsOf,
  stranger,
  tokenOf,
} from "../support/tenant.ts";

const operator = () => operatorOf();
const change = ({ id }, changes) => operator().ok("PATCH", `/operator/tenants/${id}`, changes);
const TWO_CREDITS = { text: "ok", usage: { prompt_tokens: 1000, completion_tokens: 500 } };

async function statementOf({ id }, period = {}) {
  const { items } = await operator().ok("GET", `/operator/statement?${new URLSearchParams(period)}`);
  return items.find(({ tenant_id }) => tenant_id === id);
}

test("a suspended tenant can do nothing but look at itself and take its data, until it is restored", async () => {
  const tenant = await newTenant({ sample_data: false });
  const thread = await tenant.newThread();
  const running = tenant.turn(script({ calls: [["list_agents", {}]], delayMs: 700 }, "never"), { thread });
  await expect.poll(async () => (await tenant.ok("GET", "/credits")).held).toBeGreaterThan(0);
  await change(tenant, { suspended: true });
  expect((await running).__error__.error).toBe("tenant_suspended");

  expect((await tenant.request("GET", "/agents")).body.error).toBe("tenant_suspended");
  expect((await tenant.ok("GET", "/me")).tenant.suspended).toBe(true);
  expect((await tenant.request("GET", "/tenant/export")).status).toBe(200);
  await change(tenant, { suspended: false });
  expect((await tenant.request("GET", "/agents")).status).toBe(200);
});

test("runs at once, runs a minute and daily quotas are refused with 429 and Retry-After", async () => {
  const tenant = await newTenant({ sample_data: false });
  const refusal = ({ status, headers, body }) => [
    status,
    Number(headers.get("retry-after")) >= 1,
    body.message,
  ];
  await change(tenant, { limits: { concurrent_runs: 2, sql_queries: 1 } });

  const starts = await Promise.all(
    [1, 2, 3, 4].map(() => tenant.request("POST", "/runs", ask(script({ ending: "hang" })))),
  );
  expect(starts.map(({ status }) => status).sort()).toEqual([200, 200, 429, 429]);
  expect(refusal(starts.find(({ status }) => status === 429))).toEqual([
    429,
    true,
    "The team is at its limit of 2 runs at once.",
  ]);
  for (const { body } of starts.filter(({ status }) => status === 200))
    await tenant.sdk.runs.cancel(body.thread_id, body.run_id, true);

  expect(resultsOf(await tenant.turn("/sql SELECT 1"))[0].status).toBe("success");
  expect(resultsOf(await tenant.turn("/sql SELECT 1"))[0].reason).toContain("daily quota of 1");
  expect(refusal(await tenant.request("POST", "/sql", { sql: "SELECT 1" }))).toEqual([
    429,
    true,
    expect.stringContaining("quota"),
  ]);
  expect((await tenant.ok("GET", "/quotas")).items).toContainEqual({
    name: "sql_queries",
    used: 1,
    limit: 1,
  });

  // Five runs span two minutes at most, so one of them is past the limit.
  expect(
    (await change(tenant, { limits: { runs_per_minute: 2, concurrent_runs: 10 } })).limits.sql_queries,
  ).toBe(1);
  const more = await Promise.all([1, 2, 3, 4, 5].map(() => tenant.request("POST", "/runs", ask("hi"))));
  expect(more.map(refusal)).toContainEqual([429, true, "The team is at its limit of 2 runs a minute."]);
});

test("a reset link works once, and signs every browser out", async () => {
  const { email, browser } = await newMember(await newTenant({ sample_data: false }));
  const reset = {
    token: tokenOf(await operator().ok("POST", "/operator/password-resets", { email })),
    password: "a brand new password",
  };
  await stranger().ok("POST", "/auth/reset-password", reset);
  expect((await stranger().request("POST", "/auth/reset-password", reset)).status).toBe(404);
  expect((await browser.request("GET", "/me")).status).toBe(401);
  const signIn = async (password) =>
    (await stranger().request("POST", "/auth/sign-in", { email, password })).status;
  expect([await signIn(PASSWORD), await signIn(reset.password)]).toEqual([401, 200]);
});

test("an export has every member's threads, the records and the tables", async () => {
  const tenant = await newTenant();
  const { thread } = await (await newMember(tenant)).turn("a private question");
  for (let key = 0; key < 205; key++) await tenant.sdk.store.putItem(["notes"], String(key), { key });

  const zip = await fetch(`${tenant.url}/tenant/export`, { headers: { "x-api-key": tenant.key } });
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  const linesOf = (name) =>
    strFromU8(files[name])
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  expect(JSON.parse(strFromU8(files["tenant.json"])).members).toHaveLength(2);
  expect(linesOf(`threads/${thread}.jsonl`).flatMap(({ message }) => message?.content ?? [])).toEqual([
    "a private question",
    "echo: a private question",
  ]);
  expect(new Set(linesOf("records/store_items.jsonl").map(({ key }) => key)).size).toBe(205);
  expect(linesOf("records/audit_events.jsonl").at(-1).event_type).toBe("tenant_exported");
  const [{ name, version }] = linesOf("records/data_schemas.jsonl");
  expect(strFromU8(files[`files/data/${name}/${version}.sqlite`].slice(0, 15))).toBe("SQLite format 3");
});

test("a statement adds up for any period, as CSV too, and outlives the tenant", async () => {
  const name = "=SUM(1,2) 团队";
  const tenant = await newTenant({ name, credits: 10 });
  const member = await newMember(tenant);
  await tenant.turn(script(TWO_CREDITS));
  const [{ timestamp }] = (await tenant.ok("GET", "/usage")).items;
  const since = new Date(Date.parse(timestamp) + 1).toISOString();
  await operator().ok("POST", `/operator/tenants/${tenant.id}/credits`, { amount: 0.1 });
  await member.turn(script(TWO_CREDITS));

  expect(await statementOf(tenant, { until: since })).toMatchObject({
    opening_balance: 0,
    grants: 10,
    spend: 2,
    closing_balance: 8,
  });
  const line = {
    name,
    opening_balance: 8,
    grants: 0.1,
    spend: 2,
    closing_balance: 6.1,
    provider_cost_usd: 0.001,
  };
  expect(await statementOf(tenant, { since })).toMatchObject({ ...line, deleted: false });

  expect((await tenant.request("DELETE", "/tenant", { name: "another" })).status).toBe(422);
  await tenant.ok("DELETE", "/tenant", { name });
  for (const who of [tenant, member, member.browser])
    expect((await who.request("GET", "/me")).status).toBe(401);
  expect(
    (await stranger().request("POST", "/auth/sign-in", { email: member.email, password: PASSWORD })).status,
  ).toBe(401);
  expect((await operator().request("POST", "/operator/tenants", { id: tenant.id, name })).status).toBe(409);

  expect(await statementOf(tenant, { since })).toMatchObject({ ...line, deleted: true });
  expect(await operator().ok("GET", `/operator/statement/export?since=${since}`)).toContain(
    `${tenant.id},"'${name}",true,8,0.1,2,6.1,0.001,0\r\n`,
  );
});

test("naming a tenant's id gets the operator no key to it", async () => {
  const { id } = await newTenant({ sample_data: false });
  expect((await operator().request("POST", "/operator/tenants", { id, name: "Mine" })).status).toBe(409);
});
