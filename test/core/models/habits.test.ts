import { expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import { ask, newTenant, resultsOf, streamedText, textsOf } from "../../support/tenant.ts";

const CALL = '{"name": "execute_sql", "arguments": {"sql": "SELECT 1"}}';
const tenant = await newTenant();

test("a call written as text is run, and neither it nor the thinking is streamed as the answer", async () => {
  const pieces = (...texts) => ({ deltas: texts.map((content) => ({ content })) });
  const question = script(
    pieces(CALL.slice(0, 24), CALL.slice(24)),
    pieces("<thi", "nk>Maybe R3?</think>\n\n", "R4 is down."),
  );
  const thread = await tenant.newThread();
  const events = await Array.fromAsync(
    tenant.sdk.runs.stream(thread, "core", ask(question, { streamMode: ["messages-tuple"] })),
  );
  expect(streamedText(events)).toBe("R4 is down.");
  const { values } = await tenant.sdk.threads.getState(thread);
  expect(resultsOf(values)).toMatchObject([{ rows: [[1]] }]);
  expect(values.messages.at(-1)).toMatchObject({
    content: "R4 is down.",
    additional_kwargs: { reasoning_content: "Maybe R3?" },
  });
});

test("a call written as text waits for approval like any other", async () => {
  const values = await tenant.turn(script('{"name": "drop_table", "arguments": {"table": "sample.sales"}}'));
  expect(values.__interrupt__[0].value.action_requests).toMatchObject([{ name: "drop_table" }]);
  expect(await tenant.tableNames()).toContain("sample.sales");
});

test("an object sent as JSON text is decoded, and stored so", async () => {
  const args = { service: "sample-inventory", path: "/devices", params: '{"limit": 2}' };
  const values = await tenant.turn(
    script(call("api_request", args), call("execute_sql", JSON.stringify('{"sql": "SELECT 2"}')), "done"),
  );
  expect(values.messages[1].tool_calls[0].args.params).toEqual({ limit: 2 });
  expect(resultsOf(values)).toMatchObject([{ status: "success" }, { rows: [[2]] }]);
  expect(textsOf(values).at(-1)).toBe("done");
});
