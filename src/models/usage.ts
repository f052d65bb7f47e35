export interface Usage {
  /** Includes the cached tokens. */
  inputTokens: number;
  /** Includes the reasoning tokens. */
  outputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  reasoningTokens: number;
  estimated: boolean;
}

export interface ReportedUsage {
  prompt_tokens?: number | null;
  completion_tokens?: number | null;
  total_tokens?: number | null;
  prompt_cache_hit_tokens?: number | null;
  prompt_tokens_details?: { cached_tokens?: number | null; cache_write_tokens?: number | null } | null;
  completion_tokens_details?: { reasoning_tokens?: number | null } | null;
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

const count = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 0 ? Math.min(Math.round(value), MAX_TOKENS) : undefined;

/** Reads a provider's figures. A reported zero is a figure; a missing count gives `undefined`. */
export function readUsage(reported: ReportedUsage | null | undefined): Usage | undefined {
  const inputTokens = count(reported?.prompt_tokens);
  const completion = count(reported?.completion_tokens);
  if (!reported || inputTokens === undefined || completion === undefined) return undefined;

  // xAI and Gemini leave reasoning out of the completion count, and only the total shows it.
  const uncounted = Math.max((count(reported.total_tokens) ?? 0) - inputTokens - completion, 0);
  const outputTokens = completion + uncounted;
  const details = reported.prompt_tokens_details;
  const cached = count(details?.cached_tokens) ?? count(reported.prompt_cache_hit_tokens) ?? 0;
  const cachedTokens = Math.min(cached, inputTokens);
  const reasoning = count(reported.completion_tokens_details?.reasoning_tokens) ?? uncounted;
  return {
    inputTokens,
    outputTokens,
    cachedTokens,
    cacheWriteTokens: Math.min(count(details?.cache_write_tokens) ?? 0, inputTokens - cachedTokens),
    reasoningTokens: Math.min(reasoning, outputTokens),
    estimated: false,
  };
}
