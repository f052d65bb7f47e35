import { beforeAll, describe, expect, test } from "vitest";
import { LIMITS } from "../../../src/shared/limits.ts";
import { call, saidIn, script } from "../../support/scripted-model.ts";
import { ask, modelRequests, newTenant, resultsOf, textsOf, typesOf } from "../../support/tenant.ts";

let tenant;

beforeAll(async () => {
  tenant = await newTenant();
});

const select = (what) => ["execute_sql", { sql: `SELECT ${what}` }];
const step = (...calls) => ({ calls });
const toolNames = ({ body }) => body.tools.map((tool) => tool.function.name);

test("a step's calls run side by side and are answered in order", async () => {
  const [slow, quick] = [script({ words: 20, delayMs: 50 }), script("quick")];
  const helper = (task) => ["ask_agent", { agent: "netops", task }];
  const values = await tenant.turn(script(step(helper(slow), helper(quick))));
  expect(resultsOf(values).map(({ answer }) => answer.slice(0, 5))).toEqual(["w1 w2", "quick"]);
  const finished = await tenant.audit({ run_id: values.runId, event_type: "tool_call" });
  expect(finished.map(({ payload }) => payload.args.task)).toEqual([quick, slow]);
});

test("bad calls come back as results that say what to do", async () => {
  const calls = [
    ["no such tool!", {}],
    ["execute_sql", { query: 1 }],
    ["execute_sql", '{"sql": '],
    ["execute_sql", "[1]"],
  ];
  const values = await tenant.turn(script({ calls }, "recovered"));
  expect(resultsOf(values).map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/Unknown tool "no such tool!". The tools are: execute_sql, /),
    expect.stringMatching(/Invalid arguments for execute_sql. sql: .*expected string/),
    expect.stringContaining('not a valid JSON object: {"sql": '),
    expect.stringContaining("not a valid JSON object: [1]"),
  ]);
  expect(textsOf(values).at(-1)).toBe("recovered");
});

test("a run stops at the step limit, and the thread can go on", async () => {
  const question = script(...Array.from({ length: 60 }, (_, n) => call("list_agents", { n })));
  const { __error__, thread } = await tenant.turn(question);
  expect(__error__).toMatchObject({ error: "step_limit", message: expect.stringContaining("50") });
  expect(await modelRequests(question)).toHaveLength(LIMITS.modelSteps);
  expect(textsOf(await tenant.turn("go on", { thread })).at(-1)).toBe("echo: go on");
});

test.each([
  ["one call", [1], 4],
  ["a cycle of two", [1, 2], 8],
])("a model that repeats %s is warned, then stopped", async (_name, cycle, requests) => {
  const question = script(
    ...Array(10)
      .fill(cycle)
      .flat()
      .map((n) => step(select(n))),
  );
  const { __error__, thread } = await tenant.turn(question);
  expect(__error__.error).toBe("model_repeating");
  expect(await modelRequests(question)).toHaveLength(requests);
  expect(resultsOf((await tenant.sdk.threads.getState(thread)).values).at(-1).reason).toContain(
    "already made this exact call",
  );
});

test("a skill's tools stay out of the request until it is loaded", async () => {
  const profile = call("profile_table", { table: "netops.devices" });
  const question = script(profile, call("load_skill", { name: "profile-data" }), profile);
  const values = await tenant.turn(question);
  const [early, loaded, profiled] = resultsOf(values);
  expect(early.reason).toContain('load_skill with "profile-data" first');
  expect(loaded.instructions).toContain("profile_table");
  expect(profiled.rows).toContainEqual(["platform", "TEXT", 6, 0, 2, "cisco_ios", "juniper_junos"]);

  const [first, second, third] = (await modelRequests(question)).map(toolNames);
  expect(first).not.toContain("profile_table");
  expect([second, third]).toEqual([first, [...first, "profile_table"]]);
  const later = script("later");
  await tenant.turn(later, { thread: values.thread });
  expect(toolNames((await modelRequests(later))[0])).toEqual(third);
});

test("a sub-agent has its own context, and shows only in a stream that asks for it", async () => {
  const task = script(step(select("count(*) FROM netops.devices")), "six");
  const question = `private remark ${script(call("ask_agent", { agent: "netops", task }), "done")}`;
  const run = async (streamSubgraphs) => {
    const thread = await tenant.newThread();
    const options = { streamMode: ["updates", "values"], streamSubgraphs };
    return Array.fromAsync(tenant.sdk.runs.stream(thread, "core", ask(question, options)));
  };
  const events = await run(true);
  const values = events.findLast(({ event }) => event === "values").data;
  expect(typesOf(values)).toEqual(["human", "ai", "tool", "ai"]);
  expect(resultsOf(values)).toEqual([{ status: "success", agent: "netops", answer: "six" }]);
  const nested = `updates|tools:${values.messages[1].tool_calls[0].id}`;
  expect(events.filter(({ event }) => event === nested)).toHaveLength(3);

  const [{ body }] = await modelRequests(task);
  expect(body.messages.map(saidIn)).toEqual([expect.stringContaining("You are NetOps"), task]);
  const usage = await tenant.usage(events[0].data.run_id);
  expect(usage.map(({ agent_id }) => agent_id)).toEqual(["core", "netops", "netops", "core"]);
  expect((await run(false)).filter(({ event }) => event.includes("|"))).toEqual([]);
});

test("a sub-agent's task is never taken for a slash command", async () => {
  const task = '/tool drop_table {"table": "sample.sales"}';
  expect(resultsOf(await tenant.turn(script(call("ask_agent", { agent: "netops", task }))))[0].answer).toBe(
    `echo: ${task}`,
  );
});

test("each request starts with the whole of the one before", async () => {
  const [first, second] = [script(step(select(1)), "one"), script(step(select(2)), "two")];
  await tenant.turn(second, { thread: (await tenant.turn(first)).thread });
  const bodies = [...(await modelRequests(first)), ...(await modelRequests(second))].map(({ body }) => body);
  expect(bodies).toHaveLength(4);
  for (const [index, body] of bodies.slice(1).entries()) {
    expect(body.tools).toEqual(bodies[0].tools);
    expect(body.messages.slice(0, bodies[index].messages.length)).toEqual(bodies[index].messages);
  }
});

describe("too much text", () => {
  test("a huge result is cut for the model and whole behind its handle", async () => {
    const values = await tenant.turn(
      script(step(select("printf('%.*c', 1200000, 'x') || '汉' AS wide, 7 AS n"))),
    );
    const [result] = resultsOf(values);
    expect(Buffer.byteLength(values.messages[2].content)).toBeLessThanOrEqual(LIMITS.toolResultBytes);
    expect(result).toMatchObject({
      status: "success",
      columns: ["wide", "n"],
      row_count: 1,
      truncated: expect.any(String),
    });
    expect(result.rows[0][1]).toBe(7);
    expect((await tenant.ok("GET", `/results/${result.result_id}`)).items[0][0]).toHaveLength(1_200_001);
  });

  test("a question that cannot fit says so, and does not block the next", async () => {
    const { __error__, thread } = await tenant.turn("x".repeat(900_000));
    expect(__error__).toMatchObject({
      error: "context_overflow",
      message: expect.stringContaining("does not fit"),
    });
    expect(textsOf(await tenant.turn("short", { thread })).at(-1)).toBe("echo: short");
  });

  test("when the provider's context is smaller than expected, old turns give way", async () => {
    const earlier = Array.from({ length: 20 }, (_, n) => ({
      role: n % 2 ? "assistant" : "user",
      content: "old ".repeat(200),
    }));
    const question = script({ text: "fits", maxMessages: 6 });
    // The team remembers an overflow, so this one has a team to itself.
    const { sdk } = await newTenant({ sample_data: false });
    const values = await sdk.runs.wait(null, "core", { input: { messages: [...earlier, question] } });
    expect(textsOf(values)).toHaveLength(22);
    expect(textsOf(values).at(-1)).toBe("fits");
  });
});

test("an empty reply is a failure that can be retried, and the history stays", async () => {
  const { thread } = await tenant.turn("first");
  const question = script({ text: " \n" });
  expect((await tenant.turn(question, { thread })).__error__.error).toBe("empty_reply");
  const state = await tenant.sdk.threads.getState(thread);
  expect(textsOf(state.values)).toEqual(["first", "echo: first", question]);
  expect(state.tasks[0].error).toContain("empty reply");

  await tenant.ok("POST", `/threads/${thread}/runs/wait`, {});
  expect(await modelRequests(question)).toHaveLength(2);
});
