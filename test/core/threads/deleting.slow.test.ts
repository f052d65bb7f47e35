import { expect, test } from "vitest";
import { hashAfter } from "../../../src/core/tenants/audit-chain.ts";
import { receive } from "../../automation/support.ts";
import { call, script } from "../../support/scripted-model.ts";
import { ask, attach, decide, newMember, newTenant, resultsOf, withApproval } from "../../support/tenant.ts";

const WORDS = "zebra7";

const statusesOf = (reader, paths) =>
  Promise.all(paths.map(async (path) => (await reader.request("GET", path)).status));

/** A thread with an upload, a handle and an output, and the paths that open them. */
async function threadWithItems(user) {
  const upload = await user.ok("POST", "/files?name=plan.txt", `the ${WORDS} plan`);
  const { thread } = await user.turn(attach(upload, "read it"));
  const [, { result_id }] = resultsOf(await user.turn(`/sql SELECT '${WORDS}' AS word`, { thread }));
  const code = { language: "shell", code: `echo ${WORDS} > out.txt` };
  const { files } = resultsOf(
    await user.turn(`/tool execute_in_sandbox ${JSON.stringify(code)}`, { thread }),
  ).at(-1);
  return {
    thread,
    upload,
    result_id,
    paths: [`/files/${upload.id}`, `/results/${result_id}`, `/files/${files[0].id}`],
  };
}

const exportOf = async (tenant) => tenant.ok("GET", "/tenant/export");

test("a deleted thread's words and items are gone, and its events stay in a chain that verifies", async () => {
  const tenant = await newTenant({ sample_data: false });
  const member = await newMember(tenant);
  const { thread, paths } = await threadWithItems(member);
  for (const question of [
    `is the bgp ${WORDS} up?`,
    `/sql SELECT ${WORDS}`,
    `/tool ${WORDS} {"${WORDS}": 1}`,
    `/api ${WORDS} GET /${WORDS}`,
    script({ status: 400, body: { error: { message: `no ${WORDS}` } } }),
  ])
    await member.turn(question, { thread, agent: "auto" });
  await member.turn(script(call("list_agents", { [WORDS]: 1 }), "no"), { thread, ...withApproval("all") });
  await member.sdk.runs.wait(thread, "core", decide({ type: "reject", message: WORDS }));
  await member.sdk.threads.update(thread, { metadata: { title: WORDS } });
  expect((await member.ok("PUT", `/threads/${thread}/board`, {})).title).toBe(WORDS);
  const other = await member.turn("another thread");
  const before = await tenant.audit({ order: "asc" });
  expect(await exportOf(tenant)).toContain(WORDS);
  expect(await statusesOf(member, paths)).toEqual([200, 200, 200]);

  await member.sdk.threads.delete(thread);
  expect(await statusesOf(member, paths)).toEqual([404, 404, 404]);
  expect(await exportOf(tenant)).not.toContain(WORDS);
  expect(await tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: true });

  const after = await tenant.audit({ order: "asc" });
  for (const [at, { id, payload, ...rest }] of before.entries()) {
    const { hash, ...event } = after[at];
    expect(after[at]).toMatchObject(rest);
    if (rest.thread_id !== thread) expect(event).toMatchObject({ id, payload });
    else {
      expect(event.payload.erased).toBe(true);
      // Even the right guess cannot be confirmed.
      expect(hashAfter(after[at - 1].hash, { ...event, payload })).not.toBe(hash);
      expect(JSON.stringify(after)).not.toContain(id);
    }
  }
  expect(after.slice(before.length).map(({ event_type }) => event_type)).toEqual([
    "tenant_exported",
    "thread_deleted",
    "thread_erased",
    "board_changed",
    "tenant_exported",
  ]);
  expect((await tenant.audit({ run_id: other.runId }))[0].payload.text).toBe("another thread");
});

test("a run that changed something, or proposed or tried to, keeps its whole record", async () => {
  const tenant = await newTenant();
  const thread = await tenant.newThread();
  const turn = (question, options) => tenant.turn(question, { thread, ...options });
  const answer = (type) => tenant.sdk.runs.wait(thread, "core", decide({ type }));
  const write = '/api sample-inventory PATCH /devices/1 {"site": "moved"}';

  await turn(write);
  await turn('/tool drop_table {"table": "sample.sales"}');
  await answer("reject");
  await turn(`/tool save_health_profile {"name": "ours", "checks": []}`);
  // The question's own run only reads. The run that goes on from it writes.
  await turn(
    script(call("list_agents", {}), call("drop_table", { table: "sample.sales" }), "done"),
    withApproval("all"),
  );
  await answer("approve");
  await answer("approve");
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  await turn("/api sample-inventory DELETE /nowhere/1");
  await turn(write);
  const kept = await tenant.audit({ thread_id: thread });
  // It dismisses the proposal, and proposes nothing itself.
  await turn(`never mind ${WORDS}`);
  await turn(`/api sample-inventory GET /${WORDS}`);

  await tenant.sdk.threads.delete(thread);
  const events = await tenant.audit({ thread_id: thread });
  expect(events.slice(0, kept.length)).toEqual(kept);
  expect(JSON.stringify(events)).not.toContain(WORDS);
  expect(await tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: true });
});

test("a run with no input counts with the question that it answers", async () => {
  const tenant = await newTenant();
  const thread = await tenant.newThread();
  const drop = call("drop_table", { table: "sample.sales" });
  const again = (options) => tenant.sdk.runs.wait(thread, "core", { input: null, ...options });
  const slow = (words) =>
    tenant.sdk.runs.create(thread, "core", ask(script({ ...drop, delayMs: 1000 }, words)));

  // Stopped, then retried.
  const stopped = await slow("retried");
  await expect.poll(async () => (await tenant.sdk.threads.getState(thread)).values.messages).toHaveLength(1);
  const { checkpoint_id } = (await tenant.sdk.threads.getState(thread)).checkpoint;
  await tenant.sdk.runs.cancel(thread, stopped.run_id, true);
  // A later question, which only reads, is not the one that is answered again.
  await tenant.turn(WORDS, { thread });
  await again({ checkpointId: checkpoint_id });
  await tenant.sdk.runs.wait(thread, "core", decide({ type: "reject" }));
  // This one takes over from a run that is under way.
  await slow("taken over");
  await again({ multitaskStrategy: "interrupt" });
  await tenant.sdk.runs.wait(thread, "core", decide({ type: "approve" }));
  expect(await tenant.tableNames()).not.toContain("sample.sales");

  await tenant.sdk.threads.delete(thread);
  const questions = await tenant.audit({ event_type: "user_input_received", order: "asc" });
  expect(questions.map(({ payload }) => payload.text)).toEqual([
    expect.stringContaining("retried"),
    undefined,
    expect.stringContaining("taken over"),
  ]);
  expect(await tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: true });
});

test("an upload that the model only read is not shared or deleted with the thread, but is kept for it", async () => {
  const tenant = await newTenant({ sample_data: false });
  const member = await newMember(tenant);
  const uploads = await Promise.all([1, 2].map(() => tenant.ok("POST", "/files?name=a.txt", "text")));
  const paths = uploads.map(({ id }) => `/files/${id}`);
  const attaching = await tenant.turn(attach(uploads[1], "read it"));
  const { thread } = await tenant.turn(
    script(...uploads.map(({ id }) => call("read_file", { file_id: id })), "read"),
  );
  await tenant.ok("PUT", `/threads/${thread}/share`);
  const copy = await member.sdk.threads.copy(thread);
  expect(await statusesOf(member, paths)).toEqual([404, 404]);
  await member.sdk.threads.delete(copy.thread_id);

  await tenant.sdk.threads.delete(attaching.thread);
  expect(await statusesOf(tenant, paths)).toEqual([200, 200]);
  await tenant.sdk.threads.delete(thread);
  expect(await statusesOf(tenant, paths)).toEqual([200, 404]);
});

test("what came with a copy stays for a new thread that reuses it, and what was only seen shared does not", async () => {
  const tenant = await newTenant({ sample_data: false });
  const [copier, viewer] = [await newMember(tenant), await newMember(tenant)];
  const { thread, upload, result_id, paths } = await threadWithItems(tenant);
  await tenant.ok("PUT", `/threads/${thread}/share`);
  const copy = await copier.sdk.threads.copy(thread);
  async function reuse(user) {
    const { thread } = await user.turn(attach(upload, "read it"));
    await user.turn(`/tool read_result {"result_id": "${result_id}"}`, { thread });
    return thread;
  }
  const [reusing] = await Promise.all([copier, viewer].map(reuse));

  await tenant.sdk.threads.delete(thread);
  await copier.sdk.threads.delete(copy.thread_id);
  expect(await statusesOf(copier, paths)).toEqual([200, 200, 404]);
  expect(await statusesOf(viewer, paths)).toEqual([404, 404, 404]);
  await copier.sdk.threads.delete(reusing);
  expect(await statusesOf(tenant, paths)).toEqual([404, 404, 404]);
});

test("the log verifies while threads are being deleted", async () => {
  const tenant = await newTenant({ sample_data: false });
  let isDeleting = true;
  async function askAndDelete() {
    for (let round = 0; round < 4; round++)
      await tenant.sdk.threads.delete((await tenant.turn(WORDS)).thread);
  }
  async function verify() {
    do expect(await tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: true });
    while (isDeleting);
  }
  const deleting = Promise.all([1, 2, 3, 4].map(askAndDelete)).finally(() => {
    isDeleting = false;
  });
  await Promise.all([deleting, verify(), verify()]);
  expect(await tenant.audit({ event_type: "thread_erased" })).toHaveLength(16);
});

test("a shared thread's items open for the team, and a copy's for its maker, until the last use goes", async () => {
  const tenant = await newTenant({ sample_data: false });
  const member = await newMember(tenant);
  const { thread, upload, result_id, paths } = await threadWithItems(tenant);
  const closed = [404, 404, 404];

  // Naming another's file gives no right to it, even in a copy of a shared thread.
  const naming = await member.turn(attach(upload, "read it"));
  await member.ok("PUT", `/threads/${naming.thread}/share`);
  await member.sdk.threads.copy(naming.thread);
  expect(await statusesOf(member, paths)).toEqual(closed);

  await tenant.ok("PUT", `/threads/${thread}/share`);
  expect(await statusesOf(member, paths)).toEqual([200, 200, 200]);
  await tenant.ok("DELETE", `/threads/${thread}/share`);
  expect(await statusesOf(member, paths)).toEqual(closed);

  await tenant.ok("PUT", `/threads/${thread}/share`);
  const copy = await member.sdk.threads.copy(thread);
  const [, , , later] = resultsOf(await tenant.turn("/sql SELECT 2", { thread }));
  await tenant.ok("DELETE", `/threads/${thread}/share`);
  expect(await statusesOf(member, [...paths, `/results/${later.result_id}`])).toEqual([200, 200, 200, 404]);

  await tenant.sdk.threads.delete(thread);
  expect(await statusesOf(member, paths)).toEqual([200, 200, 200]);
  expect(await statusesOf(tenant, [`/results/${later.result_id}`])).toEqual([404]);
  expect((await member.ok("POST", `/results/${result_id}/export`, { format: "csv" })).row_count).toBe(1);

  await member.sdk.threads.delete(copy.thread_id);
  expect(await statusesOf(tenant, paths)).toEqual(closed);
});

test("what a board, a schedule or another thread uses stays, as does what the thread only read", async () => {
  const tenant = await newTenant({ sample_data: false });
  const { thread, upload, result_id, paths } = await threadWithItems(tenant);
  const yaml = `version: 1\nmeta: { title: Kept }\nnodes:\n  - { id: rows, type: table, data: { result_id: ${result_id} } }\n`;
  const board = await tenant.ok("POST", "/boards", { yaml, thread_id: thread });
  const input = { messages: [{ role: "user", content: attach(upload, "read it") }] };
  const cron = await tenant.sdk.crons.create("core", { schedule: "@daily", enabled: false, input });
  const other = await tenant.turn(`/tool read_file {"file_id": "${paths[2].split("/").at(-1)}"}`);
  const [stateless] = resultsOf(
    await tenant.sdk.runs.wait(null, "core", { input: { messages: "/sql SELECT 3" } }),
  );
  await tenant.turn(`/tool read_result {"result_id": "${stateless.result_id}"}`, { thread });
  const all = [...paths, `/results/${stateless.result_id}`];

  await tenant.sdk.threads.delete(thread);
  expect(await statusesOf(tenant, all)).toEqual([200, 200, 200, 200]);
  expect((await tenant.ok("POST", `/boards/${board.id}/data`, {})).sources[0].rows).toEqual([[WORDS]]);

  await tenant.ok("DELETE", `/boards/${board.id}`);
  await tenant.sdk.crons.delete(cron.cron_id);
  await tenant.sdk.threads.delete(other.thread);
  expect(await statusesOf(tenant, all)).toEqual([404, 404, 404, 200]);
});

test("deleting a thread stops its runs and erases them, and a thread that takes its id erases only its own", async () => {
  const tenant = await newTenant({ sample_data: false });
  const thread = await tenant.newThread();
  const upload = await tenant.ok("POST", "/files?name=plan.txt", "queued");
  await tenant.startAndLeave(thread, script({ words: 500, delayMs: 50 }, WORDS));
  await tenant.sdk.runs.create(thread, "core", {
    input: { messages: [{ role: "user", content: attach(upload, WORDS) }] },
  });
  await tenant.sdk.threads.delete(thread);
  expect(await statusesOf(tenant, [`/files/${upload.id}`])).toEqual([404]);
  expect(JSON.stringify(await tenant.audit({}))).not.toContain(WORDS);

  await tenant.turn("a second life", { thread: await tenant.newThread({ threadId: thread }) });
  expect(JSON.stringify(await tenant.audit({}))).toContain("a second life");
  await tenant.sdk.threads.delete(thread);
  expect(JSON.stringify(await tenant.audit({}))).not.toContain("a second life");
  expect(await tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: true });
});

test("a webhook delivery that still waits is sent without the deleted thread's words", async () => {
  const tenant = await newTenant({ sample_data: false, private_network: true });
  let status = 503;
  const receiver = await receive(tenant, { runs: "all" }, () => status);
  // Only a run that names the address sends its words there.
  const turn = (question) => tenant.turn(question, { webhook: receiver.url });
  const threads = [(await turn(WORDS)).thread, (await turn(`/sql SELECT ${WORDS}`)).thread];
  await turn("stays");
  for (const thread of threads) await tenant.sdk.threads.delete(thread);
  status = 200;
  await expect.poll(() => receiver.events, { timeout: 100_000 }).toHaveLength(3);
  expect(JSON.stringify(receiver.events)).not.toContain(WORDS);
  expect(JSON.stringify(receiver.events)).toContain("echo: stays");
});
