import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { countBy, range } from "es-toolkit";
import { expect, test } from "vitest";
import { LONG, SEED } from "../support/seed.ts";
import { startServer } from "../support/server.ts";
import { propose, startDevices, tenantWith } from "../support/service.ts";
import { decide, resultsOf } from "../support/tenant.ts";
import { dice } from "./dice.ts";

const WRITES = 16;
const PATIENTLY = { timeout: 90_000, interval: 100 };
const chance = dice("plans");

/**
 * Where a kill falls around one write: in the read that checks it; when the service has it and has not acted; when it
 * has acted and not answered; in the read-back; or at any moment soon after it arrives.
 */
const KILLS = ["check", "lost", "taken", "readBack", "soon"];

/** The short form has three kills that a plan must outlive, one that must stop it, and one of either kind. */
const rounds = [
  ["check", "taken", "readBack"],
  ["lost"],
  ["soon"],
  ...range(LONG ? 30 : 0).map(() => range(1 + chance.below(3)).map(() => chance.pick(KILLS))),
];

/** A service that says when a trap's moment has come, and leaves that request unanswered. */
async function startTrappedService() {
  let trap;
  const hasWritten = (id, name) => service.devices.get(id).name === name;
  const service = await startDevices({
    intercept({ method, path, body }) {
      if (!trap || path !== `/devices/${trap.id}/`) return undefined;
      const { id, name, kill, spring } = trap;
      const moments =
        method === "PATCH" ? ["lost", "taken", "soon"] : [hasWritten(id, name) ? "readBack" : "check"];
      if (!moments.includes(kill)) return undefined;
      trap = undefined;
      spring();
      if (kill === "taken") Object.assign(service.devices.get(id), body);
      return kill === "soon" ? undefined : new Promise(() => {});
    },
  });
  for (const id of range(1, WRITES + 1))
    service.devices.set(id, { name: `R${id}`, status: "active", site: 1 });
  const setTrap = (next) =>
    new Promise((spring) => {
      trap = { ...next, spring };
    });
  return { ...service, setTrap };
}

/** Applies a plan that gives each device one new name, and kills the server at each of `kills` in turn. */
async function applyWithKills({ server, service, tenant, outputs }, kills) {
  const name = randomUUID();
  const steps = range(1, WRITES + 1).map((id) => ({
    service: "svc",
    method: "PATCH",
    path: `/devices/${id}/`,
    body: { name },
  }));
  const { thread, proposal } = await propose(tenant, `/plan ${JSON.stringify({ title: name, steps })}`);
  const read = () => tenant.ok("GET", `/plans/${proposal.id}`);
  const isOver = async () => !["waiting", "applying"].includes((await read()).status);
  // Each kill has five writes of its own to fall among.
  const traps = kills.map((kill, at) => ({ kill, name, id: 2 + 5 * at + chance.below(2) }));

  let sprung = service.setTrap(traps[0]);
  await tenant.ok("POST", `/threads/${thread}/runs`, decide({ type: "approve" }));
  for (const [at, { kill }] of traps.entries()) {
    let hasSprung = false;
    const waiting = sprung.then(() => {
      hasSprung = true;
    });
    await Promise.race([
      waiting,
      expect.poll(async () => hasSprung || isOver().catch(() => false), PATIENTLY).toBe(true),
    ]);
    if (!hasSprung) break;
    if (kill === "soon") await sleep(chance.below(60));
    await server.crash();
    outputs.push(server.process.output);
    sprung = traps[at + 1] && service.setTrap(traps[at + 1]);
    await server.start();
  }
  // Only the thread index is asked, since asking the thread would wake it and so hide a lost alarm.
  const busy = () => tenant.ok("POST", "/threads/search", { status: "busy", select: ["thread_id"] });
  await expect.poll(isOver, PATIENTLY).toBe(true);
  await expect.poll(busy, PATIENTLY).toEqual([]);
  const { values } = await tenant.ok("GET", `/threads/${thread}/state`);
  return { name, traps, plan: await read(), results: resultsOf(values) };
}

async function expectTrueRecord({ service, tenant }, { name, plan, results }) {
  const sent = service.writes().filter(([, , body]) => body.name === name);
  const received = countBy(sent, ([, path]) => path);
  for (const { number, status } of plan.items) {
    const times = received[`/devices/${number}/`] ?? 0;
    const what = `write ${number}, recorded as ${status}`;
    expect(times, what).toBeOneOf({ applied: [1], unknown: [0, 1], skipped: [0] }[status] ?? []);
    expect(service.devices.get(number).name === name, what).toBe(status === "applied");
  }
  const statuses = plan.items.map(({ status }) => status).join(" ");
  expect(`${plan.status}: ${statuses}`).toMatch(
    /^applied:( applied)+$|^failed:( applied)* unknown( skipped)*$/,
  );
  expect(results).toMatchObject([
    { plan_id: plan.id, applied: plan.counts.applied, skipped: plan.counts.skipped },
  ]);

  const changes = (await tenant.ok("GET", `/changes?plan_id=${plan.id}`)).items;
  const recorded = plan.items.filter(({ status }) => status !== "skipped");
  expect(changes.map(({ id, status }) => [id, status]).sort()).toEqual(
    recorded.map(({ change_id, status }) => [change_id, status]).sort(),
  );
}

test(`a plan goes on after kill -9 and sends nothing twice, in ${rounds.length} plans with seed ${SEED}`, {
  timeout: rounds.flat().length * 60_000,
}, async ({ onTestFinished }) => {
  const server = await startServer();
  onTestFinished(server.dispose);
  const service = await startTrappedService();
  const world = { server, service, tenant: await tenantWith(service, {}, server), outputs: [] };

  for (const kills of rounds) {
    const round = await applyWithKills(world, kills);
    await expectTrueRecord(world, round);
    if (kills.includes("soon")) continue;
    const lost = round.traps.find(({ kill }) => kill === "lost");
    expect(round.plan.counts.applied, `applied after ${kills}`).toBe(lost ? lost.id - 1 : WRITES);
  }
  expect(await world.tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: true });
  expect([...world.outputs, server.process.output].join("\n")).not.toContain('"unexpected_error"');
});
