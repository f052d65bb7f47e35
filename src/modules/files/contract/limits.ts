import { MB } from "../../../shared/limits.ts";

export const FILE_LIMITS = {
  tenantFileBytes: 5120 * MB,
  documentChars: 2_000_000,
  documentPages: 1000,
  imageBytes: 5 * MB,
  webPageBytes: 4 * MB,
  /** Each takes over a kilobyte once it is parsed. */
  webPageElements: 30_000,
} as const;
