import { describe, expect, test } from "vitest";
import { OWN_KEY, refusal, replies, teamOn } from "../../support/model-server.ts";
import { resultsOf, textsOf } from "../../support/tenant.ts";

const SQL = { sql: "SELECT 1" };
const QUERY = ["call_1", "execute_sql", SQL];
const CACHE = { type: "ephemeral" };
const OPENAI = { provider: "openai", model: "gpt-5.6" };
const CLAUDE = { provider: "anthropic", model: "claude-sonnet-5-5" };

describe("OpenAI", () => {
  test("stores nothing, and gets its reasoning back beside the call that followed it", async () => {
    const usage = {
      input_tokens: 1000,
      input_tokens_details: { cached_tokens: 800 },
      output_tokens: 70,
      output_tokens_details: { reasoning_tokens: 60 },
    };
    const { tenant, calls } = await teamOn(OPENAI, [
      { reasoning: "sealed", call: QUERY, usage },
      { text: "One." },
    ]);
    const values = await tenant.turn("count");
    expect([resultsOf(values)[0].rows, textsOf(values).at(-1)]).toEqual([[[1]], "One."]);
    expect(calls[1]).toMatchObject({
      path: "/v1/responses",
      headers: { authorization: `Bearer ${OWN_KEY}` },
      body: {
        store: false,
        include: ["reasoning.encrypted_content"],
        instructions: expect.stringContaining("You are Core"),
      },
    });
    expect(calls[1].body.tools[0]).toMatchObject({ type: "function", name: "execute_sql", strict: false });
    expect(calls[1].body.input.slice(1)).toEqual([
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" },
      {
        type: "function_call",
        id: "fc_1",
        call_id: "call_1",
        name: "execute_sql",
        arguments: JSON.stringify(SQL),
      },
      { type: "function_call_output", call_id: "call_1", output: values.messages[2].content },
    ]);
    expect((await tenant.usage(values.runId))[0]).toMatchObject({
      input_tokens: 1000,
      cached_tokens: 800,
      output_tokens: 70,
      reasoning_tokens: 60,
      estimated: false,
    });
  });

  test("a server that lacks the API is told apart, with the way out", async () => {
    const { tenant } = await teamOn(OPENAI, [refusal(404, "Not Found")]);
    expect((await tenant.turn("hi")).__error__.message).toContain("choose the provider `custom`");
  });
});

describe("Anthropic", () => {
  test("is cached, thinks, gets its thinking back, and is priced by what was cached", async () => {
    const usage = { input_tokens: 100, cache_read_input_tokens: 2000, cache_creation_input_tokens: 400 };
    const settings = { ...CLAUDE, model: "claude-sonnet-4-6", workspace_id: "wrkspc_1" };
    const { tenant, calls } = await teamOn(settings, [
      { reasoning: "Query.", text: "Looking.", call: QUERY, usage },
      { text: "One." },
    ]);
    const values = await tenant.turn("count");
    expect(values.messages[1].additional_kwargs.reasoning_content).toBe("Query.");
    expect(calls[1]).toMatchObject({
      path: "/v1/messages",
      headers: {
        authorization: `Bearer ${OWN_KEY}`,
        "x-api-key": OWN_KEY,
        "anthropic-version": "2023-06-01",
        "anthropic-workspace-id": "wrkspc_1",
      },
      body: { thinking: { type: "adaptive" }, system: [{ cache_control: CACHE }] },
    });
    expect(calls[1].body.messages).toEqual([
      {
        role: "user",
        content: [{ type: "text", text: expect.stringMatching(/count$/), cache_control: CACHE }],
      },
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "Query.", signature: "signed Query." },
          { type: "text", text: "Looking." },
          { type: "tool_use", id: "call_1", name: "execute_sql", input: SQL },
        ],
      },
      {
        role: "user",
        content: [
          {
            type: "tool_result",
            tool_use_id: "call_1",
            content: values.messages[2].content,
            is_error: false,
            cache_control: CACHE,
          },
        ],
      },
    ]);
    const [first] = await tenant.usage(values.runId);
    expect(first).toMatchObject({
      input_tokens: 2500,
      cached_tokens: 2000,
      output_tokens: 5,
      estimated: false,
    });
    expect(first.cost_usd).toBeCloseTo((100 * 3 + 2000 * 0.3 + 400 * 3.75 + 5 * 15) / 1e6, 9);
  });

  test("thinking is left out once what came before it has changed, and later thinking is kept", async () => {
    const loading = { reasoning: "Load.", call: ["call_0", "load_skill", { name: "profile-data" }] };
    const { tenant, calls } = await teamOn(CLAUDE, [
      loading,
      { reasoning: "Query.", call: QUERY },
      { text: "One." },
    ]);
    await tenant.turn("count");
    const thoughts = calls[2].body.messages.flatMap(({ content }) =>
      content.flatMap(({ thinking }) => thinking ?? []),
    );
    expect(thoughts).toEqual(["Query."]);
  });

  test("an alias for a model that cannot think adaptively is asked again without", async () => {
    const older = ({ thinking }) =>
      thinking ? refusal(400, "adaptive thinking is not supported") : { text: "ok" };
    const { tenant } = await teamOn({ ...CLAUDE, model: "ours" }, [older]);
    expect(textsOf(await tenant.turn("hi")).at(-1)).toBe("ok");
  });

  test("a reply that breaks off is charged for its input as reported, and its output as seen", async () => {
    const events = replies.messages({
      text: "w".repeat(400),
      usage: { input_tokens: 7, cache_read_input_tokens: 900 },
    });
    const { tenant } = await teamOn(CLAUDE, [events.slice(0, -3)]);
    const { __error__, runId } = await tenant.turn("hi");
    expect(__error__.message).toContain("cut off");
    expect(await tenant.usage(runId)).toMatchObject([
      { input_tokens: 907, cached_tokens: 900, output_tokens: 100, estimated: true },
    ]);
  });
});

describe.each([OPENAI, CLAUDE])("$provider", (settings) => {
  test("an overload inside the stream is tried again, and a bad key is explained", async () => {
    const overloaded = [{ type: "error", error: { type: "overloaded_error", message: "Overloaded" } }];
    const { tenant } = await teamOn(settings, [overloaded, { text: "ok" }, refusal(401, `Not ${OWN_KEY}`)]);
    expect(textsOf(await tenant.turn("hi")).at(-1)).toBe("ok");
    expect((await tenant.turn("hi")).__error__.message).toBe(
      "The model provider refused the API key (HTTP 401): Not [redacted]",
    );
  });

  test("reasoning that another account cannot open does not end the thread", async () => {
    const strict = (body) =>
      JSON.stringify(body).includes("sealed")
        ? refusal(400, "The encrypted content or its signature could not be verified")
        : { text: "Still here." };
    const { tenant } = await teamOn(settings, [{ reasoning: "sealed", text: "First." }, strict]);
    const { thread } = await tenant.turn("one");
    expect(textsOf(await tenant.turn("two", { thread })).at(-1)).toBe("Still here.");
  });

  test("an image goes in the API's own form", async () => {
    const { tenant, calls } = await teamOn(settings, [{ text: "A dot." }]);
    await tenant.turn([{ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } }]);
    const { input, messages } = calls[0].body;
    expect((input ?? messages)[0].content.at(-1)).toMatchObject(
      input
        ? { type: "input_image", image_url: "data:image/png;base64,AAAA" }
        : { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } },
    );
  });
});

test("a thread changes provider at every turn, and none is sent what only another can read", async () => {
  const providers = [{}, OPENAI, CLAUDE, { model: "mistral-large" }, { model: "deepseek-chat" }];
  const answers = providers.flatMap((_, n) => [
    {
      reasoning: `private ${n}`,
      call: [n === 0 ? "functions.execute_sql:0" : `call_${n}`, "execute_sql", SQL],
    },
    { reasoning: `private ${n}`, text: `answer ${n}` },
  ]);
  const { tenant, calls, use } = await teamOn({}, answers);
  const thread = await tenant.newThread();
  for (const [n, settings] of providers.entries()) {
    await use(settings);
    expect(textsOf(await tenant.turn("next", { thread })).at(-1)).toBe(`answer ${n}`);
    const sent = JSON.stringify(calls.at(-1).body);
    expect(new Set(sent.match(/private \d/g))).toEqual(new Set([`private ${n}`]));
    expect(sent.match(/answer \d/g) ?? []).toHaveLength(n);
  }
  const [, toClaude, toMistral] = [3, 5, 7].map((at) =>
    calls[at].body.messages?.flatMap((each) => each.tool_calls ?? each.content),
  );
  const ids = (parts) => parts.flatMap((part) => part?.id ?? []);
  expect(ids(toClaude)).toEqual([expect.stringMatching(/^\w{9}$/), "call_1", "call_2"]);
  expect(toClaude.flatMap(({ tool_use_id }) => tool_use_id ?? [])).toEqual(ids(toClaude));
  expect(ids(toMistral)).toEqual(Array(4).fill(expect.stringMatching(/^[a-z0-9]{9}$/)));
});

describe("Chat Completions", () => {
  test("DeepSeek gets reasoning on every turn, even one that another model wrote", async () => {
    const { tenant, calls, use } = await teamOn({}, [{ text: "a" }, { reasoning: "Hm.", text: "b" }]);
    const { thread } = await tenant.turn("one");
    await use({ model: "deepseek-v4-pro" });
    for (const question of ["two", "three"]) await tenant.turn(question, { thread });
    const answers = calls[2].body.messages.filter(({ role }) => role === "assistant");
    expect(answers.map(({ reasoning_content }) => reasoning_content)).toEqual([" ", "Hm."]);
  });

  test("OpenRouter is told to cache Claude, and its own figure is the cost", async () => {
    const usage = { prompt_tokens: 50, completion_tokens: 5, cost: 0.0123 };
    const { tenant, calls, use } = await teamOn(
      { provider: "openrouter", model: "anthropic/claude-sonnet-4.6" },
      [{ text: "ok", usage }],
    );
    expect(await tenant.usage((await tenant.turn("hi")).runId)).toMatchObject([{ cost_usd: 0.0123 }]);
    expect(calls[0].body.messages.map(({ content }) => content.at(-1).cache_control)).toEqual([CACHE, CACHE]);

    await use({ provider: "custom" });
    expect(await tenant.usage((await tenant.turn("hi")).runId)).toMatchObject([{ cost_usd: 0 }]);
    expect(JSON.stringify(calls[1].body)).not.toContain("cache_control");
  });
});
