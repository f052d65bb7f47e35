import { isPlainObject } from "es-toolkit";
import { ApiError } from "../../../../../shared/errors.ts";
import { withoutEndSlash } from "../../address.ts";
import { encodeFields } from "../../encode.ts";
import { FORM } from "../../http.ts";
import type { Draft } from "../../integration.ts";
import { absoluteTime } from "../../times.ts";

const QUERY_PATH = /^\/api\/v1\/(query|query_range|query_exemplars|format_query|parse_query|series|labels)$/;

export const isQueryPath = (path: string): boolean => QUERY_PATH.test(withoutEndSlash(path));

const HOUR_MS = 3_600_000;

/** Enough to draw a line, and few enough for some hundreds of series to fit a handle. */
const MAX_POINTS = 120;
const STEP_SECONDS = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400];

export function stepFor(rangeMs: number): number {
  const least = rangeMs / 1000 / MAX_POINTS;
  return STEP_SECONDS.find((step) => step >= least) ?? Math.ceil(least / 86_400) * 86_400;
}

function msOf(name: string, time: string): number {
  const ms = /^-?[\d.]+$/.test(time) ? Number(time) * 1000 : Date.parse(time);
  if (!Number.isNaN(new Date(ms).getTime())) return ms;
  throw new ApiError(
    "invalid_request",
    `${name} is not a time: "${time}". Write now, now-30m, ISO 8601 or Unix seconds.`,
  );
}

function rangeDefaults(given: (name: string) => string | undefined, now: number): Record<string, string> {
  const end = given("end") ?? new Date(now).toISOString();
  const start = given("start") ?? new Date(msOf("end", end) - HOUR_MS).toISOString();
  return { start, end, step: given("step") ?? String(stepFor(msOf("end", end) - msOf("start", start))) };
}

export function prepare(draft: Draft, now: number): Draft {
  const url = new URL(draft.url);
  const isFormBody = isPlainObject(draft.body) || typeof draft.body === "string";
  // Prometheus reads a form and a query alike, so a POST's fields are completed in its body.
  const form = isPlainObject(draft.body)
    ? encodeFields(draft.body)
    : new URLSearchParams(isFormBody ? String(draft.body) : "");
  const isInBody = isFormBody && isQueryPath(draft.path);
  const holderOf = (name: string): URLSearchParams =>
    isInBody && !url.searchParams.has(name) ? form : url.searchParams;
  const given = (name: string): string | undefined => holderOf(name).get(name) || undefined;

  for (const name of ["time", "start", "end"]) {
    const time = given(name);
    if (time) holderOf(name).set(name, absoluteTime(time, now));
  }
  if (withoutEndSlash(draft.path) === "/api/v1/query_range")
    for (const [name, value] of Object.entries(rangeDefaults(given, now))) holderOf(name).set(name, value);
  return { ...draft, url, contentType: FORM, body: isInBody ? String(form) : draft.body };
}
