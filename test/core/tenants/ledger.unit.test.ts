import { randomUUID } from "node:crypto";
import { sumBy } from "es-toolkit";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { NO_USAGE } from "../../../src/core/models/usage.ts";
import { balanceOf, grantCredits } from "../../../src/core/tenants/credits.ts";
import { acceptDelivery } from "../../../src/core/tenants/deliveries.ts";
import { changeMember } from "../../../src/core/tenants/members.ts";
import { permitCall } from "../../../src/core/tenants/model-calls.ts";
import { createTenant } from "../../../src/core/tenants/profile.ts";
import { quotasOf, spendQuota } from "../../../src/core/tenants/quotas.ts";
import { settlementOf } from "../../../src/core/tenants/records.ts";
import { toMicros } from "../../../src/shared/credits.ts";
import { tenantStore } from "../../support/tenant-store.ts";

const config = { provider: "custom", model: "m", price: [{ input: 0.4, output: 1.2, cached: 0.1 }] };

function newWorld(credits) {
  const store = tenantStore();
  const owner = store.perform(createTenant, { id: randomUUID(), name: "T", credits, privateNetwork: false });
  const threads = [0, 1, 2].map(() => ({
    address: { incarnation: randomUUID(), threadId: "" },
    runId: randomUUID(),
    attempt: 1,
    calls: [],
    outbox: [],
    seq: 0,
  }));
  return { ...store, owner, threads, permitted: [], lost: [] };
}

const queue = (thread, record) => thread.outbox.push({ seq: ++thread.seq, record });

function unlessRefused(codes, act) {
  try {
    return act();
  } catch (error) {
    expect(codes).toContain(error.code);
  }
}

/** What a thread and the operator can do, and what can happen to them. */
const STEPS = {
  hold(world, thread, { input }) {
    const call = { id: randomUUID(), origin: { ...world.owner, runId: thread.runId }, config, byok: false };
    const ifLost = settlementOf(call, { ...NO_USAGE, inputTokens: input }, "lost");
    const platform = { price: config.price, inputTokens: input, maxOutputTokens: 2000, ifLost };
    const request = { spender: world.owner, attempt: thread.attempt, platform, impatient: input % 2 === 0 };
    const permit = unlessRefused(["insufficient_credits", "cap_reached"], () =>
      world.perform(permitCall, request),
    );
    if (permit?.kind !== "held") return;
    thread.calls.push(call);
    world.permitted.push(call.id);
  },
  // The usage has nothing to do with the estimate, so it is often far past the hold.
  settle(_world, thread, { input, output }) {
    const call = thread.calls.shift();
    const usage = { ...NO_USAGE, inputTokens: input, cachedTokens: input >> 2, outputTokens: output };
    if (call) queue(thread, settlementOf(call, usage, "success"));
  },
  crash(world, thread) {
    world.lost.push(...thread.calls.splice(0).map(({ id }) => id));
    queue(thread, { kind: "attempts_over", runId: thread.runId, before: ++thread.attempt });
  },
  deliver(world, thread) {
    world.perform(acceptDelivery, thread.address, thread.outbox.splice(0));
  },
  deliverAndCrashBeforeTheReply(world, thread) {
    world.perform(acceptDelivery, thread.address, thread.outbox);
  },
  grant(world, _thread, { input, output }) {
    const grant = { amount: (output - 1000) / 1000 || 1, reason: "test" };
    unlessRefused(["conflict"], () => world.perform(grantCredits, `grant-${input % 8}`, grant));
  },
  cap(world, _thread, { output }) {
    world.perform(changeMember, world.owner, world.owner.userId, {
      monthly_cap: output % 2 ? null : output / 100,
    });
  },
};

const step = fc.record({
  name: fc.constantFrom("hold", "hold", "settle", ...Object.keys(STEPS)),
  thread: fc.nat(2),
  input: fc.nat(4000),
  output: fc.nat(4000),
});

const microsIn = (rows, field) => sumBy(rows, (row) => toMicros(row[field]));

test("holds, settles, grants and crashes in any order leave the books exact", () => {
  let charged = 0;
  fc.assert(
    fc.property(fc.nat(30), fc.array(step, { minLength: 10, maxLength: 40 }), (credits, steps) => {
      const world = newWorld(credits);
      const expectBalanced = () => {
        const { balance, held } = world.perform(balanceOf);
        expect(toMicros(balance)).toBe(
          microsIn(world.queued("grant"), "amount") - microsIn(world.queued("usage"), "credits"),
        );
        expect(held).toBeGreaterThanOrEqual(0);
        expect(balance).toBeGreaterThanOrEqual(held);
      };
      for (const { name, thread, ...sizes } of steps) {
        STEPS[name](world, world.threads[thread], sizes);
        expectBalanced();
      }
      for (const thread of world.threads) for (const name of ["crash", "deliver"]) STEPS[name](world, thread);
      expectBalanced();

      const usage = world.queued("usage");
      expect(world.perform(balanceOf).held).toBe(0);
      expect(usage.map(({ id }) => id).sort()).toEqual(world.permitted.sort());
      for (const row of usage) {
        expect(row.outcome).toBe(world.lost.includes(row.id) ? "lost" : "success");
        if (row.outcome === "lost") expect(row.credits).toBe(0);
        expect(toMicros(row.credits) + toMicros(row.loss_credits)).toBe(Math.round(row.cost_usd * 2e9));
      }
      charged += microsIn(usage, "credits");
    }),
    { seed: 4, numRuns: 120 },
  );
  expect(charged).toBeGreaterThan(0);
});

function atTime(time) {
  vi.setSystemTime(time);
  onTestFinished(() => vi.useRealTimers());
}

test("a hold whose thread never reports back expires, and a late report charges nothing", () => {
  atTime("2027-01-01T00:00:00Z");
  const world = newWorld(100);
  const [thread] = world.threads;
  STEPS.hold(world, thread, { input: 1000 });
  expect(world.perform(balanceOf)).toEqual({ balance: 100, held: 5.6 });

  atTime("2027-01-01T02:00:00Z");
  expect(world.perform(balanceOf)).toEqual({ balance: 100, held: 0 });
  for (const name of ["settle", "deliver"]) STEPS[name](world, thread, { input: 1000, output: 1000 });
  expect(world.queued("usage")).toMatchObject([{ outcome: "lost", credits: 0 }]);
});

test("a cap starts again each month, and a quota each day", () => {
  atTime("2027-01-31T23:59:00Z");
  const world = newWorld(100);
  const [thread] = world.threads;
  STEPS.cap(world, thread, { output: 100 });
  for (const name of ["hold", "settle", "deliver", "hold"])
    STEPS[name](world, thread, { input: 100, output: 1000 });
  world.perform(spendQuota, "web_searches");
  expect([world.permitted.length, world.perform(quotasOf)[0].used]).toEqual([1, 1]);

  atTime("2027-02-01T00:00:00Z");
  STEPS.hold(world, thread, { input: 100 });
  expect([world.permitted.length, world.perform(quotasOf)[0].used]).toEqual([2, 0]);
});
