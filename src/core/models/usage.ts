export interface Usage {
  /** Includes the cached tokens. */
  inputTokens: number;
  /** Includes the reasoning tokens. */
  outputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  reasoningTokens: number;
  estimated: boolean;
  /** What the provider says that the call cost. */
  reportedUsd?: number;
}

export const NO_USAGE: Usage = {
  inputTokens: 0,
  outputTokens: 0,
  cachedTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
  estimated: false,
};

const MAX_TOKENS = 100_000_000;

export const tokenCount = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 0 ? Math.min(Math.round(value), MAX_TOKENS) : undefined;

type Figures = Partial<Record<"input" | "output" | "cached" | "cacheWrite" | "reasoning", unknown>>;

/** Reads a provider's figures. A reported zero is a figure; a missing count gives `undefined`. */
export function usageFrom(figures: Figures): Usage | undefined {
  const [inputTokens, outputTokens] = [tokenCount(figures.input), tokenCount(figures.output)];
  if (inputTokens === undefined || outputTokens === undefined) return undefined;
  const partOf = (whole: number, part: unknown): number => Math.min(tokenCount(part) ?? 0, whole);
  const cachedTokens = partOf(inputTokens, figures.cached);
  return {
    inputTokens,
    outputTokens,
    cachedTokens,
    cacheWriteTokens: partOf(inputTokens - cachedTokens, figures.cacheWrite),
    reasoningTokens: partOf(outputTokens, figures.reasoning),
    estimated: false,
  };
}
