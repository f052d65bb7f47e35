import { describe, expect, test } from "vitest";
import { refusal, teamOn } from "../../support/model-server.ts";
import { isForSummary } from "../../support/scripted-model.ts";
import { textsOf } from "../../support/tenant.ts";

const windowShown = async (tenant) => (await tenant.ok("GET", "/provider")).context_tokens;
const listing = (fields) => ({ "/v1/models": { data: [{ id: "other" }, { id: "m", ...fields }] } });
const ollama = (context_length) => ({ "/api/ps": { models: [{ name: "m:latest", context_length }] } });
const counted = (prompt_tokens) => ({ text: "ok", usage: { prompt_tokens, completion_tokens: 1 } });

/** A thread of 500 tokens a message. */
function longThread(tenant, length = 40) {
  const messages = Array.from({ length }, (_, n) => ({
    role: n % 2 ? "assistant" : "user",
    content: "old ".repeat(500),
  }));
  return tenant.newThread({ supersteps: [{ updates: [{ values: { messages }, asNode: "model" }] }] });
}

test.each([
  ["vLLM", listing({ max_model_len: 9000 })],
  ["a gateway", listing({ context_length: 9000 })],
  ["llama.cpp", { "/props": { default_generation_settings: { n_ctx: 9000 } } }],
  ["Ollama", ollama(9000)],
])(
  "the window that %s states is shown and kept to, and a setting can only lower it",
  async (_name, pages) => {
    const { tenant, calls, use } = await teamOn({}, [{ text: "ok" }], pages);
    expect(await windowShown(tenant)).toBe(9000);
    await tenant.turn("and now?", { thread: await longThread(tenant) });
    expect(Math.max(...calls.map(({ body }) => JSON.stringify(body).length / 4))).toBeLessThan(9000);
    expect(await use({ context_tokens: 128_000 })).toMatchObject({
      context_tokens: 9000,
      max_context_tokens: 128_000,
    });
    expect(await use({ context_tokens: 5000 })).toMatchObject({ context_tokens: 5000 });
  },
);

test("a turn that cannot fit names the remedy, and works as soon as that is applied", async () => {
  const { tenant, calls, pages } = await teamOn({}, [{ text: "ok" }], ollama(4096));
  const { __error__, thread } = await tenant.turn("word ".repeat(4000));
  expect(__error__.message).toMatch(/4,096 tokens.*OLLAMA_CONTEXT_LENGTH/);
  expect(calls).toEqual([]);
  Object.assign(pages, ollama(32_768));
  expect(textsOf(await tenant.ok("POST", `/threads/${thread}/runs/wait`, {})).at(-1)).toBe("ok");
});

describe("an overflow", () => {
  const upTo = (tokens, message) => (body) =>
    JSON.stringify(body).length / 4 > tokens ? refusal(400, message) : { text: "ok" };

  test.each([
    ["that names the window", "This model's maximum context length is 12000 tokens."],
    ["that does not", "The prompt is too long"],
  ])("%s is remembered in other threads", async (_name, message) => {
    const { tenant, calls } = await teamOn({}, [upTo(12_000, message)]);
    for (let n = 0; n < 2; n++)
      expect(textsOf(await tenant.turn("and now?", { thread: await longThread(tenant) })).at(-1)).toBe("ok");
    const answers = calls.filter(({ body }) => !isForSummary(body));
    expect(answers).toHaveLength(3);
    expect(answers[2].body.messages.length).toBe(answers[1].body.messages.length);
    expect(await windowShown(tenant)).toBeLessThan(20_000);
  });

  test("never refuses a later message that the model might take", async () => {
    const { tenant } = await teamOn({}, [refusal(400, "The prompt is too long"), { text: "ok" }]);
    await tenant.turn("and now?", { thread: await longThread(tenant) });
    expect(textsOf(await tenant.turn("word ".repeat(20_000))).at(-1)).toBe("ok");
  });

  test("in bytes teaches nothing", async () => {
    const { tenant } = await teamOn({}, [refusal(413, "Too large"), { text: "ok" }]);
    await tenant.turn("and now?", { thread: await longThread(tenant) });
    expect(await windowShown(tenant)).toBe(128_000);
  });
});

describe("a prompt that the server may have cut", () => {
  const LONG = "word ".repeat(2400);

  test.each([
    ["at the stated window", ollama(8192), 8192],
    ["at half of Ollama's, as newer versions cut", ollama(8192), 4098],
    ["at Ollama's default, when none is stated", {}, 4096],
  ])("is an error with the count %s", async (_name, pages, count) => {
    const { tenant } = await teamOn({}, [counted(count)], pages);
    const { __error__, thread, runId } = await tenant.turn(LONG);
    expect(__error__).toEqual({
      error: "prompt_cut",
      message: expect.stringContaining("OLLAMA_CONTEXT_LENGTH"),
    });
    expect(textsOf((await tenant.sdk.threads.getState(thread)).values)).toEqual([LONG]);
    expect(await tenant.usage(runId)).toMatchObject([{ outcome: "error", input_tokens: count }]);
  });

  test.each([
    ["merely low", {}, 700, LONG],
    ["low, under a stated window", ollama(32_768), 4096, LONG],
    ["at a default window by chance", {}, 4096, "word ".repeat(900)],
  ])("is none with a count that is %s", async (_name, pages, count, question) => {
    const { tenant } = await teamOn({}, [counted(count)], pages);
    expect(textsOf(await tenant.turn(question)).at(-1)).toBe("ok");
  });
});

test("a hosted provider's count is never taken for Ollama's window", async () => {
  const { tenant } = await teamOn({ provider: "qwen" }, [counted(4096)]);
  expect(textsOf(await tenant.turn("好".repeat(4000))).at(-1)).toBe("ok");
});

test.each([
  ["a server that was busy", refusal(500, "Context size has been exceeded."), 40],
  ["a prompt far below the stated window", refusal(400, "The prompt is too long"), 8],
])("the overflow of %s teaches nothing", async (_name, answer, length) => {
  const { tenant } = await teamOn({}, [answer, { text: "ok" }], listing({ context_length: 32_768 }));
  expect(textsOf(await tenant.turn("and now?", { thread: await longThread(tenant, length) })).at(-1)).toBe(
    "ok",
  );
  expect(await windowShown(tenant)).toBe(32_768);
});

test("a window that was learned from a refusal bounds the reply too", async () => {
  const strict = ({ max_tokens }) =>
    max_tokens > 10_000 ? refusal(400, "The maximum context length is 16384") : { text: "ok" };
  const { tenant, calls } = await teamOn({ provider: "anthropic" }, [strict]);
  expect(textsOf(await tenant.turn("hi")).at(-1)).toBe("ok");
  expect(calls.map(({ body }) => body.max_tokens)).toEqual([25_600, 3276]);
});
