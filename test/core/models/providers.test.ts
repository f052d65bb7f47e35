import { beforeAll, describe, expect, test } from "vitest";
import { script } from "../../support/scripted-model.ts";
import { modelRequests, newTenant, resultsOf, textsOf } from "../../support/tenant.ts";

let tenant;

beforeAll(async () => {
  tenant = await newTenant();
});

const sqlCall = (n, fields) => ({
  ...fields,
  function: { name: "execute_sql", arguments: `{"sql":"SELECT ${n}"}` },
});

describe("retries", () => {
  test.each([429, 500, 503])("HTTP %i is retried, and the call is recorded once", async (status) => {
    const question = script({ status, times: 2, text: "recovered" });
    const values = await tenant.turn(question);
    expect(textsOf(values).at(-1)).toBe("recovered");
    expect(await modelRequests(question)).toHaveLength(3);
    expect(await tenant.usage(values.runId)).toMatchObject([
      { outcome: "success", input_tokens: 100, estimated: false },
    ]);
  });

  test.each([
    ["a refusal", { status: 400 }, /refused the request \(HTTP 400\): scripted failure/],
    ["a long Retry-After", { status: 429, headers: { "retry-after": "600" } }, /rate limit/],
    [
      "an empty account",
      { status: 429, body: { error: { code: "insufficient_quota", message: "pay" } } },
      /no credit left/,
    ],
    ["a redirect", { status: 307, headers: { location: "/v2" } }, /redirects/],
    ["a web page", { raw: "<html>Welcome</html>", contentType: "text/html" }, /often ends in \/v1/],
    ["a cut after output began", { text: "half", ending: "cut" }, /cut off/],
  ])("%s is not", async (_name, step, message) => {
    const question = script(step);
    const { __error__, runId } = await tenant.turn(question);
    expect(__error__.message).toMatch(message);
    expect(await modelRequests(question)).toHaveLength(1);
    expect(await tenant.usage(runId)).toMatchObject([{ outcome: "error" }]);
  });
});

test("an error never shows the provider's key", async () => {
  const { __error__, runId } = await tenant.turn(
    script({ status: 401, body: { error: { message: "Incorrect key: platform-model-key" } } }),
  );
  expect(__error__.message).toBe(
    "The model provider refused the API key (HTTP 401): Incorrect key: [redacted]",
  );
  expect((await tenant.audit({ run_id: runId, event_type: "run_failed" }))[0].payload).toEqual(__error__);
});

test("reasoning fields go back untouched on the turn after a tool call", async () => {
  const detail = { type: "reasoning.text", index: 0, format: "f" };
  const extra_content = { google: { thought_signature: "sig-1" } };
  const deltas = [
    { reasoning_content: "First, ", reasoning_details: [{ ...detail, text: "First, ", signature: "" }] },
    { reasoning_content: "query.", reasoning_details: [{ ...detail, text: "query." }] },
    {
      reasoning_details: [
        { ...detail, signature: "signed" },
        { type: "reasoning.encrypted", data: "opaque" },
      ],
    },
    { tool_calls: [sqlCall(1, { id: "call_1", index: 0, extra_content })] },
  ];
  const question = script({ deltas }, "done");
  await tenant.turn(question);
  expect((await modelRequests(question))[1].body.messages[2]).toEqual({
    role: "assistant",
    content: null,
    reasoning_content: "First, query.",
    reasoning_details: [
      { ...detail, text: "First, query.", signature: "signed" },
      { type: "reasoning.encrypted", data: "opaque" },
    ],
    tool_calls: [sqlCall(1, { id: "call_1", type: "function", extra_content })],
  });
});

test.each([
  ["no index", [sqlCall(1, { id: "a" }), sqlCall(2, { id: "b" })]],
  ["no index and empty ids", [sqlCall(1, { id: "" }), sqlCall(2, { id: "" })]],
  ["one index for both", [sqlCall(1, { id: "a", index: 0 }), sqlCall(2, { id: "b", index: 0 })]],
  ["one id for both", [sqlCall(1, { id: "a", index: 0 }), sqlCall(2, { id: "a", index: 1 })]],
  ["an index from 1", [sqlCall(1, { id: "a", index: 1 }), sqlCall(2, { id: "b", index: 2 })]],
  [
    "interleaved pieces that repeat the name",
    [
      { index: 0, id: "a", function: { name: "execute_sql", arguments: '{"sql":' } },
      { index: 1, id: "b", function: { name: "execute_sql", arguments: '{"sql":' } },
      { index: 0, id: "", function: { name: "execute_sql", arguments: '"SELECT 1"}' } },
      { index: 1, function: { name: "", arguments: '"SELECT 2"}' } },
    ],
  ],
])("calls with %s run, though the stream ends in `stop`", async (_name, pieces) => {
  const values = await tenant.turn(
    script({ deltas: pieces.map((piece) => ({ tool_calls: [piece] })), finish: "stop" }),
  );
  expect(resultsOf(values).map(({ rows }) => rows)).toEqual([[[1]], [[2]]]);
  expect(new Set(values.messages[1].tool_calls.map(({ id }) => id)).size).toBe(2);
});

test("a server that ignores `stream` is understood", async () => {
  const whole = {
    choices: [{ message: { content: "whole" }, finish_reason: "stop" }],
    usage: { prompt_tokens: 3, completion_tokens: 1 },
  };
  const values = await tenant.turn(script({ raw: JSON.stringify(whole), contentType: "application/json" }));
  expect(values.messages[1]).toMatchObject({ content: "whole", usage_metadata: { total_tokens: 4 } });
});
