const KB = 1024;
const MB = 1024 * KB;

/** Every stated limit. `docs/limits.md` explains them. */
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
  modelSteps: 50,
  modelReplyBytes: MB,
  callsPerStep: 32,
  subAgentDepth: 2,
  toolResultBytes: 16 * KB,
  auditTextChars: 16_000,
  sqlChars: 100_000,
  sqlSteps: 60_000_000,
  sqlValueBytes: 4 * MB,
  sandboxStallMs: 10_000,
  resultRows: 200_000,
  resultBytes: 16 * MB,
  schemaBytes: 40 * MB,
  fileBytes: 25 * MB,
  tenantFileBytes: 5120 * MB,
  documentChars: 2_000_000,
  documentPages: 1000,
  imageBytes: 5 * MB,
  webPageBytes: 4 * MB,
  knowledgeEntries: 5000,
  noteChars: 20_000,
  codeChars: 100_000,
  codeMs: 10_000,
  codeMemoryBytes: 64 * MB,
  codeOutputBytes: MB,
  codeFileBytes: 25 * MB,
  boards: 500,
  boardWidgets: 200,
  boardEdges: 1000,
  boardChars: 500_000,
  boardRevisions: 100,
  widgetRows: 5000,
  tableColumns: 500,
  descriptionJsonBytes: 16 * MB,
  descriptionYamlBytes: 5 * MB,
  referencePageBytes: 6 * KB,
  services: 100,
  serviceReplyBytes: 8 * MB,
  serviceTimeoutMs: 60_000,
  pagesPerRead: 1000,
  rowsPerRead: 50_000,
  pagingMs: 5 * 60_000,
  writeBodyBytes: 256 * KB,
  targetsPerWrite: 50,
  approvalMs: 24 * 3600_000,
  /** Keeps every balance exact as a JSON number with six decimal places. */
  credits: 1_000_000_000,
  keysPerMember: 100,
  openInvitations: 200,
  wrongPasswordsPerAccount: 10,
  wrongPasswordsPerAddress: 100,
  signInWindowSeconds: 600,
  signUpsPerAddress: 10,
  signUpWindowSeconds: 3600,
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
