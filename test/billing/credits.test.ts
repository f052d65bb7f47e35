import { sumBy } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { toMicros } from "../../src/shared/credits.ts";
import { call, script } from "../support/scripted-model.ts";
import {
  ask,
  modelRequests,
  newMember,
  newTenant,
  operatorOf,
  resultsOf,
  textsOf,
} from "../support/tenant.ts";

// The shared server's model costs $0.40 a million input tokens, $0.10 if cached, and $1.20 for output.

const withCredits = (credits) => newTenant({ credits, sample_data: false });
const using = (prompt_tokens, completion_tokens, more) => ({
  text: "ok",
  usage: { prompt_tokens, completion_tokens, ...more },
});
const balanceOf = (tenant) => tenant.ok("GET", "/credits");
const grant = ({ id }, body, headers) =>
  operatorOf().request("POST", `/operator/tenants/${id}/credits`, body, headers);

async function expectBooksToBalance(tenant) {
  const microsOf = async (path, field) =>
    sumBy((await tenant.ok("GET", path)).items, (row) => toMicros(row[field]));
  const { balance, held } = await balanceOf(tenant);
  expect(held).toBe(0);
  expect(toMicros(balance)).toBe(
    (await microsOf("/credits/grants", "amount")) - (await microsOf("/usage", "credits")),
  );
}

/** An agent whose prompt two credits can pay for. */
const BRIEF = { assistant_id: "admin" };

describe("what a call costs", () => {
  test.each([
    ["1,000 in and 500 out", using(1000, 500), { credits: 2, cost_usd: 0.001, estimated: false }],
    ["a reported zero, which is no missing figure", using(0, 0), { credits: 0, estimated: false }],
    [
      "cached tokens, once",
      using(1000, 0, { prompt_tokens_details: { cached_tokens: 800 } }),
      { credits: 0.32 },
    ],
    ["reasoning that only the total shows", using(0, 100, { total_tokens: 500 }), { credits: 1.2 }],
  ])("%s", async (_name, step, expected) => {
    const tenant = await withCredits(100);
    const { runId } = await tenant.turn(script(step));
    expect(await tenant.usage(runId)).toMatchObject([{ ...expected, byok: false, loss_credits: 0 }]);
    expect(await balanceOf(tenant)).toEqual({ balance: 100 - expected.credits, held: 0 });
  });

  test.each([
    ["sends no usage", { text: "ok", usage: null }, "success"],
    ["is cut off", { text: "half", ending: "cut" }, "error"],
  ])("a reply that %s is estimated, charged and not asked for again", async (_name, step, outcome) => {
    const tenant = await withCredits(100);
    const question = script(step);
    const [row] = await tenant.usage((await tenant.turn(question)).runId);
    expect(row).toMatchObject({ outcome, estimated: true });
    expect(row.credits).toBeGreaterThan(0);
    expect(await modelRequests(question)).toHaveLength(1);
    await expectBooksToBalance(tenant);
  });

  test("a step that empties the balance stops the run, however soon the next step follows", async () => {
    const tenant = await withCredits(50);
    const question = script({ ...call("list_agents"), ...using(1_000_000, 1), text: undefined }, "unpaid");
    const { runId, thread } = await tenant.turn(question);
    expect((await tenant.ok("GET", `/threads/${thread}/runs/${runId}`)).error.error).toBe(
      "insufficient_credits",
    );
    expect(await modelRequests(question)).toHaveLength(1);
  });

  test("a refused call is free", async () => {
    const tenant = await withCredits(100);
    await tenant.turn(script({ status: 400 }));
    expect(await balanceOf(tenant)).toEqual({ balance: 100, held: 0 });
  });

  test("a sub-agent's calls are held for, and settled by the time a cancel returns", async () => {
    const tenant = await withCredits(100);
    const thread = await tenant.newThread();
    const task = script({ text: "thinking", ending: "hang" });
    const run = await tenant.sdk.runs.create(
      thread,
      "core",
      ask(script(call("ask_agent", { agent: "netops", task }))),
    );
    await expect.poll(() => modelRequests(task)).toHaveLength(1);
    expect((await balanceOf(tenant)).held).toBeGreaterThan(0);

    await tenant.sdk.runs.cancel(thread, run.run_id, true);
    expect(await tenant.usage(run.run_id)).toMatchObject([
      { agent_id: "core", outcome: "success" },
      { agent_id: "netops", outcome: "cancelled", estimated: true },
    ]);
    await expectBooksToBalance(tenant);
  });

  test("a message sent twice is paid for once, even when the first emptied the balance", async () => {
    const tenant = await withCredits(2);
    const [thread, question] = [await tenant.newThread(), script(using(1000, 500))];
    const send = () =>
      tenant.ok("POST", `/threads/${thread}/runs/wait`, ask(question, BRIEF), { "idempotency-key": "once" });
    expect(await send()).toEqual(await send());
    expect(await modelRequests(question)).toHaveLength(1);
    expect((await balanceOf(tenant)).balance).toBe(0);
  });
});

describe("a small balance", () => {
  test("cannot be overspent by 50 runs at once", async () => {
    const tenant = await withCredits(25);
    const question = script({ ...using(1000, 500), delayMs: 50 });
    const replies = await Promise.all(
      Array.from({ length: 50 }, () => tenant.request("POST", "/runs/wait", ask(question, BRIEF))),
    );
    const refusals = replies.map(({ body }) => body.error ?? body.__error__?.error).filter(Boolean);
    expect(new Set(refusals)).toEqual(new Set(["insufficient_credits"]));
    expect(await modelRequests(question)).toHaveLength(50 - refusals.length);
    expect(50 - refusals.length).toBeGreaterThanOrEqual(12);
    expect(50 - refusals.length).toBeLessThanOrEqual(14);
    expect((await balanceOf(tenant)).balance).toBeGreaterThanOrEqual(0);
    await expectBooksToBalance(tenant);
  });

  test("buys a short answer, and what the provider adds past the cap is the operator's loss", async () => {
    const tenant = await withCredits(1.5);
    const question = script(using(1000, 500));
    const values = await tenant.turn(question, BRIEF);
    expect(textsOf(values).at(-1)).toBe("ok");
    expect((await modelRequests(question))[0].body.max_tokens).toBeLessThan(1.5 / 0.0024);
    expect(await tenant.usage(values.runId)).toMatchObject([{ credits: 1.5, loss_credits: 0.5 }]);
  });

  test("stops a run part way, which goes on after a top-up; with nothing left only commands start", async () => {
    const tenant = await withCredits(2);
    const first = { ...call("list_tables"), usage: { prompt_tokens: 1000, completion_tokens: 500 } };
    const { thread, __error__ } = await tenant.turn(script(first, "done"), BRIEF);
    expect(__error__).toMatchObject({
      error: "insufficient_credits",
      message: expect.stringContaining("no credits left"),
    });

    const refused = await tenant.request("POST", "/runs", { ...ask("hello"), on_completion: "keep" });
    expect([refused.status, refused.body.error]).toEqual([402, "insufficient_credits"]);
    expect(await tenant.sdk.threads.count()).toBe(1);
    expect(resultsOf(await tenant.turn("/sql SELECT 1"))[0].rows).toEqual([[1]]);

    await grant(tenant, { amount: 10 });
    expect(textsOf(await tenant.turn("", { thread, input: null })).at(-1)).toBe("done");
  });
});

test("a grant counts once, a correction needs a reason, and neither takes the balance below zero", async () => {
  const tenant = await withCredits(0);
  const once = { "idempotency-key": "invoice-7" };
  for (const _ of [1, 2])
    expect((await grant(tenant, { amount: 10.000001 }, once)).body.balance).toBe(10.000001);
  const refused = [
    [{ amount: 11 }, once],
    [{ amount: -1 }],
    [{ amount: -11, reason: "refund" }],
    [{ amount: 0.0000001 }],
    [{ amount: 1e9 }],
  ];
  expect(await Promise.all(refused.map(async (args) => (await grant(tenant, ...args)).status))).toEqual([
    409, 422, 409, 422, 422,
  ]);
  expect((await grant(tenant, { amount: -4, reason: "refund" })).body.balance).toBe(6.000001);
  await expectBooksToBalance(tenant);
});

test.each(["member", "key"])("a monthly cap on a %s stops it and nobody else", async (kind) => {
  const tenant = await withCredits(100);
  const member = await newMember(tenant);
  const path = kind === "key" ? `/keys/${member.keyId}` : `/members/${member.userId}`;
  await tenant.ok("PATCH", path, { monthly_cap: 2 });
  await member.turn(script(using(1000, 500)), BRIEF);

  const refused = await member.request("POST", "/runs/wait", ask("more"));
  expect([refused.status, refused.body.error]).toEqual([402, "cap_reached"]);
  expect((await member.browser.request("POST", "/runs/wait", ask("more"))).status).toBe(
    kind === "key" ? 200 : 402,
  );
  expect(textsOf(await tenant.turn("hi")).at(-1)).toBe("echo: hi");
  expect(await tenant.ok("PATCH", path, { monthly_cap: null })).toMatchObject({ spent_this_month: 2 });
  expect((await member.request("POST", "/runs/wait", ask("more"))).status).toBe(200);
});

test("spend is summed by day, agent, model and member, and a member sees only their own", async () => {
  const tenant = await withCredits(100);
  const member = await newMember(tenant);
  await tenant.turn(script(using(1000, 500)));
  await member.turn(script(using(2000, 1000)), { agent: "netops" });

  const summary = await tenant.ok("GET", "/usage/summary");
  expect(summary.total).toEqual({
    calls: 2,
    input_tokens: 3000,
    output_tokens: 1500,
    cost_usd: 0.003,
    credits: 6,
  });
  expect(sumBy(summary.by_day, ({ credits }) => credits)).toBe(6);
  expect(summary.by_agent).toMatchObject([
    { key: "netops", credits: 4 },
    { key: "core", credits: 2 },
  ]);
  expect(summary.by_model).toMatchObject([{ key: "scripted", credits: 6 }]);
  expect(summary.by_member[0]).toMatchObject({ key: member.userId, credits: 4 });
  expect((await member.ok("GET", "/usage/summary")).total.credits).toBe(4);
  expect((await tenant.ok("GET", "/usage/summary?until=2020-01-01")).total.calls).toBe(0);

  const lines = (await member.ok("GET", "/usage/export")).trim().split("\r\n");
  expect(lines).toEqual([
    expect.stringMatching(/^timestamp,member,/),
    expect.stringMatching(`${member.email},.*,0.002,4,false$`),
  ]);
});

test("neither lowering a cap nor revoking a key in mid-run makes a call free or uncapped", async () => {
  const tenant = await withCredits(100);
  const admin = await newMember(tenant, "admin");
  const thread = await admin.newThread();
  await admin.startAndLeave(thread, script({ ...using(1000, 500), words: 30, delayMs: 50 }));
  const queued = await admin.sdk.runs.create(thread, "core", ask("one more"));
  await admin.ok("PATCH", `/members/${admin.userId}`, { monthly_cap: 0 });
  await admin.ok("DELETE", `/keys/${admin.keyId}`);
  expect(
    (await admin.browser.ok("GET", `/threads/${thread}/runs/${queued.run_id}/join`)).__error__.message,
  ).toContain("revoked");
  expect(await balanceOf(tenant)).toEqual({ balance: 98, held: 0 });
});
