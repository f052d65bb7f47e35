import { attempt } from "es-toolkit";
import { ApiError } from "./errors.ts";

export const COMMON_ENCODINGS = ["gbk", "windows-1252", "utf-16le"];

export const NAME_ITS_ENCODING =
  "Save it as UTF-8, or give its encoding, such as windows-1252 (Western European), gbk (Chinese) or utf-16le (UTF-16, as PowerShell writes).";

/**
 * ASCII text in UTF-16 is also valid UTF-8, so it is detected by its NULs. A single NUL is not enough, since terminals
 * log them.
 */
const WIDE_CHARACTERS = /(?:[^\0]\0){3}/;

export function requireEncoding(encoding: string): void {
  if (attempt(() => new TextDecoder(encoding))[0])
    throw new ApiError(
      "invalid_request",
      `"${encoding}" is not an encoding. Try one such as gbk, utf-16le or windows-1252.`,
    );
}

/** Decodes a user's file and drops its byte-order mark. Throws instead of replacing invalid characters. */
export function decodeText(
  bytes: Uint8Array,
  { encoding = "utf-8", name = "The file", advice = "Save it as UTF-8." } = {},
): string {
  requireEncoding(encoding);
  const [, text] = attempt(() => new TextDecoder(encoding, { fatal: true, ignoreBOM: false }).decode(bytes));
  if (text !== null && !WIDE_CHARACTERS.test(text.slice(0, 200))) return text;
  const line = new TextDecoder(encoding)
    .decode(bytes)
    .split(/[\ufffd\0]/, 1)
    .join("")
    .split("\n").length;
  throw new ApiError(
    "invalid_request",
    `${name} is not ${encoding.toUpperCase()} text (see line ${line}). ${advice}`,
  );
}
