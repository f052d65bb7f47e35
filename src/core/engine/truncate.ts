import { pick } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { ToolResult } from "../../shared/messages.ts";
import { clip, jsonBytes } from "../../shared/text.ts";
import type { Results } from "../platform/results.ts";
import { longFields, saveWhole } from "../platform/whole-results.ts";
import { shorten } from "./shorten.ts";

const REASON_CHARS = 2000;
const UNCUT_CHARS = 200;

export const TRUNCATED = "Only a part is shown. read_result can search and read the rest.";

export const fitsResult = (value: unknown): boolean => jsonBytes(value) <= LIMITS.toolResultBytes;

/** Brings a result under the limit as valid JSON. What was cut stays behind its handle. */
export async function truncateResult(result: ToolResult, results: Results): Promise<ToolResult> {
  if (fitsResult(result)) return result;

  const long: JsonObject = pick(result, longFields(result));
  const cut = { result_id: result.result_id ?? (await saveWhole(result, results)), truncated: TRUNCATED };
  let maxItems = Math.max(
    1,
    ...Object.values(long).map((field) => (Array.isArray(field) ? field.length : 1)),
  );
  let maxChars: number = LIMITS.toolResultBytes;
  while (maxItems > 1 || maxChars > UNCUT_CHARS) {
    maxItems = Math.max(Math.floor(maxItems * 0.75), 1);
    maxChars = Math.max(Math.floor(maxChars * 0.75), UNCUT_CHARS);
    const shortened = { ...result, ...(shorten(long, maxItems, maxChars) as ToolResult), ...cut };
    if (fitsResult(shortened)) return shortened;
  }
  if (result.status === "success") return { status: result.status, row_count: result.row_count, ...cut };
  return { status: result.status, reason: clip(result.reason, REASON_CHARS), ...cut };
}
