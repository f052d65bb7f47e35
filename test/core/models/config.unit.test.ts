import { describe, expect, test } from "vitest";
import { platformModel } from "../../../src/core/models/config.ts";
import { providerFailure } from "../../../src/core/models/failures.ts";
import { windowOf } from "../../../src/core/models/window.ts";

describe("settings", () => {
  test("a key alone means Qwen 3.5", () => {
    expect(platformModel({ SIGNALBOX_MODEL_KEY: "k" })).toMatchObject({
      provider: "qwen",
      model: "qwen3.5-plus",
    });
  });

  test.each([
    ["OpenAI", "api.openai.com"],
    ["anthropic", "api.anthropic.com"],
    ["openrouter", "openrouter.ai"],
  ])("%s has its own address", (provider, host) => {
    const config = platformModel({
      SIGNALBOX_MODEL_PROVIDER: provider,
      SIGNALBOX_MODEL: "m",
      SIGNALBOX_MODEL_KEY: "k",
    });
    expect(new URL(config.baseUrl).host).toBe(host);
  });

  test.each([
    [{ SIGNALBOX_MODEL: "gpt-5" }, /SIGNALBOX_MODEL is gpt-5.*SIGNALBOX_MODEL_PROVIDER/],
    [{ SIGNALBOX_MODEL: "qwen/qwen3.5-plus" }, /SIGNALBOX_MODEL is qwen\/.*SIGNALBOX_MODEL_PROVIDER/],
    [{ SIGNALBOX_MODEL_KEY: "sk-ant-api03-k" }, /^SIGNALBOX_MODEL_KEY is not a key of Qwen's/],
  ])("a key is not sent to Qwen with %j", (settings, message) => {
    expect(() => platformModel({ SIGNALBOX_MODEL_KEY: "k", ...settings })).toThrow(message);
    const named = { SIGNALBOX_MODEL_KEY: "k", SIGNALBOX_MODEL_PROVIDER: "qwen", ...settings };
    expect(platformModel(named).provider).toBe("qwen");
  });

  test("a model on this network is given longer to start its answer", () => {
    const silenceAt = (SIGNALBOX_MODEL_URL) => platformModel({ SIGNALBOX_MODEL_URL }).silenceMs;
    expect([silenceAt("http://localhost:8080/v1"), silenceAt("https://llm.invalid/v1")]).toEqual([
      600_000, 120_000,
    ]);
  });

  test("neither a key nor a URL means no model", () => {
    expect(platformModel({ SIGNALBOX_MODEL: "m" })).toBeUndefined();
  });
});

test.each([
  ["qwen", { code: "insufficient_quota" }, { status: 429 }, true],
  ["openai", { code: "insufficient_quota" }, { status: 429 }, false],
  ["anthropic", { type: "overloaded_error" }, undefined, true],
])("whether %s's %j is worth another try", (provider, body, http, transient) => {
  expect(providerFailure({ provider, baseUrl: "http://localhost/v1" }, body, http).transient).toBe(transient);
});

test.each([
  [{}, 1_000_000],
  [{ SIGNALBOX_MODEL_PROVIDER: "anthropic", SIGNALBOX_MODEL: "claude-haiku-4-5-20251001" }, 200_000],
  [{ SIGNALBOX_MODEL_PROVIDER: "openai", SIGNALBOX_MODEL: "unheard-of" }, 128_000],
  [{ SIGNALBOX_MODEL_CONTEXT: "50000" }, 50_000],
])("with %j the window is %i", (settings, tokens) => {
  expect(windowOf(platformModel({ SIGNALBOX_MODEL_KEY: "k", ...settings }), null).contextTokens).toBe(tokens);
});
