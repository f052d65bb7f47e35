import { t } from "i18next";
import { RequestError } from "../../../src/shared/client.ts";
import type { ErrorCode, ErrorReason, Issue } from "../../../src/shared/errors.ts";
import strings from "./locales/errors.en.ts";

export type ErrorKind = ErrorCode | ErrorReason | "unreachable" | "unknown";

/** An error as a person reads it. */
export interface Explanation {
  kind?: ErrorKind;
  /** In the page's language. */
  text: string;
  /** The server's own sentence, in English. */
  detail?: string;
  /** The detail is what a person needs to put the error right, so it starts unfolded. */
  isDetailNeeded?: boolean;
}

/** Their messages hold specifics, such as the fault in a query or a service's reply. */
const DETAIL_NEEDED: ErrorKind[] = [
  "invalid_request",
  "sql_error",
  "too_large",
  "conflict",
  "forbidden",
  "service_error",
  "connector_refused",
  "model_error",
];

const DETAIL_FOLDED: ErrorKind[] = [
  "not_found",
  "private_address",
  "query_stopped",
  "context_overflow",
  "prompt_cut",
  "rate_limited",
  "quota_exceeded",
  "not_supported",
  "service_login_failed",
  "secret_unreadable",
  "connector_unavailable",
  "insufficient_credits",
  "needs_role",
  "already_exists",
  "limit_reached",
  "not_set_up",
  "unknown",
];

const isKind = (name: string | undefined): name is ErrorKind =>
  name !== undefined && Object.hasOwn(strings, name);

export const issuesOf = (error: unknown): Issue[] => (error instanceof RequestError ? error.issues : []);

/** The field that an issue is about. */
export interface RefusedField {
  label: string;
  /** A translated sentence that says what the field accepts. */
  accepts?: string;
}

type FindField = (issue: Issue) => RefusedField | undefined;

/** What to enter instead, if the issue's format or bound says that. */
function describeLimit({ origin, minimum, maximum, exclusive, format }: Issue): string | undefined {
  const ns = "errors";
  if (format === "email" || format === "url") return t(`issue_${format}`, { ns });
  const bound = minimum ?? maximum;
  if (bound === undefined) return undefined;
  const isCounted = origin === "string" || origin === "array";
  if (isCounted && minimum === 1) return t("issue_required", { ns });
  const measure = isCounted ? origin : exclusive ? "exclusive" : "number";
  return t(`issue_${minimum === undefined ? "max" : "min"}_${measure}`, { ns, bound });
}

/** What is wrong with one field. */
export function describeIssue(issue: Issue, accepts: string | undefined): string {
  const fault = issue.code === "invalid_type" ? "type" : issue.format === "regex" ? "character" : "invalid";
  return describeLimit(issue) ?? accepts ?? t(`issue_${fault}`, { ns: "errors" });
}

function explainIssues({ issues, message }: RequestError, fieldOf: FindField): Explanation {
  const lines = issues.map((issue) =>
    t("inField", {
      ns: "errors",
      label: fieldOf(issue)?.label ?? t("aValue", { ns: "errors" }),
      problem: describeIssue(issue, fieldOf(issue)?.accepts),
    }),
  );
  const rules = issues.flatMap(({ rule }) => rule ?? []).join("\n");
  // Without a label, only the server's message says which value is meant.
  const isLabelled = issues.every(fieldOf);
  const isUnexplained = (issue: Issue): boolean =>
    issue.code !== "invalid_type" && !describeLimit(issue) && !fieldOf(issue)?.accepts;
  return {
    kind: "invalid_request",
    text: [...new Set(lines)].join(" "),
    detail: isLabelled ? rules : message,
    isDetailNeeded: !isLabelled || issues.some(isUnexplained),
  };
}

export function explainError(error: unknown, fieldOf: FindField = () => undefined): Explanation {
  if (!(error instanceof RequestError)) {
    // The app throws a plain `Error` with text that is already translated. Any other class is a fault.
    if (error instanceof Error && error.name === "Error") return { text: error.message };
    return { kind: "unknown", text: t("unknown", { ns: "errors" }), detail: String(error) };
  }
  if (error.issues.length > 0) return explainIssues(error, fieldOf);
  const kind = error.status === 0 ? "unreachable" : ([error.reason, error.code].find(isKind) ?? "unknown");
  const isDetailNeeded = DETAIL_NEEDED.includes(kind);
  const detail = isDetailNeeded || DETAIL_FOLDED.includes(kind) ? error.message : undefined;
  return { kind, text: t(kind, { ns: "errors" }), detail, isDetailNeeded };
}

/** One line, for a place with no room to fold the detail. */
export function describeError(error: unknown): string {
  const { text, detail, isDetailNeeded } = explainError(error);
  return isDetailNeeded ? `${text} (${detail})` : text;
}
