import { randomUUID } from "node:crypto";
import { beforeAll, describe, expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import { ask, dataOf, modelRequests, newTenant, resultsOf, textsOf, typesOf } from "../../support/tenant.ts";

let tenant;
let sdk;

beforeAll(async () => {
  tenant = await newTenant();
  sdk = tenant.sdk;
});

const endless = () => script({ text: "partial", ending: "hang" });

async function busyThread() {
  const { thread } = await tenant.turn("first");
  const question = endless();
  return { thread, question, ...(await tenant.startAndLeave(thread, question)) };
}

describe("a second run on a busy thread", () => {
  test("reject refuses it and changes nothing", async () => {
    const { thread, runId } = await busyThread();
    const refused = await tenant.request("POST", `/threads/${thread}/runs`, {
      assistant_id: "netops",
      ...ask("second"),
      multitask_strategy: "reject",
    });
    expect([refused.status, refused.body.error]).toEqual([409, "thread_busy"]);
    expect(await sdk.threads.get(thread)).toMatchObject({ status: "busy", metadata: { graph_id: "core" } });
    await sdk.runs.cancel(thread, runId, true);
  });

  test("enqueue waits its turn, and a queued run can be cancelled", async () => {
    const { thread, runId, question } = await busyThread();
    const dropped = await sdk.runs.create(thread, "core", ask("dropped"));
    const kept = await sdk.runs.create(thread, "core", ask("kept"));
    await sdk.runs.cancel(thread, dropped.run_id, true);
    expect((await sdk.runs.get(thread, kept.run_id)).status).toBe("pending");
    await sdk.runs.cancel(thread, runId, true);
    expect(textsOf(await sdk.runs.join(thread, kept.run_id)).slice(2)).toEqual([
      question,
      "partial",
      "kept",
      "echo: kept",
    ]);
  });

  test("interrupt keeps the earlier input and the half-written answer", async () => {
    const { thread, runId, question } = await busyThread();
    await sdk.runs.create(thread, "core", ask("queued"));
    const values = await tenant.turn("second", { thread, multitask_strategy: "interrupt" });
    expect(textsOf(values).slice(2)).toEqual([question, "partial", "queued", "second", "echo: second"]);
    expect(await tenant.usage(runId)).toMatchObject([{ outcome: "cancelled", estimated: true }]);
  });

  test("rollback removes the earlier run and its input", async () => {
    const { thread, runId, question } = await busyThread();
    const values = await tenant.turn("second", { thread, multitask_strategy: "rollback" });
    expect(textsOf(values)).toEqual(["first", "echo: first", "second", "echo: second"]);
    await expect(sdk.runs.get(thread, runId)).rejects.toMatchObject({ status: 404 });
    expect(JSON.stringify(await sdk.threads.getHistory(thread, { limit: 100 }))).not.toContain(
      question.slice(-38, -2),
    );
  });
});

test("a cancel during a tool call answers the call, and its late result changes nothing", async () => {
  const slow =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000000) SELECT count(*) FROM n";
  const question = script(call("execute_sql", { sql: slow }));
  const thread = await tenant.newThread();
  const { runId } = await tenant.startAndLeave(
    thread,
    question,
    (events) => dataOf(events, "tools").length > 0,
  );
  await sdk.runs.cancel(thread, runId, true);

  const cancelled = await sdk.threads.getState(thread);
  expect(typesOf(cancelled.values)).toEqual(["human", "ai", "tool"]);
  expect(resultsOf(cancelled.values)[0].reason).toMatch(/^Cancelled/);
  expect(cancelled.next).toEqual([]);

  await expect.poll(() => tenant.audit({ run_id: runId, event_type: "tool_call" })).toHaveLength(1);
  expect(await sdk.threads.getState(thread)).toEqual(cancelled);
  expect(await modelRequests(question)).toHaveLength(1);
  expect(textsOf(await tenant.turn("next", { thread })).at(-1)).toBe("echo: next");
});

test("a repeated Idempotency-Key gives the same run and one model call", async () => {
  const thread = await tenant.newThread();
  const question = script("once");
  const headers = { "idempotency-key": randomUUID() };
  const send = (path, content = question) => tenant.request("POST", path, ask(content), headers);

  for (const base of [`/threads/${thread}/runs`, "/runs"]) {
    const replies = await Promise.all([send(base), send(`${base}/wait`), send(`${base}/stream`)]);
    expect(new Set(replies.map(({ headers }) => headers.get("content-location"))).size).toBe(1);
    expect(textsOf((await send(`${base}/wait`)).body)).toEqual([question, "once"]);
    expect((await send(base, "another message")).status).toBe(409);
  }
  expect(await modelRequests(question)).toHaveLength(2);
});

test("if_not_exists makes the thread", async () => {
  const thread = randomUUID();
  await tenant.turn("hello", { thread, if_not_exists: "create" });
  expect((await sdk.threads.get(thread)).metadata.title).toBe("hello");
});

test("deleting a busy thread stops its run, keeps its usage, and frees its id", async () => {
  const { thread, runId, question } = await busyThread();
  const joined = tenant.request("GET", `/threads/${thread}/runs/${runId}/join`);
  await sdk.threads.delete(thread);
  await joined;
  await expect.poll(() => modelRequests(question)).toMatchObject([{ aborted: true }]);
  expect(await tenant.usage(runId)).toHaveLength(1);
  expect((await sdk.threads.create({ threadId: thread })).values).toEqual({});
  expect(await sdk.runs.list(thread)).toEqual([]);
});

test("rolling back the run that made the named checkpoint keeps the new message", async () => {
  const { thread } = await busyThread();
  const { checkpoint_id } = (await sdk.threads.getState(thread)).checkpoint;
  const values = await tenant.turn("second", { thread, multitask_strategy: "rollback", checkpoint_id });
  expect(textsOf(values)).toEqual(["first", "echo: first", "second", "echo: second"]);
});

test("a run that pauses says so, even when a queued message ends the pause at once", async () => {
  const thread = await tenant.newThread();
  const pausing = tenant.turn(script({ ...call("drop_table", { table: "netops.devices" }), delayMs: 400 }), {
    thread,
  });
  await expect.poll(async () => (await sdk.threads.get(thread)).status).toBe("busy");
  await tenant.turn("never mind", { thread });
  expect((await pausing).__interrupt__[0].value.action_requests[0].name).toBe("drop_table");
});

test("a run with nothing left to answer audits no answer", async () => {
  const { thread } = await tenant.turn("first");
  const { runId } = await tenant.turn("", { thread, input: null });
  expect(await tenant.audit({ run_id: runId, event_type: "assistant_output_final" })).toEqual([]);
});

test("a client's system message joins the first one", async () => {
  const question = script("ok");
  const messages = [
    ["system", "Be brief."],
    ["user", question],
  ];
  await tenant.turn("", { input: { messages } });
  const [{ body }] = await modelRequests(question);
  expect(body.messages.map(({ role }) => role)).toEqual(["system", "user"]);
  expect(body.messages[0].content).toMatch(/Be brief\.$/);
});
