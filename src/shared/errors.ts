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

/** Tells apart the common refusals that share a code, so that a client can word each in its own language. */
export type ErrorReason =
  | "wrong_credentials"
  | "wrong_password"
  | "email_taken"
  | "other_email"
  | "link_expired"
  | "sign_up_closed"
  | "no_team"
  | "needs_password"
  | "needs_role"
  | "needs_owner"
  | "writes_locked"
  | "read_only"
  | "already_exists"
  | "changed_meanwhile"
  | "changed_by_teammate"
  | "limit_reached"
  | "not_set_up";

export const Issue = z
  .object({
    path: z.array(z.union([z.string(), z.number()])),
    code: z.string().describe("Such as `too_small`, `too_big`, `invalid_type`, `invalid_format` or `custom`"),
    origin: z.string().optional().describe("What the bounds count: `string`, `array` or `number`"),
    minimum: z.number().optional(),
    maximum: z.number().optional(),
    exclusive: z.boolean().optional().describe("The bound itself is not allowed"),
    format: z.string().optional().describe("Such as `email` or `url`"),
    rule: z
      .string()
      .optional()
      .describe("The rule that was broken, in English, if the other fields cannot say it"),
  })
  .meta({ id: "Issue" });
export type Issue = z.infer<typeof Issue>;

export const ErrorBody = z
  .object({
    error: z.string(),
    message: z.string(),
    request_id: z.string(),
    reason: z
      .string()
      .optional()
      .describe("Tells apart common refusals that share a code, such as `wrong_password`"),
    issues: z.array(Issue).optional().describe("With a 422, the fields that were refused"),
    top_up_url: z.string().optional().describe("With a 402, if the operator has set one"),
  })
  .meta({ id: "Error" });
export type ErrorBody = z.infer<typeof ErrorBody>;

interface Advice extends ErrorOptions {
  retryAfterSeconds?: number;
  topUpUrl?: string;
  reason?: ErrorReason;
  issues?: Issue[];
}

/** A failure whose message is written for the caller, be that a person or a model. */
export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly status: (typeof STATUS_BY_CODE)[ErrorCode];

  readonly retryAfterSeconds: number | undefined;
  readonly topUpUrl: string | undefined;
  readonly reason: ErrorReason | undefined;
  readonly issues: Issue[] | undefined;

  constructor(code: ErrorCode, message: string, options?: Advice) {
    super(message, options);
    this.retryAfterSeconds = options?.retryAfterSeconds;
    this.topUpUrl = options?.topUpUrl;
    this.reason = options?.reason;
    this.issues = options?.issues;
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

/** For a `catch`, where something that is not there is no failure. */
export function unlessMissing(error: unknown): undefined {
  if (!isApiError(error) || error.code !== "not_found") throw error;
}

export function notFound(what: string): ApiError {
  return new ApiError("not_found", `${what} was not found.`);
}

/** Refuses one field of a request. `rule` follows the field's name, as in "end_time: it has passed." */
export function invalidField(name: string, rule: string): ApiError {
  return new ApiError("invalid_request", `${name}: ${rule}`, {
    issues: [{ path: name.split("."), code: "custom", rule }],
  });
}

const ISSUES_SHOWN = 5;

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
    .join("; ");
}

function toIssue(issue: z.core.$ZodIssue): Issue {
  const { code, message } = issue;
  const path = issue.path.map((key) => (typeof key === "number" ? key : String(key)));
  if (code === "too_small" || code === "too_big") {
    const bound =
      code === "too_small" ? { minimum: Number(issue.minimum) } : { maximum: Number(issue.maximum) };
    return { path, code, origin: issue.origin, ...bound, exclusive: issue.inclusive === false || undefined };
  }
  // Zod's own messages start with these words. Any other was written for this field.
  const rule = /^(Invalid|Unrecognized)\b/.test(message) ? undefined : message;
  return { path, code, format: code === "invalid_format" ? issue.format : undefined, rule };
}

export const issuesIn = (error: z.ZodError): Issue[] => error.issues.slice(0, ISSUES_SHOWN).map(toIssue);

export function parseOrRefuse<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ApiError("invalid_request", describeIssues(parsed.error), { issues: issuesIn(parsed.error) });
}
