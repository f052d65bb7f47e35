import { KB, MB } from "../../../shared/limits.ts";

export const SERVICE_LIMITS = {
  descriptionJsonBytes: 16 * MB,
  descriptionYamlBytes: 5 * MB,
  referencePageBytes: 6 * KB,
  services: 100,
  serviceReplyBytes: 8 * MB,
  connectors: 20,
  connectorJobs: 100,
  /** Room for the largest reply of all, a description. */
  connectorReplyBytes: 16 * MB,
  pagesPerRead: 1000,
  pagingMs: 5 * 60_000,
  planWrites: 1000,
  /** The bodies of a plan's writes together. */
  planBytes: 16 * MB,
  planDryRunMs: 10 * 60_000,
  /** The longest that a plan waits when a service asks it to. */
  planWaitMs: 5 * 60_000,
  targetsPerWrite: 50,
  serviceTimeoutMs: 60_000,
  databaseQueryMs: 30_000,
  rowsPerRead: 50_000,
  writeBodyBytes: 256 * KB,
} as const;
