import { expect, test } from "vitest";
import { newOwner } from "../../cli/support.ts";
import { teamOn } from "../../support/model-server.ts";
import { call, script } from "../../support/scripted-model.ts";
import { dataOf, newTenant, resultsOf, textsOf } from "../../support/tenant.ts";

const HALF = { text: "The first half", finish: "length" };

test.each([
  ["openai", { cut: "max_output_tokens" }, "length"],
  ["openai", { cut: "content_filter" }, "content_filter"],
  ["anthropic", { stop: "max_tokens" }, "length"],
  ["anthropic", { stop: "refusal" }, "content_filter"],
])("%s's %j is %s, and a run with no input goes on from it", async (provider, ending, reason) => {
  const { tenant } = await teamOn({ provider }, [{ text: "Half", ...ending }, { text: "The rest" }]);
  const { messages, thread } = await tenant.turn("tell me");
  expect(messages[1].response_metadata.finish_reason).toBe(reason);
  const goOn = async () => textsOf(await tenant.ok("POST", `/threads/${thread}/runs/wait`, {}));
  const whole = ["tell me", "Half", "Continue from where you stopped.", "The rest"];
  expect([await goOn(), await goOn()]).toEqual([whole, whole]);
});

const turnsIn = ({ body }) => (body.messages ?? body.input).filter(({ role }) => role !== "system");

test.each([
  ["custom", '"finish_reason"'],
  ["openai", "response.completed"],
  ["anthropic", "message_delta"],
])("a stopped answer of %s stays, less its call, and the next prompt is valid", async (provider, hangsAt) => {
  const unfinished = { reasoning: "Hm", call: ["call_1", "list_tables", {}], hangsAt };
  const { tenant, calls } = await teamOn({ provider }, [
    { ...unfinished, text: "Half" },
    unfinished,
    { text: "ok" },
  ]);
  const thread = await tenant.newThread();
  const hasCall = (events) => dataOf(events, "messages").some(([chunk]) => chunk.tool_call_chunks);
  for (const question of ["one", "two"]) {
    const { runId } = await tenant.startAndLeave(thread, question, hasCall);
    await tenant.sdk.runs.cancel(thread, runId, true);
    expect(await tenant.usage(runId)).toMatchObject([{ outcome: "cancelled" }]);
    expect((await tenant.sdk.runs.join(thread, runId)).messages.at(-1)).toMatchObject({
      tool_calls: [],
      response_metadata: { finish_reason: "cancelled", run_id: runId },
    });
  }
  expect(textsOf(await tenant.turn("three", { thread }))).toEqual(["one", "Half", "two", "", "three", "ok"]);

  const [logged] = await tenant.audit({ event_type: "assistant_output_final", order: "asc" });
  expect(logged.payload).toEqual({ text: "Half", cut_by: "stopped" });

  const turns = turnsIn(calls[2]);
  expect(turns.map(({ role }) => role)).toEqual(["user", "assistant", "user", "assistant", "user"]);
  const asText = (text) => (provider === "anthropic" ? [{ type: "text", text }] : text);
  expect([turns[1].content, turns[3].content]).toEqual([asText("Half"), asText("(The turn ended here.)")]);
  expect(JSON.stringify(turns)).not.toMatch(/call_1|Hm/);
});

test.each([
  [1000, HALF, "length", /output limit/],
  [3.6, HALF, "credits", /credits left/],
  [1000, { ...HALF, finish: "content_filter" }, "filter", /content filter/],
])("with %d credits and %j, the terminal and the log say: %s", async (credits, step, cut_by, words) => {
  const { tenant, run } = await newOwner({ credits, sample_data: false });
  const { stdout, stderr } = await run(["--json", "-a", "core", script(step)]);
  const { run_id, ...printed } = JSON.parse(stdout);
  expect(printed).toMatchObject({
    answer: HALF.text,
    cut_by,
    incomplete_because: expect.stringMatching(words),
  });
  expect(stderr).toMatch(words);
  expect(stderr).toMatch(/--thread \w+ continue/);
  expect(await tenant.audit({ run_id, event_type: "assistant_output_final" })).toMatchObject([
    { payload: { cut_by } },
  ]);
});

test("an agent is told that another's answer was cut, and a reply cut before its first word says why", async () => {
  const tenant = await newTenant({ sample_data: false });
  const asked = await tenant.turn(script(call("ask_agent", { agent: "netops", task: script(HALF) })));
  expect(resultsOf(asked)).toMatchObject([{ answer: HALF.text, cut_by: "length" }]);
  const { __error__ } = await tenant.turn(script({ reasoning: "Hm", finish: "length" }));
  expect(__error__.message).toMatch(/output limit.*None of it/);
});

test.each(["length", "content_filter"])(
  "a call cut by %s before its arguments is not run",
  async (finish) => {
    const tenant = await newTenant({ sample_data: false });
    const values = await tenant.turn(script({ ...call("list_agents", ""), finish }, "done"));
    expect(resultsOf(values)).toMatchObject([
      { status: "error", reason: expect.stringContaining("cut short here") },
    ]);
  },
);
