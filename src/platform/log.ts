import type { JsonObject } from "../api/common.ts";
import { ApiError, isApiError } from "../api/errors.ts";
import { unwrapDatabaseError } from "./database.ts";
import { redactText } from "./redact.ts";

export function logError(event: string, error: unknown, fields: JsonObject = {}): void {
  const cause = unwrapDatabaseError(error);
  const detail = cause instanceof Error ? (cause.stack ?? cause.message) : String(cause);
  console.error(JSON.stringify({ level: "error", event, ...fields, error: redactText(detail) }));
}

/** Passes on an error that was written for the caller. Any other is logged and replaced. */
export function publicError(error: unknown, fields: JsonObject): ApiError {
  const cause = unwrapDatabaseError(error);
  if (isApiError(cause)) return cause;
  logError("unexpected_error", error, fields);
  return new ApiError("internal", "Something went wrong on our side. It has been logged; try again.");
}
