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
  targetsPerWrite: 50,
  serviceTimeoutMs: 60_000,
  databaseQueryMs: 30_000,
  rowsPerRead: 50_000,
  writeBodyBytes: 256 * KB,
} as const;
