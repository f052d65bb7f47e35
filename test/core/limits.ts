import { expect } from "vitest";
import { complain, countTrial, range, succeeded, textOf, trial } from "../limits/trial.ts";
import { call, script } from "../support/scripted-model.ts";
import { startService } from "../support/service.ts";
import { ask } from "../support/tenant.ts";

const store = (tenant, value) =>
  tenant.ok("PUT", "/store/items", `{"namespace":["a"],"key":"b","value":${value}}`);

async function fillThread(tenant, bytes) {
  const thread = await tenant.newThread();
  const path = `/threads/${thread}`;
  const count = Math.floor(bytes / 1_000_000);
  for (const _ of range(count))
    await tenant.ok("POST", `${path}/state`, { values: ask(textOf(1_000_000)).input });
  expect((await tenant.turn("And now?", { thread })).messages.at(-1).content).toBe("echo: And now?");
  expect((await tenant.ok("GET", `${path}/state`)).values.messages).toHaveLength(count + 2);
  expect(await tenant.ok("POST", `${path}/history`, { limit: 6 })).not.toEqual([]);
  for (const _ of range(5)) await tenant.ok("POST", `${path}/copy`);
  const found = await tenant.ok("POST", "/threads/search", {});
  expect(found.map(({ values }) => values.messages.length)).toEqual(range(6, () => count + 2));
}

async function longReply(tenant, bytes) {
  const event = `data: ${JSON.stringify({ choices: [{ delta: { content: textOf(1000) } }] })}\n\n`;
  const { url } = await startService(() => new Response(`${event.repeat(bytes / 1000)}data: [DONE]\n\n`));
  await tenant.ok("PUT", "/provider", {
    provider: "custom",
    base_url: url,
    model: "talker",
    api_key: "a-long-key",
  });
  succeeded(await tenant.turn("Go on"));
}

export const TRIALS = [
  trial("jsonBytes", /limit of 1 MB/, (tenant, n) =>
    store(tenant, `{"a":[${"{},".repeat((n - 60) / 3)}{}]}`),
  ),
  trial(
    "jsonDepth",
    /64 levels/,
    (tenant, n) => store(tenant, `${'{"a":'.repeat(n - 1)}1${"}".repeat(n - 1)}`),
    { far: 2000 },
  ),
  trial("metadataBytes", /64 KB/, (tenant, n) =>
    tenant.ok("POST", "/threads", { metadata: { a: textOf(n - 8) } }),
  ),
  trial("filterFields", /20 values/, (tenant, n) =>
    tenant.ok("POST", "/threads/search", { metadata: Object.fromEntries(range(n, (at) => [`k${at}`, at])) }),
  ),
  trial("instructionChars", /8,?000/, (tenant, n) =>
    tenant.ok("PATCH", "/settings", { instructions: textOf(n) }),
  ),
  trial("searchChars", /200/, (tenant, n) => tenant.ok("POST", "/threads/search", { query: textOf(n) })),
  trial("pageItems", /1,?000/, (tenant, n) => tenant.ok("GET", `/audit/events?limit=${n}`)),
  trial(
    "a store item's address",
    /2,000 bytes/,
    (tenant, n) =>
      tenant.ok("PUT", "/store/items", {
        namespace: range(n / 200, () => textOf(199)).slice(1),
        key: "k".repeat(201),
        value: {},
      }),
    { of: 2000, far: 1.5 },
  ),
  trial("inputMessages", /1,?000/, async (tenant, n) =>
    succeeded(
      await tenant.turn("", { input: { messages: range(n, () => ({ role: "user", content: "Hello" })) } }),
    ),
  ),
  // A request may have only 1 MB, but each of these numbers takes 22 bytes once it is written out.
  trial(
    "messageBytes",
    /1\.5 MB/,
    async (tenant, n) => {
      const calls = `[{"id":"c","name":"f","args":{"a":[${"1e20,".repeat(n / 22)}0]}}]`;
      const body = `{"values":{"messages":[{"type":"ai","content":"","tool_calls":${calls}}]}}`;
      await tenant.ok("POST", `/threads/${await tenant.newThread()}/state`, body);
    },
    { near: 0.99, far: 2.5 },
  ),
  trial("threadBytes", /16 MB/, fillThread, { slow: true }),
  countTrial("queuedRuns", /100 runs/, async (tenant) => {
    const path = `/threads/${await tenant.newThread()}/runs`;
    await tenant.ok("POST", path, ask(script({ ending: "hang" })));
    return () => tenant.ok("POST", path, ask("Next"));
  }),
  trial(
    "modelSteps",
    /50 model steps/,
    async (tenant, n) =>
      succeeded(await tenant.turn(script(...range(n - 1, (step) => call("list_agents", { step })), "Done"))),
    { slow: true },
  ),
  trial("modelReplyBytes", /limit of 1 MB/, longReply, { near: 0.99 }),
  trial("callsPerStep", /32/, async (tenant, n) =>
    succeeded(await tenant.turn(script({ calls: range(n, () => ["list_services", {}]) }, "Done"))),
  ),
  trial("auditTextChars", /kept 1[56]\d{3}$/, async (tenant, n) => {
    const { runId } = await tenant.turn("x ".repeat(n / 2));
    const [{ payload }] = await tenant.audit({ run_id: runId, event_type: "user_input_received" });
    complain(payload.text.length < n && `kept ${payload.text.length}`);
  }),
];

export const ELSEWHERE = {
  "test/core/threads/streams.test.ts": ["replayableRuns"],
  "test/agents/agents.test.ts": ["subAgentDepth"],
  "test/mcp/schemas.test.ts": ["toolsPerRequest"],
  "test/core/engine/loop.test.ts": ["toolResultBytes"],
  "test/core/engine/write-path.unit.test.ts": ["approvalMs"],
  "test/data/runaway.slow.test.ts": ["sandboxStallMs"],
  "test/code/runaway.slow.test.ts": ["codeMs"],
};
