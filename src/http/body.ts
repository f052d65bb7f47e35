import { ApiError } from "../api/errors.ts";
import { formatBytes, LIMITS } from "../api/limits.ts";
import { withinDepth } from "../platform/json.ts";

const tooLarge = (maxBytes: number): ApiError =>
  new ApiError("too_large", `The request body is larger than the limit of ${formatBytes(maxBytes)}.`);

/** Reads a body, and stops as soon as it passes the limit. */
export async function readBody(request: Request, maxBytes: number): Promise<ArrayBuffer> {
  const declared = request.headers.get("content-length");
  if (Number(declared) > maxBytes) throw tooLarge(maxBytes);
  if (declared !== null) return request.arrayBuffer();

  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of request.body?.values({ preventCancel: true }) ?? []) {
    size += piece.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    pieces.push(piece);
  }
  return new Blob(pieces).arrayBuffer();
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** Reads JSON whatever the `Content-Type` says, since `curl -d` calls it a form. No body counts as `{}`. */
export async function readJson(request: Request): Promise<unknown> {
  const bytes = await readBody(request, LIMITS.jsonBytes);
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
