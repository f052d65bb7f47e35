import overrides from "../../../prices/overrides.json" with { type: "json" };
import table from "../../../prices/table.json" with { type: "json" };
import { NO_USAGE, type Usage } from "./usage.ts";

/** Dollars a million tokens. A missing rate is the plain input or output rate. */
export interface Rates {
  /** These rates apply to the whole of a call that has more input tokens than this. */
  above?: number;
  input: number;
  output: number;
  cached?: number;
  cache_write?: number;
  reasoning?: number;
}

/** Rate tiers, by increasing prompt length. Empty for a model with no price, which is metered at zero. */
export type Price = Rates[];

const LISTED: Record<string, Price> = { ...table.models, ...overrides.models };

const WINDOWS: Record<string, number> = { ...table.context, ...overrides.context };

function lookUp<T>(list: Record<string, T>, seller: string, model: string): T | undefined {
  const name = `${seller}/${model}`.toLowerCase();
  return list[name] ?? list[name.replace(/-(\d{4}-?\d\d-?\d\d|latest)$/, "")];
}

/** `seller` is a provider, or `qwen-cn` for Qwen in mainland China. */
export const listedPrice = (seller: string, model: string): Price => lookUp(LISTED, seller, model) ?? [];

export const listedWindow = (seller: string, model: string): number | undefined =>
  lookUp(WINDOWS, seller, model);

/** A credit is a two-thousandth of a dollar of cost, so a millionth of one is 500 picodollars. */
const PICODOLLARS_PER_MICRO = 500n;

/** Whole picodollars, so that no sum is ever rounded. */
function picodollars(price: Price, usage: Usage): bigint {
  const rates = price.findLast(({ above = -1 }) => usage.inputTokens > above);
  if (!rates) return 0n;
  const { input, output, cached = input, cache_write = input, reasoning = output } = rates;
  const parts = [
    [usage.inputTokens - usage.cachedTokens - usage.cacheWriteTokens, input],
    [usage.cachedTokens, cached],
    [usage.cacheWriteTokens, cache_write],
    [usage.outputTokens - usage.reasoningTokens, output],
    [usage.reasoningTokens, reasoning],
  ] as const;
  return parts.reduce((sum, [tokens, rate]) => sum + BigInt(tokens) * BigInt(Math.round(rate * 1e6)), 0n);
}

export function costOf(price: Price, usage: Usage): { usd: number; micros: number } {
  const { reportedUsd } = usage;
  const cost = reportedUsd === undefined ? picodollars(price, usage) : BigInt(Math.round(reportedUsd * 1e12));
  return {
    usd: Number(cost) / 1e12,
    micros: Number((cost + PICODOLLARS_PER_MICRO - 1n) / PICODOLLARS_PER_MICRO),
  };
}

/** The most that a call of this size can cost in micros, whether or not it is cached, or its output is reasoning. */
export function mostMicros(price: Price, inputTokens: number, outputTokens: number): number {
  const costs = [0, inputTokens].flatMap((cacheWriteTokens) =>
    [0, outputTokens].map((reasoningTokens) =>
      costOf(price, { ...NO_USAGE, inputTokens, outputTokens, cacheWriteTokens, reasoningTokens }),
    ),
  );
  return Math.max(...costs.map(({ micros }) => micros));
}

/** The longest output, up to `wanted` tokens, that `micros` pays for. It is 0 if none does. */
export function affordableOutput(price: Price, inputTokens: number, wanted: number, micros: number): number {
  if (mostMicros(price, inputTokens, wanted) <= micros) return wanted;
  let [fits, tooMany] = [0, wanted];
  while (tooMany - fits > 1) {
    const middle = Math.floor((fits + tooMany) / 2);
    if (mostMicros(price, inputTokens, middle) <= micros) fits = middle;
    else tooMany = middle;
  }
  return fits;
}
