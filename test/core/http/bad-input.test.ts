import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { ask, connect, newTenant } from "../../support/tenant.ts";

let tenant;
let thread;

beforeAll(async () => {
  tenant = await newTenant();
  thread = await tenant.newThread();
});

function expectRefusal(reply, status, error, message) {
  const { issues: _, ...body } = reply.body;
  expect([reply.status, body]).toEqual([
    status,
    { error, message: expect.stringMatching(message), request_id: expect.any(String) },
  ]);
  expect(reply.body.message).not.toMatch(/\n\s+at /);
}

test("a refused field is also described for a program, with its bounds", async () => {
  const { body } = await tenant.request("POST", "/keys", { name: "x".repeat(201) });
  expect(body.issues).toEqual([{ path: ["name"], code: "too_big", origin: "string", maximum: 200 }]);
});

const nested = (levels) => `{"metadata": ${'{"a":'.repeat(levels)}1${"}".repeat(levels)}}`;
const message = (fields) => ({ input: { messages: [fields] } });

test.each([
  ["malformed JSON", '{"input": ', 400, "malformed_json", /not valid JSON/],
  ["bytes that are not UTF-8", new Uint8Array([34, 0xff, 34]), 400, "malformed_json", /UTF-8/],
  ["a list for a body", "[]", 422, "invalid_request", /expected object/],
  ["a body past 1 MB", ask("x".repeat(1024 * 1024)), 413, "too_large", /1 MB/],
  ["deep nesting", nested(64), 422, "invalid_request", /64 levels/],
  ["very deep nesting", "[".repeat(200_000) + "]".repeat(200_000), 422, "invalid_request", /64 levels/],
  ["an unknown agent", { assistant_id: "nobody", ...ask("hi") }, 404, "not_found", /The agents are: core, /],
  ["no input", {}, 422, "invalid_request", /input.messages/],
  ["input under another name", { input: { question: "hi" } }, 422, "invalid_request", /messages/],
  ["an empty message", ask("  "), 422, "invalid_request", /messages\[0\]: content is empty/],
  ["a message with no role", message({ content: "hi" }), 422, "invalid_request", /needs a role/],
  ["content that is a number", message({ role: "user", content: 7 }), 422, "invalid_request", /content/],
  ["an unknown stream mode", ask("hi", { stream_mode: "all" }), 422, "invalid_request", /stream_mode/],
  [
    "an unknown approval mode",
    ask("hi", { config: { configurable: { approval: "no" } } }),
    422,
    "invalid_request",
    /approval/,
  ],
  ["an unknown checkpoint", ask("hi", { checkpoint_id: randomUUID() }), 404, "not_found", /Checkpoint/],
  ["a breakpoint", ask("hi", { interrupt_before: ["tools"] }), 422, "invalid_request", /approval/],
  ["a delay", ask("hi", { after_seconds: 60 }), 422, "invalid_request", /cannot be delayed/],
  ["huge metadata", ask("hi", { metadata: { a: "x".repeat(70_000) } }), 422, "invalid_request", /64 KB/],
  [
    "an answer to no question",
    { command: { resume: { decisions: [{ type: "approve" }] } } },
    409,
    "no_pending_approval",
    /./,
  ],
])("a run with %s is refused and changes nothing", async (_name, body, status, error, text) => {
  const before = await tenant.sdk.threads.get(thread);
  expectRefusal(await tenant.request("POST", `/threads/${thread}/runs/stream`, body), status, error, text);
  expect(await tenant.sdk.threads.get(thread)).toEqual(before);
  expect(await tenant.sdk.runs.list(thread)).toEqual([]);
  expect(await tenant.audit({ thread_id: thread })).toEqual([]);
});

test("a body of unknown length is held to the same limit", async () => {
  const body = ReadableStream.from([Buffer.alloc(600_000, " "), Buffer.alloc(600_000, " ")]);
  const response = await fetch(`${tenant.url}/threads`, {
    method: "POST",
    headers: { "x-api-key": tenant.key },
    body,
    duplex: "half",
  });
  expect([response.status, (await response.json()).error]).toEqual([413, "too_large"]);
});

test("JSON at the depth limit is accepted", async () => {
  expect((await tenant.request("POST", "/threads", nested(63))).status).toBe(200);
});

test.each([
  ["POST", `/threads/${randomUUID()}/runs/wait`, ask("hi"), 404, "not_found"],
  ["GET", "/threads/not-a-uuid", undefined, 422, "invalid_request"],
  ["GET", "/nowhere", undefined, 404, "not_found"],
  ["GET", "/audit/events?limit=1001", undefined, 422, "invalid_request"],
  ["GET", "/audit/events?since=yesterday", undefined, 422, "invalid_request"],
  ["GET", "/audit/events?agent_id=%00", undefined, 422, "invalid_request"],
  ["POST", "/sql", { sql: " " }, 422, "invalid_request"],
  ["PATCH", "/me", { active_agent: "nobody" }, 404, "not_found"],
])("%s %s is refused", async (method, path, body, status, error) => {
  expectRefusal(await tenant.request(method, path, body), status, error, /./);
});

test("a wrong key is refused, whatever it looks like", async () => {
  const otherSecret = tenant.key.slice(0, -4) + (tenant.key.endsWith("0000") ? "1111" : "0000");
  const otherTenant = `sbx_${randomUUID().replaceAll("-", "")}_${tenant.key.slice(-48)}`;
  for (const key of [undefined, "wrong", otherSecret, otherTenant]) {
    expectRefusal(await connect(tenant.url, key).request("GET", "/agents"), 401, "unauthorized", /key/);
  }
  expectRefusal(
    await tenant.request("POST", "/operator/tenants", { name: "Mine" }),
    401,
    "unauthorized",
    /operator/,
  );
});

test("one tenant reaches nothing of another's, even under the same thread id", async () => {
  const other = await newTenant({ sample_data: false });
  const run = await tenant.turn("/sql SELECT * FROM netops.devices");
  const { result_id } = JSON.parse(run.messages[2].content);
  for (const path of [
    `/threads/${run.thread}`,
    `/threads/${run.thread}/runs/${run.runId}/stream`,
    `/results/${result_id}`,
  ]) {
    expect((await other.request("GET", path)).status).toBe(404);
  }
  expect((await other.request("POST", "/sql", { sql: "SELECT * FROM netops.devices" })).status).toBe(422);
  expect(await other.audit({ run_id: run.runId })).toEqual([]);
  await other.newThread({ threadId: run.thread });
  expect((await other.sdk.threads.getState(run.thread)).values).toEqual({});
});

test("a thread that is meant to expire is refused, since it would be kept", async () => {
  const body = { ttl: { ttl: 5, strategy: "delete" } };
  expectRefusal(await tenant.request("POST", "/threads", body), 422, "invalid_request", /ttl/);
  expectRefusal(await tenant.request("PATCH", `/threads/${thread}`, body), 422, "invalid_request", /ttl/);
});
