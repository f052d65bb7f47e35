import { beforeAll, expect, test } from "vitest";
import { LIMITS } from "../../../src/shared/limits.ts";
import { call, script, words } from "../../support/scripted-model.ts";
import { ask, dataOf, modelRequests, newTenant, streamedText } from "../../support/tenant.ts";

let tenant;
let runs;

beforeAll(async () => {
  tenant = await newTenant();
  runs = tenant.sdk.runs;
});

const stream = async (question, options) =>
  Array.fromAsync(runs.stream(await tenant.newThread(), "core", ask(question, options)));

const lookUp = script(call("execute_sql", { sql: "SELECT 42" }), { words: 5, delayMs: 20 });

test("values and updates follow each step", async () => {
  const events = await stream(lookUp, { streamMode: ["values", "updates"] });
  expect(events[0]).toMatchObject({ id: "0", event: "metadata", data: { attempt: 1 } });
  expect(dataOf(events, "values").map(({ messages }) => messages.length)).toEqual([1, 2, 3, 4]);
  expect(dataOf(events, "updates").flatMap(Object.keys)).toEqual(["model", "tools", "model"]);
  expect(events.at(-1)).toMatchObject({ event: "end", data: { status: "success" } });
});

test("messages mode sends each message so far, then whole", async () => {
  const events = await stream(lookUp, { streamMode: "messages" });
  const complete = dataOf(events, "messages/complete").flat();
  expect(complete.map(({ type }) => type)).toEqual(["ai", "tool", "ai"]);
  expect(dataOf(events, "messages/metadata").flatMap(Object.keys)).toEqual(complete.map(({ id }) => id));
  const partials = dataOf(events, "messages/partial")
    .flat()
    .filter(({ id }) => id === complete[2].id);
  expect(partials[0].content).toBe("w1");
  expect(partials.at(-1).content).toBe(words(5));
});

test("tools mode brackets a call", async () => {
  expect(dataOf(await stream(lookUp, { streamMode: "tools" }), "tools")).toMatchObject([
    { event: "on_tool_start", name: "execute_sql", input: { sql: "SELECT 42" } },
    { event: "on_tool_end", name: "execute_sql", output: { status: "success" } },
  ]);
});

test("rejoining after any event gives exactly the rest", async () => {
  const thread = await tenant.newThread();
  const streamMode = ["values", "updates", "messages", "messages-tuple", "tools"];
  const all = await Array.fromAsync(runs.stream(thread, "core", ask(lookUp, { streamMode })));
  const rest = async (lastEventId) =>
    Array.fromAsync(runs.joinStream(thread, all[0].data.run_id, { lastEventId }));
  const content = (events) => events.map(({ event, data }) => [event, data]);

  expect(content(await rest("-1"))).toEqual(content(all));
  for (const [index, { id }] of all.slice(0, -1).entries()) {
    expect(content(await rest(id))).toEqual(content(all.slice(index + 1)));
  }
  expect(content(await rest(undefined))).toEqual(content(all.slice(-1)));
});

test("an empty query value counts as absent, as the Python SDK means it", async () => {
  const { thread, runId } = await tenant.turn("hello");
  expect(await tenant.ok("GET", `/threads/${thread}/runs/${runId}/stream?stream_mode=`)).toContain(
    "event: end",
  );
});

test("a reload in mid-answer replays the reasoning and the text, and carries on", async () => {
  const thread = await tenant.newThread();
  const { runId } = await tenant.startAndLeave(
    thread,
    script({ reasoning: "Let me think.", words: 40, delayMs: 25 }),
  );
  const replay = await Array.fromAsync(runs.joinStream(thread, runId, { lastEventId: "-1" }));
  expect(streamedText(replay)).toBe(words(40));
  expect(dataOf(replay, "messages")[0][0].additional_kwargs.reasoning_content).toBe("Let me think.");
  const answer = (await tenant.sdk.threads.getState(thread)).values.messages.at(-1);
  expect(answer).toMatchObject({
    content: words(40),
    additional_kwargs: { reasoning_content: "Let me think." },
  });
});

test("hanging up cancels a run only if the client asked for that", async () => {
  const thread = await tenant.newThread();
  const question = script({ words: 3000, delayMs: 30 });
  const { runId } = await tenant.startAndLeave(thread, question, undefined, { onDisconnect: "cancel" });
  await expect.poll(async () => (await runs.get(thread, runId)).status).toBe("interrupted");
  await expect.poll(() => modelRequests(question)).toMatchObject([{ aborted: true }]);
});

test("joining a run whose events have been forgotten still ends", async () => {
  const first = await tenant.turn("first");
  for (let turn = 0; turn <= LIMITS.replayableRuns; turn++)
    await tenant.turn("more", { thread: first.thread });
  const events = await Array.fromAsync(runs.joinStream(first.thread, first.runId, { lastEventId: "-1" }));
  expect(events).toMatchObject([{ event: "end", data: { status: "success" } }]);
  expect((await runs.join(first.thread, first.runId)).messages).toEqual(first.messages);
});

test("a stateless run can be rejoined, and is not listed", async () => {
  const { sdk } = await newTenant({ sample_data: false });
  const run = await sdk.runs.create(
    null,
    "core",
    ask(script({ words: 5 }), { streamMode: "messages-tuple" }),
  );
  expect(
    streamedText(await Array.fromAsync(sdk.runs.joinStream(null, run.run_id, { lastEventId: "-1" }))),
  ).toBe(words(5));
  expect(await sdk.threads.search()).toEqual([]);
});
