import { expect, test } from "vitest";
import table from "../../../prices/table.json" with { type: "json" };
import { platformModel } from "../../../src/core/models/config.ts";
import { affordableOutput, costOf, listedPrice, mostMicros } from "../../../src/core/models/prices.ts";
import { NO_USAGE } from "../../../src/core/models/usage.ts";

const tiered = [
  { input: 1, output: 2, cached: 0.1, cache_write: 1.25, reasoning: 8 },
  { above: 1000, input: 10, output: 20 },
];

test.each([
  [{ inputTokens: 1000 }, 0.001],
  [{ inputTokens: 1001 }, 0.01001],
  [{ inputTokens: 1000, cachedTokens: 600, cacheWriteTokens: 200 }, 0.00051],
  [{ outputTokens: 300, reasoningTokens: 100 }, 0.0012],
  [{ inputTokens: 2000, cachedTokens: 2000 }, 0.02],
])("%j costs $%d", (usage, usd) => {
  expect(costOf(tiered, { ...NO_USAGE, ...usage })).toEqual({ usd, micros: Math.round(usd * 2e9) });
});

test("a part of a micro is rounded up", () => {
  expect(costOf([{ input: 0.0001, output: 0 }], { ...NO_USAGE, inputTokens: 1 }).micros).toBe(1);
});

test("the affordable output is the longest that could be paid for, even as reasoning after a cache write", () => {
  const tokens = affordableOutput(tiered, 100, 8192, 1_000_000);
  expect(tokens).toBe(46);
  expect(mostMicros(tiered, 100, tokens + 1)).toBeGreaterThan(1_000_000);
});

test("the table is dated, and finds a model by any case or snapshot date", () => {
  expect(table.about.date).toMatch(/^\d{4}-\d\d-\d\d$/);
  expect(listedPrice("anthropic", "Claude-Sonnet-4-5-20250929")).toBe(
    listedPrice("anthropic", "claude-sonnet-4-5"),
  );
  expect(listedPrice("anthropic", "claude-sonnet-4-5")).not.toEqual([]);
  expect(listedPrice("custom", "claude-sonnet-4-5")).toEqual([]);
});

test("the default model has a price, and the operator's wins", () => {
  const priceWith = (SIGNALBOX_MODEL_PRICE) =>
    platformModel({ SIGNALBOX_MODEL_KEY: "k", SIGNALBOX_MODEL_PRICE }).price;
  expect(priceWith()).not.toEqual([]);
  expect(priceWith("1, 2.5")).toEqual([{ input: 1, output: 2.5 }]);
  for (const wrong of ["1", "1;2", "-1,2", "0,4;1,2", "a,b"])
    expect(() => priceWith(wrong)).toThrow(/SIGNALBOX_MODEL_PRICE/);
});

test("Qwen in mainland China has prices of its own", () => {
  const at = (SIGNALBOX_MODEL_URL) =>
    platformModel({ SIGNALBOX_MODEL_KEY: "k", SIGNALBOX_MODEL_PROVIDER: "qwen", SIGNALBOX_MODEL_URL })
      .price[0];
  expect(at("https://dashscope.aliyuncs.com/compatible-mode/v1")).toEqual({ input: 0.115, output: 0.688 });
  expect(at(undefined)).toEqual({ input: 0.4, output: 2.4 });
});
