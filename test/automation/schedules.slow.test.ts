import { expect, onTestFinished, test } from "vitest";
import { newOwner } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { ask, connect, newMember, newTenant, shared } from "../support/tenant.ts";
import { eventually, receive, soon } from "./support.ts";

const YEARLY = "0 0 1 1 *";
const read = (caller, { cron_id }) => caller.ok("GET", `/runs/crons/${cron_id}`);

test("the stock SDK makes, finds, changes and deletes schedules, and what cannot work is refused", async () => {
  const tenant = await newTenant({ sample_data: false });
  const { crons } = tenant.sdk;
  const thread = await tenant.newThread();
  const first = await crons.create("netops", { schedule: YEARLY, ...ask("a"), metadata: { kind: "x" } });
  const second = await crons.createForThread(thread, "core", { schedule: "@daily", ...ask("b") });
  expect(await crons.search({ metadata: { kind: "x" }, select: ["cron_id"] })).toEqual([
    { cron_id: first.cron_id },
  ]);
  expect([await crons.count(), await crons.count({ threadId: thread })]).toEqual([2, 1]);
  expect(await crons.update(second.cron_id, { enabled: false })).toMatchObject({
    next_run_date: null,
    payload: second.payload,
  });
  expect((await crons.update(first.cron_id, { timezone: "Asia/Tokyo" })).next_run_date).toMatch(
    /12-31T15:00/,
  );

  for (const [fields, reason] of [
    [{ schedule: "61 * * * *" }, "schedule:"],
    [{ schedule: "* * * * * *" }, "once a minute"],
    [{ schedule: "2030-01-01T00:00:00" }, "expected minute"],
    [{ schedule: "0 0 31 2 *" }, "never comes"],
    [{ timezone: "Mars/Olympus" }, "not a time zone"],
    [{ schedule: "Jan 1 2099 10:00 UTC" }, "expected minute"],
    [{ end_time: "2020-01-01T00:00:00Z" }, "has passed"],
    [{ input: {} }, "needs a message"],
    [ask("/tool nonesuch"), "no tool"],
    [ask("/tool run_health_profile {bad"), "not a valid JSON"],
    [ask("/tool run_health_profile {}"), "Invalid arguments"],
    [{ assistant_id: "nobody" }, "no agent"],
    [{ webhook: "https://hooks.invalid/" }, "an admin must first add"],
  ]) {
    const { body } = await tenant.request("POST", "/runs/crons", {
      schedule: YEARLY,
      ...ask("a"),
      ...fields,
    });
    expect(body.message).toContain(reason);
  }
  await crons.delete(first.cron_id);
  expect(await crons.count()).toBe(1);
});

test("an unattended run is metered, its write waits in the inbox, and a webhook hears of both steps", async () => {
  const tenant = await newTenant({ private_network: true });
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const member = await newMember(tenant);
  const receiver = await receive(tenant, { runs: "unattended" }, (attempt) => (attempt === 1 ? 503 : 200));
  await member.turn("attended, and so not told");
  const write = { service: "sample-inventory", method: "PATCH", path: "/devices/1", body: { site: "moved" } };
  const thread = await member.newThread();
  const { cron_id } = await member.sdk.crons.createForThread(thread, "infra", {
    schedule: soon(),
    endTime: new Date(Date.now() + 70_000).toISOString(),
    ...ask(script(call("api_request", write), "moved it")),
    config: { configurable: { approval: "auto" } },
  });

  await eventually(() => receiver.events).toMatchObject([{ type: "approval.requested", data: { cron_id } }]);
  expect(receiver.attempts).toEqual([receiver.attempts[0], receiver.attempts[0]]);
  expect((await member.request("POST", `/runs/crons/${cron_id}/run`)).body.message).toContain(
    "waiting for an approval",
  );
  await tenant.sdk.crons.update(cron_id, { enabled: false });
  const [{ data }] = receiver.events;
  expect(await tenant.usage(data.run_id)).toMatchObject([{ user_id: member.userId, key_id: member.keyId }]);
  expect((await tenant.ok("GET", "/changes")).items).toEqual([]);

  await tenant.ok("POST", `/approvals/${data.approval_id}`, { type: "approve" });
  await eventually(() => receiver.events[1]).toMatchObject({
    type: "run.ended",
    data: { cron_id, status: "success", answer: "moved it" },
  });
});

test("a schedule never queues behind a run, and a thread that it would delete is listed while it waits", async () => {
  const tenant = await newTenant();
  const thread = await tenant.newThread();
  const runNow = ({ cron_id }) => tenant.request("POST", `/runs/crons/${cron_id}/run`);
  const queuing = await tenant.sdk.crons.createForThread(thread, "core", {
    schedule: YEARLY,
    ...ask("a"),
    multitaskStrategy: "enqueue",
  });
  const busy = await tenant.sdk.runs.create(thread, "core", ask(script({ text: "slow", ending: "hang" })));
  expect((await runNow(queuing)).body.error).toBe("thread_busy");
  await tenant.sdk.runs.cancel(thread, busy.run_id, true);

  const dropping = await tenant.sdk.crons.create("core", {
    schedule: YEARLY,
    ...ask('/tool drop_table {"table": "sales"}'),
  });
  const { thread_id } = (await runNow(dropping)).body;
  await expect
    .poll(() => tenant.sdk.threads.search({ status: "interrupted" }))
    .toMatchObject([{ thread_id }]);
});

test("an admin can pause another's schedule and not edit it, and it pauses when its maker leaves", async () => {
  const tenant = await newTenant({ sample_data: false });
  const member = await newMember(tenant);
  const cron = await member.sdk.crons.create("core", { schedule: soon(4), ...ask("mine") });
  expect((await tenant.request("PATCH", `/runs/crons/${cron.cron_id}`, ask("theirs"))).status).toBe(403);
  expect((await tenant.request("POST", `/runs/crons/${cron.cron_id}/run`)).status).toBe(403);
  await tenant.ok("DELETE", `/members/${member.userId}`);
  await eventually(() => read(tenant, cron)).toMatchObject({
    enabled: false,
    last_run: { run_id: null, error: expect.stringContaining("has left the team") },
  });
});

test("a run that came due while the server was down starts once, however often it is killed", async () => {
  const server = await startServer({ env: { SIGNALBOX_MODEL_URL: shared().modelUrl } });
  onTestFinished(server.dispose);
  const owner = connect(server.url, server.ownerKey);
  await owner.sdk.crons.count();
  const due = new Date(Date.now() + 7000);
  const schedule = `${due.getUTCSeconds()} ${due.getUTCMinutes()} ${due.getUTCHours()} * * *`;
  const crons = await Promise.all(
    ["a", "b", "c", "d", "e", "f", "g", "h"].map((text) =>
      owner.sdk.crons.create("core", { schedule, ...ask(text), onRunCompleted: "keep" }),
    ),
  );
  expect(crons.map(({ next_run_date }) => Date.parse(next_run_date) <= due)).not.toContain(false);
  await server.crash();
  await expect.poll(() => Date.now()).toBeGreaterThan(due.getTime());
  await server.start();
  await server.crash();
  await server.start();

  const asked = async () =>
    (await owner.audit({ event_type: "assistant_output_final" })).map(({ payload }) => payload.text);
  await eventually(async () =>
    (await owner.sdk.crons.search()).every(({ last_run }) => last_run?.run_id),
  ).toBe(true);
  await eventually(async () => (await asked()).sort()).toEqual(
    [..."abcdefgh"].map((text) => `echo: ${text}`),
  );
  expect(await owner.sdk.threads.count()).toBe(8);
});

test("a health profile is scheduled, run and paused from the command line", async () => {
  const { tenant, run } = await newOwner({ private_network: true, credits: 0 });
  const receiver = await receive(tenant);
  const command = '/tool run_health_profile {"name":"bgp-down"}';
  expect((await run(["schedule", "add", YEARLY, command, "--name", "bgp", "--timezone", "UTC"])).code).toBe(
    0,
  );
  await run(["schedule", "run", "bgp"]);
  await eventually(() => receiver.events[0]?.data.answer).toContain('"verdict":"failing"');
  expect((await run(["schedule", "pause", "bgp"])).stdout).toMatch(/bgp +0 0 1 1 \* UTC +paused .* thread/);
  expect((await run(["webhook", "deliveries", receiver.url])).stdout).toMatch(
    /run.ended +delivered +1 +HTTP 200/,
  );
});
