import { isPlainObject, mapValues } from "es-toolkit";
import { LIMITS } from "../../shared/limits.ts";
import type { ToolResult } from "../../shared/messages.ts";
import { toRowLines } from "../../shared/tables.ts";
import { clip, jsonBytes } from "../../shared/text.ts";
import type { Results } from "../platform/results.ts";

const PIECE_CHARS = 2000;

/** Short enough to cut a long cell, and long enough to leave ids and statuses whole. */
const MIN_CHARS = 200;

/** Keeps `maxItems` of each outermost list, so that a row keeps all of its cells. */
function shorten(value: unknown, maxItems: number, maxChars: number): unknown {
  if (typeof value === "string") return clip(value, maxChars);
  if (Array.isArray(value)) {
    return value.slice(0, maxItems).map((item) => shorten(item, Number.POSITIVE_INFINITY, maxChars));
  }
  return isPlainObject(value) ? mapValues(value, (field) => shorten(field, maxItems, maxChars)) : value;
}

function saveAsText(result: ToolResult, results: Results): Promise<string> {
  const pieces = JSON.stringify(result).match(new RegExp(`.{1,${PIECE_CHARS}}`, "gsu")) ?? [];
  const rows = pieces.map((piece) => [piece]);
  return results.save(toRowLines(["json"], rows));
}

/** Brings a result under the limit as valid JSON. What was cut stays behind its handle. */
export async function truncateResult(result: ToolResult, results: Results): Promise<ToolResult> {
  const fits = (value: unknown): boolean => jsonBytes(value) <= LIMITS.toolResultBytes;
  if (fits(result)) return result;

  const { columns, ...rest } = result;
  const cut = {
    result_id: result.result_id ?? (await saveAsText(result, results)),
    truncated: "Only the start is shown. read_result has the rest.",
  };
  let maxItems = Math.max(...Object.values(rest).map((field) => (Array.isArray(field) ? field.length : 1)));
  let maxChars: number = LIMITS.toolResultBytes;
  while (maxItems > 1 || maxChars > MIN_CHARS) {
    maxItems = Math.max(Math.floor(maxItems * 0.75), 1);
    maxChars = Math.max(Math.floor(maxChars * 0.75), MIN_CHARS);
    const shortened = { ...result, ...(shorten(rest, maxItems, maxChars) as ToolResult), ...cut };
    if (fits(shortened)) return shortened;
  }
  if (result.status === "success") return { status: result.status, row_count: result.row_count, ...cut };
  return { status: result.status, reason: clip(result.reason, PIECE_CHARS), ...cut };
}
