import { expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import { startService } from "../../support/service.ts";
import { ask, newMember, newTenant, resultsOf } from "../../support/tenant.ts";

const newTeam = () => newTenant({ sample_data: false, private_network: true });

const search = (caller, query, fields = {}) =>
  caller.ok("POST", "/threads/search", { query, select: ["thread_id", "snippet"], ...fields });

const idsFound = async (...args) => (await search(...args)).map(({ thread_id }) => thread_id);

const write = (caller, thread, ...messages) =>
  caller.ok("POST", `/threads/${thread}/state`, { values: { messages } });

/** A thread whose title does not have the text. */
async function chatWith(caller, text, role = "user") {
  const thread = await caller.newThread();
  await write(caller, thread, { role: "user", content: "Hello" }, { id: "said", role, content: text });
  return thread;
}

test("a chat is found by what the user or the agent said, in any case and script", async () => {
  const tenant = await newTeam();
  const latin = await chatWith(tenant, "The ÜBERGABE on Hauptstraße\nfailed: ΟΔΟΣ, Москва, İzmir");
  const chinese = await chatWith(tenant, "昨晚核心交换机R1重启了，原因是电源故障。", "assistant");
  const signs = await chatWith(tenant, `disk_a is 100% full, said "O'Neil" (a*b) \\d`);
  await chatWith(tenant, "diskxa is 1000 full 交通 换班");
  const cases = [
    [latin, ["übergabe", "HAUPTSTRASSE FAILED", "οδος", "ΟΔΟ", "мОсКвА", "izmir", "ü"]],
    [chinese, ["交换机", "交换", "障", "机r1重", "Ｒ１", "了,原因"]],
    [signs, ["disk_a", "100%", "%", "_", `"o'neil"`, "'", "(a*b)", "\\d"]],
    [undefined, ["交换班", "failed übergabe", "disk%full", "a OR b", "\u0000x\u0000"]],
  ];
  for (const [thread, queries] of cases)
    for (const query of queries) expect(await idsFound(tenant, query), query).toEqual(thread ? [thread] : []);
  expect(await tenant.ok("POST", "/threads/count", { query: "HELLO" })).toBe(4);
  expect(await idsFound(tenant, "hello", { limit: 2, offset: 1 })).toEqual([signs, chinese]);
});

test("a snippet is the text as it was written, from anywhere in a long message", async () => {
  const tenant = await newTeam();
  const filler = (chars) => "straße 汉字 ".repeat(chars / 10);
  const thread = await chatWith(tenant, `${filler(7990)}The Needle Is Here ${filler(400_000)}Last Words`);
  await write(tenant, thread, { role: "user", content: "On the next page" });
  const [{ snippet }] = await tenant.ok("POST", "/threads/search", { query: "needle is here" });
  expect(snippet).toMatch(/^….{1,30}The Needle Is Here straße.{1,100}…$/);
  expect(await search(tenant, "last words")).toMatchObject([
    { snippet: expect.stringMatching(/Last Words$/) },
  ]);
  expect(await idsFound(tenant, "next page")).toEqual([thread]);
});

test("runs, renames, edits, rollbacks, copies, sharing and deletion show at once", async () => {
  const tenant = await newTeam();
  const member = await newMember(tenant);
  const thread = await chatWith(tenant, "the heron");
  await tenant.turn("and the ibis", { thread });
  expect(await idsFound(tenant, "echo: and the ibis")).toEqual([thread]);

  await tenant.ok("PATCH", `/threads/${thread}`, { metadata: { title: "Vögel" } });
  expect(await search(tenant, "VÖGEL")).toEqual([{ thread_id: thread }]);
  await write(tenant, thread, { id: "said", role: "user", content: "the stork" });
  expect([await idsFound(tenant, "heron"), await idsFound(tenant, "stork")]).toEqual([[], [thread]]);

  const { runId } = await tenant.startAndLeave(
    thread,
    script({ text: "a crane", ending: "hang" }),
    undefined,
    {
      onDisconnect: "continue",
    },
  );
  // A run that is under way sends its records a moment later, so that its request to the model goes first.
  await expect.poll(() => idsFound(tenant, "crane")).toEqual([thread]);
  await tenant.sdk.runs.cancel(thread, runId, true, "rollback");
  expect([await idsFound(tenant, "crane"), await idsFound(tenant, "ibis")]).toEqual([[], [thread]]);

  const theirs = () => Promise.all(["mine", "shared"].map((scope) => idsFound(member, "stork", { scope })));
  expect(await theirs()).toEqual([[], []]);
  await tenant.ok("PUT", `/threads/${thread}/share`);
  const { thread_id: copy } = await member.ok("POST", `/threads/${thread}/copy`);
  expect(await theirs()).toEqual([[copy], [thread]]);
  await tenant.ok("DELETE", `/threads/${thread}/share`);
  expect(await theirs()).toEqual([[copy], []]);

  await tenant.ok("DELETE", `/threads/${thread}`);
  await tenant.newThread({ threadId: thread });
  expect(await idsFound(tenant, "stork")).toEqual([]);
});

test("a hidden secret and a tool's result are not searched", async () => {
  const tenant = await newTeam();
  const thread = await chatWith(tenant, "log in with password=Zx9kQ2mPw7Lr");
  await tenant.turn("/sql SELECT 'king' || 'fisher'", { thread });
  expect(await idsFound(tenant, "log in with")).toEqual([thread]);
  expect([await idsFound(tenant, "Zx9kQ2"), await idsFound(tenant, "kingfisher")]).toEqual([[], []]);
});

test("every one of many threads is found, whether the alarm or the search took it in", async () => {
  const tenant = await newTeam();
  await Promise.all(Array.from({ length: 60 }, (_, at) => chatWith(tenant, `ticket ${at} 已解决`)));
  expect(await tenant.ok("POST", "/threads/count", { query: "解决" })).toBe(60);
});

async function teamWithChats() {
  const tenant = await newTeam();
  const member = await newMember(tenant);
  const [own, ownShared, theirs, theirsShared] = await Promise.all(
    [tenant, tenant, member, member].map((caller, at) => chatWith(caller, `The Falcon outage, part ${at}`)),
  );
  await tenant.ok("PUT", `/threads/${ownShared}/share`);
  await member.ok("PUT", `/threads/${theirsShared}/share`);
  const looking = (...before) =>
    script(
      call("load_skill", { name: "past-chats" }),
      ...before,
      call("find_threads", { query: "outage falcon" }),
      { calls: [own, theirs, theirsShared].map((thread_id) => ["read_thread", { thread_id }]) },
      "Done.",
    );
  function expectReach(values, isPrivate) {
    const [found, ...read] = resultsOf(values).slice(-4);
    expect(found.threads.map(({ thread_id }) => thread_id).sort()).toEqual(
      [...(isPrivate ? [own] : []), ownShared, theirsShared].sort(),
    );
    expect(read.map(({ status }) => status)).toEqual([isPrivate ? "success" : "blocked", "error", "success"]);
    expect([found.untrusted, read[2].untrusted]).toEqual([expect.any(String), expect.any(String)]);
    expect(JSON.stringify(values).includes("part 0")).toBe(isPrivate);
  }
  return { tenant, looking, expectReach };
}

test("an agent searches what its user may read, and from a shared thread only shared chats", async () => {
  const { tenant, looking, expectReach } = await teamWithChats();
  expectReach(await tenant.turn(looking(), { agent: "auto" }), true);

  const thread = await tenant.newThread();
  await tenant.ok("PUT", `/threads/${thread}/share`);
  expectReach(await tenant.turn(looking(), { thread }), false);
});

test("sharing a thread in mid-run narrows the run's search", async () => {
  const { tenant, looking, expectReach } = await teamWithChats();
  const thread = await tenant.newThread();
  const { url } = await startService(async ({ path }) =>
    path === "/share" ? tenant.ok("PUT", `/threads/${thread}/share`) && {} : undefined,
  );
  await tenant.ok("POST", "/services", { name: "svc", url });
  const question = looking(call("api_request", { service: "svc", path: "/share" }));
  expectReach(await tenant.turn(question, { thread }), false);
});

test("a schedule, a trigger and a run with a webhook search only shared chats", async () => {
  const { tenant, looking, expectReach } = await teamWithChats();
  const { url } = await startService(() => ({}));
  await tenant.ok("POST", "/webhooks", { url });
  expectReach(await tenant.turn(looking(), { webhook: url }), false);

  const cron = { assistant_id: "core", schedule: "0 0 1 1 *", on_run_completed: "keep", ...ask(looking()) };
  const { cron_id } = await tenant.ok("POST", "/runs/crons", cron);
  const trigger = await tenant.ok("POST", "/triggers", { name: "Alert", prompt: looking() });
  for (const { thread_id, run_id } of [
    await tenant.ok("POST", `/runs/crons/${cron_id}/run`),
    await tenant.ok("POST", new URL(trigger.url).pathname, "", { "x-api-key": trigger.token }),
  ])
    expectReach(await tenant.sdk.runs.join(thread_id, run_id), false);
});

test("the audit tools quote no private chat to a shared thread", async () => {
  const tenant = await newTeam();
  await tenant.turn("/sql SELECT private_column");
  const { thread: open } = await tenant.turn("/sql SELECT shared_column");
  await tenant.ok("PUT", `/threads/${open}/share`);
  for (const tool of ["list_runs", "list_errors", "read_audit_log"]) {
    const rows = async (thread) =>
      JSON.stringify(resultsOf(await tenant.turn(`/tool ${tool} {}`, { thread })).at(-1).rows);
    expect(await rows(undefined)).toContain("private_column");
    const shown = await rows(open);
    expect(shown).toContain("shared_column");
    expect(shown).not.toContain("private_column");
  }
});
