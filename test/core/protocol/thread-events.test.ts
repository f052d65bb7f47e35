import { randomUUID } from "node:crypto";
import { StreamController } from "@langchain/langgraph-sdk/stream";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { call, script, words } from "../../support/scripted-model.ts";
import { ask, newTenant, textsOf } from "../../support/tenant.ts";

let tenant;

beforeAll(async () => {
  tenant = await newTenant();
});

function open(threadId = randomUUID()) {
  const thread = tenant.sdk.threads.stream(threadId, { assistantId: "core", maxReconnectAttempts: 0 });
  onTestFinished(() => thread.close());
  return thread;
}

async function untilEnd(subscription, runs = 1) {
  const events = [];
  const isEnd = ({ method, params }) => method === "lifecycle" && params.data.event !== "running";
  for await (const event of subscription)
    if (events.push(event) && events.filter(isEnd).length === runs) break;
  return events;
}

/** The state machine inside the `useStream` hook of @langchain/react. */
function hook(threadId) {
  const controller = new StreamController({ client: tenant.sdk, assistantId: "core", threadId });
  onTestFinished(() => controller.dispose());
  return { controller, now: () => controller.rootStore.getSnapshot() };
}

test("run.start makes the thread, and a late subscriber gets the whole run", async () => {
  const thread = open();
  await thread.run.start(ask(script({ reasoning: "Hmm.", words: 5, delayMs: 20 })));
  expect(textsOf(await thread.output).at(-1)).toBe(words(5));
  const { value: message } = await thread.messages[Symbol.asyncIterator]().next();
  expect([await message.reasoning, (await Array.fromAsync(message.text)).join("")]).toEqual([
    "Hmm.",
    words(5),
  ]);
});

test("a subscriber that comes before the first command gets only its channels, in order", async () => {
  const thread = open();
  const subscription = await thread.subscribe(["lifecycle", "tools", "checkpoints"]);
  await thread.run.start(ask(script(call("execute_sql", { sql: "SELECT 1" }), "done")));
  const events = await untilEnd(subscription);
  expect(events.map(({ method, params }) => params.data.event ?? method)).toEqual([
    "running",
    "checkpoints",
    "checkpoints",
    "tool-started",
    "tool-finished",
    "checkpoints",
    "checkpoints",
    "completed",
  ]);
  const numbers = events.map(({ seq }) => seq);
  expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
});

test("a replay has the same ids each time, honours `since`, and leaves out a finished classic run", async () => {
  const { thread } = await tenant.turn("classic");
  const send = (content) =>
    tenant.ok("POST", `/threads/${thread}/commands`, { id: 1, method: "run.start", params: ask(content) });
  const replies = [await send("one"), await send("two")];
  await tenant.sdk.runs.join(thread, replies[1].result.run_id);

  async function replay(since, count) {
    const body = JSON.stringify({ channels: ["lifecycle"], since });
    const response = await fetch(`${tenant.url}/threads/${thread}/stream/events`, {
      method: "POST",
      headers: { "x-api-key": tenant.key },
      body,
    });
    let text = "";
    for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
      text += piece;
      if (text.match(/^id: /gm)?.length >= count) break;
    }
    return text.match(/(?<=^data: ).*/gm).map((line) => JSON.parse(line));
  }
  const all = await replay(undefined, 4);
  expect(all.map(({ event_id }) => event_id.split(":")[1])).toEqual(
    replies.flatMap(({ result }) => [result.run_id, result.run_id]),
  );
  expect(await replay(all[1].seq, 2)).toEqual(all.slice(2));
});

test("the React hook's controller chats, asks for approval, and picks up after a reload", async () => {
  const first = hook();
  await first.controller.submit(ask("hello").input);
  await first.controller.submit(ask(script(call("drop_table", { table: "sample.sales" }), "dropped")).input);
  await expect.poll(() => first.now().interrupts.length).toBe(1);
  expect(first.now().interrupts[0].value.action_requests[0].name).toBe("drop_table");

  const reloaded = hook(first.now().threadId);
  await expect.poll(() => reloaded.now().interrupts.length).toBe(1);
  await reloaded.controller.respond(
    { decisions: [{ type: "approve" }] },
    { interruptId: reloaded.now().interrupt.id },
  );
  await expect
    .poll(() =>
      reloaded
        .now()
        .messages.map(({ type }) => type)
        .join(),
    )
    .toBe("human,ai,human,ai,tool,ai");
  await expect
    .poll(() => [reloaded.now().isLoading, reloaded.now().messages.at(-1).text])
    .toEqual([false, "dropped"]);
  expect([reloaded.now().interrupts, reloaded.now().error]).toEqual([[], undefined]);
  expect(await tenant.tableNames()).not.toContain("sample.sales");
});

test("the controller reports a failed run, and stops a running one", async () => {
  const { controller, now } = hook();
  await controller.submit(ask(script({ status: 400 })).input);
  expect(String(now().error)).toContain("HTTP 400");

  void controller.submit(ask(script({ text: "half", ending: "hang" })).input);
  await expect.poll(() => now().messages.at(-1).text).toBe("half");
  await controller.stop();
  await expect.poll(async () => (await tenant.sdk.runs.list(now().threadId))[0].status).toBe("interrupted");
});

test.each([
  ["state.fork", {}, "unknown_command"],
  ["constructor", {}, "unknown_command"],
  ["run.start", { input: { messages: [{}] } }, "invalid_argument"],
  [
    "input.respond",
    { interrupt_id: "none", response: { decisions: [{ type: "approve" }] } },
    "no_such_interrupt",
  ],
])("%s is refused in the protocol's own words", async (method, params, error) => {
  const reply = await tenant.ok("POST", `/threads/${await tenant.newThread()}/commands`, {
    id: 7,
    method,
    params,
  });
  expect(reply).toEqual({ type: "error", id: 7, error, message: expect.any(String) });
});
