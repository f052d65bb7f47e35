import { MB } from "../../../shared/limits.ts";

export const CODE_LIMITS = {
  codeChars: 100_000,
  codeMemoryBytes: 64 * MB,
  codeOutputBytes: MB,
  codeFileBytes: 25 * MB,
} as const;
