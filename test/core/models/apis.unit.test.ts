import { describe, expect, test } from "vitest";
import { humanMessage } from "../../../src/core/engine/messages.ts";
import { callModel } from "../../../src/core/models/call.ts";
import { keyCredential } from "../../../src/core/models/client.ts";
import { platformModel } from "../../../src/core/models/config.ts";
import { replies } from "../../support/model-server.ts";

/** Makes one call with the platform's settings, and keeps the request from leaving. */
async function callWith(settings, { reply = replies.chat({ text: "ok" }), ...prompt } = {}) {
  const config = platformModel({ SIGNALBOX_MODEL_KEY: "k", ...settings });
  let sent;
  const send = async (url, init) => {
    sent = { url, body: JSON.parse(init.body) };
    return new Response(reply.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  };
  const request = {
    system: "Be brief.",
    messages: [humanMessage("hi")],
    tools: [],
    inputTokens: 9,
    onDelta() {},
  };
  const call = await callModel(config, send, { ...request, ...prompt, signal: new AbortController().signal });
  return { ...call, ...sent, headers: keyCredential(config, "k").headers("k") };
}

describe("OpenAI", () => {
  test.each([
    "https://team.openai.azure.com",
    "https://team.openai.azure.com/openai/v1/",
    "https://team.openai.azure.com/openai/deployments/ours",
  ])("Azure is reached from %s", async (SIGNALBOX_MODEL_URL) => {
    const settings = { SIGNALBOX_MODEL_PROVIDER: "openai", SIGNALBOX_MODEL: "ours", SIGNALBOX_MODEL_URL };
    expect(
      await callWith(settings, { reply: replies.responses({ text: "ok" }), maxOutputTokens: 99 }),
    ).toMatchObject({
      url: "https://team.openai.azure.com/openai/v1/responses",
      headers: { "api-key": "k" },
      body: { max_output_tokens: 99 },
      reply: { text: "ok" },
    });
  });
});

describe("Anthropic", () => {
  test.each([
    ["claude-opus-5-6", 8192, "adaptive"],
    ["claude-opus-4-6", 8192, "adaptive"],
    ["claude-haiku-4-5-20251001", 8192, "enabled"],
    ["claude-sonnet-4-20250514", 8192, "enabled"],
    ["claude-3.7-sonnet", 8192, "enabled"],
    ["claude-4.5-haiku", 8192, "enabled"],
    ["claude-sonnet-4-5", 900, undefined],
    ["claude-3-5-haiku-latest", 8192, undefined],
  ])("%s with room for %i tokens thinks: %s", async (SIGNALBOX_MODEL, maxOutputTokens, type) => {
    const prompt = { reply: replies.messages({ text: "ok" }), maxOutputTokens };
    const { url, body } = await callWith({ SIGNALBOX_MODEL_PROVIDER: "anthropic", SIGNALBOX_MODEL }, prompt);
    expect([url, body.thinking?.type]).toEqual(["https://api.anthropic.com/v1/messages", type]);
    expect(body.thinking?.budget_tokens ?? 0).toBeLessThan(body.max_tokens);
    expect(body.max_tokens).toBeLessThanOrEqual(maxOutputTokens);
  });
});

describe("Chat Completions", () => {
  test("the operator's price wins over OpenRouter's figure", async () => {
    const reply = replies.chat({ text: "ok", usage: { prompt_tokens: 50, completion_tokens: 5, cost: 9 } });
    const costWith = async (SIGNALBOX_MODEL_PRICE) =>
      (
        await callWith(
          { SIGNALBOX_MODEL_PROVIDER: "openrouter", SIGNALBOX_MODEL: "m", SIGNALBOX_MODEL_PRICE },
          { reply },
        )
      ).usage.reportedUsd;
    expect([await costWith(), await costWith("1,2")]).toEqual([9, undefined]);
  });

  test.each([
    [undefined, "max_completion_tokens"],
    ["https://dashscope.aliyuncs.com/compatible-mode/v1", "max_completion_tokens"],
    ["https://team.openai.azure.com/openai/v1", "max_completion_tokens"],
    ["https://llm.invalid/v1", "max_tokens"],
  ])("the limit at %s is %s, which bounds thinking too", async (SIGNALBOX_MODEL_URL, field) => {
    const { body } = await callWith({ SIGNALBOX_MODEL_URL }, { maxOutputTokens: 99 });
    expect(Object.entries(body).filter(([name]) => name.startsWith("max_"))).toEqual([[field, 99]]);
  });
});
