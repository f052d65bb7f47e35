import { countBy } from "es-toolkit";
import { expect, test } from "vitest";
import { findPostgres } from "../support/postgres.ts";
import { LONG, SEED } from "../support/seed.ts";
import { dice } from "./dice.ts";
import { FAULTS } from "./faults.ts";
import {
  damageDone,
  expectAuditWhole,
  expectCreditsToAddUp,
  expectEveryMessageOnce,
  expectEveryRunNotified,
  expectNoBusyThread,
  expectNoWriteTwice,
  readBack,
} from "./invariants.ts";
import { startUsers } from "./users.ts";
import { startWorld } from "./world.ts";

const initdb = findPostgres();
const chance = dice("faults");

/** Each kind once and, in the long form, a hundred more at random. */
const kinds = Object.keys(FAULTS);
const plan = [...kinds, ...Array.from({ length: LONG ? 100 : 0 }, () => chance.pick(kinds))];

test.runIf(initdb && process.platform === "linux")(
  `nothing is lost, doubled or left behind by ${plan.length} faults, with seed ${SEED}`,
  { timeout: plan.length * 40_000 },
  async ({ onTestFinished }) => {
    const world = await startWorld(initdb);
    const abandon = new AbortController();
    onTestFinished(() => abandon.abort());
    const users = startUsers(world.tenants, abandon.signal);
    for (const kind of plan) {
      await Promise.race([FAULTS[kind](world, users, chance), users.talking]);
    }
    await users.finish();

    await expectNoBusyThread(world);
    const conversations = await readBack(users.conversations);
    expectEveryMessageOnce(conversations);
    expectNoWriteTwice(world, conversations);
    await expectEveryRunNotified(world, conversations);
    await expectAuditWhole(world, conversations);
    await expectCreditsToAddUp(world, conversations);
    expect(world.logged("unexpected_error")).toEqual([]);

    const damage = await damageDone(world, conversations);
    for (const [mark, count] of Object.entries(damage)) expect(count, mark).toBeGreaterThan(0);
    if (!LONG) return;
    const messages = users.acknowledged();
    console.log({ faults: countBy(plan, String), conversations: conversations.length, messages, ...damage });
  },
);
