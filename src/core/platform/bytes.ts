import { attempt } from "es-toolkit";
import { ApiError } from "../../shared/errors.ts";
import { formatBytes } from "../../shared/limits.ts";

/** Reads the body of a request or a response, and stops as soon as it passes the limit. */
export async function readBytes(
  message: Request | Response,
  maxBytes: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const isRequest = message instanceof Request;
  const tooLarge = (): ApiError =>
    new ApiError(
      "too_large",
      `The ${isRequest ? "request body" : "reply"} is larger than the limit of ${formatBytes(maxBytes)}.`,
    );
  // A response's length is that of its compressed form, so only a request's can be trusted.
  const declared = isRequest ? message.headers.get("content-length") : null;
  if (Number(declared) > maxBytes) throw tooLarge();
  if (declared !== null) return new Uint8Array(await message.arrayBuffer());

  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of message.body?.values({ preventCancel: isRequest }) ?? []) {
    size += piece.length;
    if (size > maxBytes) throw tooLarge();
    pieces.push(piece);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** Decodes by the character set that a response declares. Some declare `binary`, which is no character set. */
export function decoderFor({ headers }: Response): TextDecoder {
  const charset = /;\s*charset=["']?([\w:.-]+)/i.exec(headers.get("content-type") ?? "")?.[1];
  return attempt(() => new TextDecoder(charset))[1] ?? new TextDecoder();
}

export const readText = async (message: Request | Response, maxBytes: number): Promise<string> =>
  (message instanceof Response ? decoderFor(message) : new TextDecoder()).decode(
    await readBytes(message, maxBytes),
  );
