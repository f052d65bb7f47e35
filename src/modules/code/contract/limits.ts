import { MB } from "../../../shared/limits.ts";

export const CODE_LIMITS = {
  codeChars: 100_000,
  codeMemoryBytes: 64 * MB,
  codeOutputBytes: MB,
  codeFileBytes: 25 * MB,
  pythonPackages: 50,
  /** All of a team's wheels together, since one run may import them all. */
  pythonWheelBytes: 20 * MB,
  wheelUnpackedBytes: 40 * MB,
  wheelFiles: 5000,
} as const;
