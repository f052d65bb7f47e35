import type { JsonObject } from "../../shared/common.ts";
import { ApiError, isApiError } from "../../shared/errors.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { LOG_LEVELS, type Settings } from "../../shared/settings.ts";
import { unwrapDatabaseError } from "./database.ts";

type Level = (typeof LOG_LEVELS)[number];

function write(level: Level, event: string, fields: JsonObject): void {
  console[level](JSON.stringify({ time: new Date().toISOString(), level, event, ...fields }));
}

export const isLogged = ({ SIGNALBOX_LOG_LEVEL = "error" }: Settings, level: Level): boolean =>
  LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(SIGNALBOX_LOG_LEVEL as Level);

/** The fields are not redacted, so give only ids, codes and numbers. */
export function log(settings: Settings, level: Level, event: string, fields: JsonObject): void {
  if (isLogged(settings, level)) write(level, event, fields);
}

export function logError(event: string, error: unknown, fields: JsonObject = {}): void {
  const cause = unwrapDatabaseError(error);
  const detail = cause instanceof Error ? (cause.stack ?? cause.message) : String(cause);
  write("error", event, { ...fields, error: hideInText(detail) });
}

/** Passes on an error that was written for the caller. Any other is logged and replaced. */
export function publicError(error: unknown, fields: JsonObject): ApiError {
  const cause = unwrapDatabaseError(error);
  if (isApiError(cause)) return cause;
  logError("unexpected_error", error, fields);
  return new ApiError("internal", "Something went wrong on our side. It has been logged; try again.");
}
