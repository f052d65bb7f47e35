import { ApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { readBytes } from "../platform/bytes.ts";
import { withinDepth } from "../platform/json.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

const DISCARD_MS = 2000;

/** A refusal closes the connection, and a client that is still sending may then see only a broken pipe. */
export async function discardBody({ body, bodyUsed, headers }: Request): Promise<void> {
  const declared = Number(headers.get("content-length"));
  if (!body || bodyUsed || !declared || declared > 2 * LIMITS.fileBytes) return;
  await body
    .pipeTo(new WritableStream(), { signal: AbortSignal.timeout(DISCARD_MS), preventCancel: true })
    .catch(() => {});
}

/** Reads JSON whatever the `Content-Type` says, since `curl -d` calls it a form. No body counts as `{}`. */
export async function readJson(request: Request): Promise<unknown> {
  const bytes = await readBytes(request, LIMITS.jsonBytes);
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(bytes).trim() || "{}");
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message : "it is not UTF-8";
    throw new ApiError("malformed_json", `The request body is not valid JSON: ${cause}`);
  }
  if (!withinDepth(value)) {
    throw new ApiError(
      "invalid_request",
      `The JSON nests deeper than the limit of ${LIMITS.jsonDepth} levels.`,
    );
  }
  return value;
}
