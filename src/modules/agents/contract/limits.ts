export const AGENT_LIMITS = {
  promptChars: 10_000,
} as const;
