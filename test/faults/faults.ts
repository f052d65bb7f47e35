// Each fault waits for work to be in its way, strikes, and resolves once what it broke is back.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { MISBEHAVIOURS } from "./provider.ts";
import { CODE, SQL, write } from "./users.ts";

const PATIENTLY = { timeout: 90_000 };

/** Resolves when a model call has begun, and so holds credits. It is never answered. */
const holdModelCall = ({ provider }) => provider.spoilNext(() => {});

/** Resolves when five messages have been taken whose records cannot reach Postgres. */
async function stopPostgres({ postgres, logged }, users) {
  postgres.stop();
  const before = users.acknowledged();
  await expect.poll(users.acknowledged, PATIENTLY).toBeGreaterThanOrEqual(before + 5);
  await expect.poll(() => logged("outbox_waiting"), PATIENTLY).not.toEqual([]);
}

async function killServer(world) {
  await world.server.crash();
  await world.restartServer();
}

function signalAll(pids, signal) {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      // The host also stops sandboxes, as when a run of code is cancelled.
      if (error.code !== "ESRCH") throw error;
    }
  }
}

/** Frozen first, so that no job can finish before the kill. Says whether each lost a job. */
async function killSandboxes(world, users) {
  const [querying, coding] = [
    await users.open(world.tenants[0], "sql"),
    await users.open(world.tenants[1], "code"),
  ];
  // The code sandbox starts on demand.
  await coding.turn(CODE);
  const losses = () => ["sandbox_lost", "code_sandbox_lost"].map((event) => world.logged(event).length);
  const before = losses();
  const pids = world.sandboxes();
  signalAll(pids, "SIGSTOP");
  const runs = [await querying.say(SQL), await coding.say(CODE)];
  // Only a guess at when the jobs have arrived. If they have not, the fault is made again.
  await sleep(1000);
  signalAll(pids, "SIGKILL");
  await Promise.all([querying.join(runs[0]), coding.join(runs[1])]);
  return losses().every((count, at) => count > before[at]);
}

const spoil = ({ provider }, calls, misbehave) =>
  Promise.all(Array.from({ length: calls }, () => provider.spoilNext(misbehave)));

/** Resets an object of this kind at the next call of each method, before the call or after its commit. */
async function resetAtCalls({ server }, { pick }, kind, methods) {
  await server.arm(methods.map((method) => ({ object: kind, method, when: pick(["before", "after"]) })));
  await server.untilSprung(kind, PATIENTLY);
}

export const FAULTS = {
  async "a tenant object is reset"(world, _users, chance) {
    await resetAtCalls(world, chance, "Tenant", ["callerOf", "threadForRun", "permitCall", "acceptDelivery"]);
    await holdModelCall(world);
    await world.server.reset(`Tenant/${chance.pick(world.tenants).id}`);
  },
  async "a thread object is reset"(world, users, chance) {
    await resetAtCalls(world, chance, "Thread", ["createRun", "waitForRun", "cancelRun"]);
    const thread = await world.holdNextWrite();
    const { tenant } = users.conversations.find((conversation) => conversation.thread === thread);
    await world.server.reset(`Thread/${tenant.id}/${thread}`);
  },
  "a scheduler object is reset": (world, _users, chance) =>
    resetAtCalls(world, chance, "Scheduler", ["notify", "alarm"]),
  async "a connector object is reset"(world, users, chance) {
    const conversation = await users.open(world.tenants[1], "approvedWrite");
    const held = world.holdNextWrite(conversation.thread);
    const writing = write(conversation, "approve");
    // The write ends without arriving if the connector is not yet back from an earlier fault.
    await Promise.race([held, writing]);
    await world.server.reset("Connector");
    await Promise.all([writing, resetAtCalls(world, chance, "Connector", ["perform"])]);
  },
  async "kill -9 during a write"(world) {
    await world.holdNextWrite();
    await holdModelCall(world);
    await killServer(world);
  },
  async "kill -9 at any moment"(world, _users, { below }) {
    await holdModelCall(world);
    await sleep(below(500));
    await killServer(world);
  },
  async "kill -9 while Postgres is down"(world, users) {
    await stopPostgres(world, users);
    await world.server.crash();
    world.postgres.start();
    await world.restartServer();
  },
  async "Postgres stops"(world, users, { below }) {
    await stopPostgres(world, users);
    await sleep(below(1000));
    world.postgres.start();
  },
  async "the sandboxes are killed"(world, users) {
    while (!(await killSandboxes(world, users)));
  },
  "the provider stalls": (world, _users, { below }) => spoil(world, 1 + below(4), MISBEHAVIOURS.stall),
  "the provider cuts off": (world, _users, { below }) => spoil(world, 1 + below(4), MISBEHAVIOURS.cutOff),
  // One refusal is final, and the others are tried again.
  "the provider refuses": (world) =>
    Promise.all([401, 429, 503].map((status) => spoil(world, 2, MISBEHAVIOURS.refuse(status)))),
};
