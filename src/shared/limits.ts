export const KB = 1024;
export const MB = 1024 * KB;

/** The core's limits. Each module has its own in `contract/limits.ts`, and `docs/limits.md` explains them all. */
export const LIMITS = {
  jsonBytes: MB,
  jsonDepth: 64,
  metadataBytes: 64 * KB,
  filterFields: 20,
  pageItems: 1000,
  /** Leaves room under the 2 MB that a Durable Object allows in one row. */
  messageBytes: 1.5 * MB,
  /** A thread's state has to cross RPC, which stops at 32 MiB. */
  threadBytes: 16 * MB,
  inputMessages: 1000,
  queuedRuns: 100,
  replayableRuns: 20,
  assistants: 100,
  assistantVersions: 50,
  packages: 50,
  packageFiles: 100,
  packageBytes: 512 * KB,
  instructionChars: 8000,
  searchChars: 200,
  modelSteps: 50,
  modelReplyBytes: MB,
  callsPerStep: 32,
  /** OpenAI refuses a request that has more. */
  toolsPerRequest: 128,
  subAgentDepth: 2,
  toolResultBytes: 16 * KB,
  patternChars: 500,
  auditTextChars: 16_000,
  sqlValueBytes: 4 * MB,
  sandboxStallMs: 10_000,
  resultRows: 200_000,
  resultBytes: 16 * MB,
  schemaBytes: 40 * MB,
  fileBytes: 25 * MB,
  codeMs: 10_000,
  connectorAddresses: 100,
  connectorDevices: 2000,
  approvalMs: 24 * 3600_000,
  /** Keeps every balance exact as a JSON number with six decimal places. */
  credits: 1_000_000_000,
  keysPerMember: 100,
  openInvitations: 200,
} as const;

/** What each tenant gets until the operator says otherwise. */
export const DEFAULT_TENANT_LIMITS = {
  concurrent_runs: 500,
  runs_per_minute: 6000,
  web_searches: 200,
  sandbox_runs: 5000,
  sql_queries: 200_000,
};

export function formatBytes(bytes: number): string {
  return bytes >= MB ? `${Number((bytes / MB).toFixed(1))} MB` : `${Math.ceil(bytes / KB)} KB`;
}
