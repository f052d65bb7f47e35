import { countLines, quoted, refusal } from "./source.ts";

const PIECE_BYTES = 128 * 1024;

const ADVICE =
  "Name its encoding, such as encoding=gbk (Chinese), encoding=windows-1252 (Western European) or encoding=utf-16le (Excel's Unicode text).";

function decoderFor(encoding: string, fatal: boolean): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal, ignoreBOM: false });
  } catch {
    throw refusal(`${quoted(encoding)} is not a known encoding. ${ADVICE}`);
  }
}

/** Every line ends in a line feed alone. */
function* decode(bytes: Uint8Array, decoder: TextDecoder): Generator<string> {
  let held = "";
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const stream = at + PIECE_BYTES < bytes.length;
    const text = held + decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream });
    held = stream && text.endsWith("\r") ? "\r" : "";
    yield (held ? text.slice(0, -1) : text).replace(/\r\n?/g, "\n");
  }
}

function placeOfBadBytes(bytes: Uint8Array, encoding: string): string {
  let line = 1;
  for (const text of decode(bytes, decoderFor(encoding, false))) {
    const at = text.indexOf("\ufffd");
    if (at >= 0) {
      const around = text.slice(Math.max(text.lastIndexOf("\n", at) + 1, at - 20), at + 20).split("\n")[0];
      return `Line ${line + countLines(text.slice(0, at))} (${quoted(around?.replaceAll("\0", ""))})`;
    }
    line += countLines(text);
  }
  return "The file";
}

/** A file's text, a piece at a time. */
export function* textPieces(bytes: Uint8Array, encoding = "utf-8"): Generator<string> {
  const decoder = decoderFor(encoding, true);
  try {
    yield* decode(bytes, decoder);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw refusal(`${placeOfBadBytes(bytes, encoding)} is not ${encoding.toUpperCase()}. ${ADVICE}`);
  }
}

/** Enough of the text to tell its format by. */
export function startOf(bytes: Uint8Array, encoding: string | undefined): string {
  const [start = ""] = textPieces(bytes, encoding);
  if (/^[^\n]?\0[^\0]\0/.test(start))
    throw refusal(`Line 1 has NUL bytes, so it is not plain text. ${ADVICE}`);
  return start;
}
