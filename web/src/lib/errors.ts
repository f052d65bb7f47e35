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
  "unknown",
];

const isKind = (name: string | undefined): name is ErrorKind =>
  name !== undefined && Object.hasOwn(strings, name);

export const issuesOf = (error: unknown): Issue[] => (error instanceof RequestError ? error.issues : []);

/** What is wrong with one field. */
export function describeIssue({ origin, minimum, maximum, exclusive, format }: Issue): string {
  const ns = "errors";
  if (format === "email" || format === "url") return t(`issue_${format}`, { ns });
  const bound = minimum ?? maximum;
  if (bound === undefined) return t("issue_invalid", { ns });
  const isCounted = origin === "string" || origin === "array";
  if (isCounted && minimum === 1) return t("issue_required", { ns });
  const measure = isCounted ? origin : exclusive ? "exclusive" : "number";
  return t(`issue_${minimum === undefined ? "max" : "min"}_${measure}`, { ns, bound });
}

function explainIssues(
  { issues, message }: RequestError,
  labelOf: (issue: Issue) => string | undefined,
): Explanation {
  const lines = issues.map((issue) =>
    t("inField", {
      ns: "errors",
      label: labelOf(issue) ?? t("aValue", { ns: "errors" }),
      problem: describeIssue(issue),
    }),
  );
  const rules = issues.flatMap(({ rule }) => rule ?? []).join(" ");
  // Without a label, only the server's message says which value is meant.
  const detail = issues.every(labelOf) ? rules : message;
  return {
    kind: "invalid_request",
    text: [...new Set(lines)].join(" "),
    detail,
    isDetailNeeded: rules !== "",
  };
}

/** `labelOf` gives the label of the form's field that an issue is about. */
export function explainError(
  error: unknown,
  labelOf: (issue: Issue) => string | undefined = () => undefined,
): Explanation {
  if (!(error instanceof RequestError)) {
    // The app throws a plain `Error` with text that is already translated. Any other class is a fault.
    if (error instanceof Error && error.name === "Error") return { text: error.message };
    return { kind: "unknown", text: t("unknown", { ns: "errors" }), detail: String(error) };
  }
  if (error.issues.length > 0) return explainIssues(error, labelOf);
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
