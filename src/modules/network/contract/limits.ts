import { MB } from "../../../shared/limits.ts";

export const NETWORK_LIMITS = {
  templateChars: 50_000,
  templateSteps: 30_000_000,
  templateStepsPerChar: 100,
  indexFieldChars: 2000,
  indexFieldSteps: 100_000,
  parsers: 3000,
  parserBytes: 8 * MB,
  snapshotBytes: 12 * MB,
  snapshotOutputs: 5000,
  deviceOutputBytes: 4 * MB,
  capturesKept: 100,
  configDiffLines: 2000,
  topologyDevices: 10_000,
  topologyLinks: 30_000,
  topologyPaths: 10,
  /** Devices and links that a search for paths or weak points may visit in all. */
  topologyWork: 1_000_000,
  healthProfiles: 100,
  checksPerProfile: 30,
} as const;
