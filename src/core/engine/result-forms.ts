import { isEqual } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { ToolResult } from "../../shared/messages.ts";
import type { Results } from "../platform/results.ts";
import { compactRows, hasRows } from "./compact.ts";
import type { CallOutcome } from "./run.ts";
import { startAndEnd } from "./shorten.ts";
import { TRUNCATED, truncateResult } from "./truncate.ts";

/** Of a text so long that most of it must be searched anyway, a glimpse serves as well as a full result. */
const GLIMPSE = { aboveChars: 4 * LIMITS.toolResultBytes, chars: 5000 };

function fitted(given: ToolResult, results: Results): Promise<ToolResult> {
  const { data } = given;
  const isHuge = typeof data === "string" && data.length > GLIMPSE.aboveChars;
  const glimpse = isHuge && { data: startAndEnd(data, GLIMPSE.chars), truncated: TRUNCATED };
  return truncateResult({ ...given, ...glimpse }, results);
}

/**
 * A result as it is stored, which programs read, and as the model is sent it. A tool gives `for_model` if the model
 * should have other fields than the stored ones.
 */
export async function resultForms(
  { for_model, ...whole }: ToolResult,
  results: Results,
): Promise<Pick<CallOutcome, "result" | "modelText">> {
  const result = await truncateResult(whole as ToolResult, results);
  const { status, result_id, args_edited_by_user } = result;
  const given = {
    status,
    ...((for_model as JsonObject) ?? whole),
    result_id,
    args_edited_by_user,
  } as ToolResult;
  const shown = hasRows(given) ? compactRows(given) : for_model ? await fitted(given, results) : undefined;
  // What is left out of the model's form must be behind a handle.
  if (!shown || (shown.truncated && !result_id)) return { result };
  const modelText = JSON.stringify(shown);
  return isEqual(JSON.parse(modelText), JSON.parse(JSON.stringify(result)))
    ? { result }
    : { result, modelText };
}
