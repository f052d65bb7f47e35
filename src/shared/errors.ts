import { z } from "zod";

const STATUS_BY_CODE = {
  malformed_json: 400,
  unauthorized: 401,
  insufficient_credits: 402,
  cap_reached: 402,
  forbidden: 403,
  tenant_suspended: 403,
  connector_refused: 403,
  not_found: 404,
  no_such_tenant: 404,
  conflict: 409,
  thread_busy: 409,
  agent_removed: 409,
  no_pending_approval: 409,
  session_changed: 412,
  too_large: 413,
  invalid_request: 422,
  private_address: 422,
  sql_error: 422,
  query_stopped: 422,
  context_overflow: 422,
  prompt_cut: 422,
  step_limit: 422,
  model_repeating: 422,
  rate_limited: 429,
  quota_exceeded: 429,
  internal: 500,
  not_supported: 501,
  service_error: 502,
  service_login_failed: 502,
  model_error: 502,
  empty_reply: 502,
  model_not_configured: 503,
  secret_unreadable: 503,
  database_unavailable: 503,
  connector_unavailable: 503,
  model_timeout: 504,
} as const;

export type ErrorCode = keyof typeof STATUS_BY_CODE;

export const ErrorBody = z
  .object({
    error: z.string(),
    message: z.string(),
    request_id: z.string(),
    top_up_url: z.string().optional().describe("With a 402, if the operator has set one"),
  })
  .meta({ id: "Error" });
export type ErrorBody = z.infer<typeof ErrorBody>;

interface Advice extends ErrorOptions {
  retryAfterSeconds?: number;
  topUpUrl?: string;
}

/** A failure whose message is written for the caller, be that a person or a model. */
export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly status: (typeof STATUS_BY_CODE)[ErrorCode];

  readonly retryAfterSeconds: number | undefined;
  readonly topUpUrl: string | undefined;

  constructor(code: ErrorCode, message: string, options?: Advice) {
    super(message, options);
    this.retryAfterSeconds = options?.retryAfterSeconds;
    this.topUpUrl = options?.topUpUrl;
    this.code = code;
    this.status = STATUS_BY_CODE[code];
  }
}

/** Goes by shape, because an error that crosses RPC keeps its fields and loses its class. */
export function isApiError(error: unknown): error is ApiError {
  return (
    error instanceof Error &&
    "code" in error &&
    "status" in error &&
    Object.hasOwn(STATUS_BY_CODE, String(error.code))
  );
}

export function notFound(what: string): ApiError {
  return new ApiError("not_found", `${what} was not found.`);
}

const ISSUES_SHOWN = 5;

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
    .join("; ");
}

export function parseOrRefuse<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new ApiError("invalid_request", describeIssues(parsed.error));
  return parsed.data;
}
