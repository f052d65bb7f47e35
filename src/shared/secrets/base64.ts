// Text that travels as base64, such as a file on its way to or from a git host.

import { attempt } from "es-toolkit";

/** Anything shorter has no room for a secret and its name. */
const BASE64 = /^[A-Za-z\d+/\r\n]{11,}[=\r\n]*$/;

/** As for git, what has no NUL in it is text. */
function textIn(value: string): string | undefined {
  if (!BASE64.test(value) || (value.length % 4 === 1 && !/[\r\n]/.test(value))) return undefined;
  const [, binary] = attempt(() => atob(value));
  if (!binary) return undefined;
  const isUtf16 = binary.startsWith("\xff\xfe");
  if (!isUtf16 && binary.includes("\0")) return undefined;
  if (!/[\x80-\xff]/.test(binary)) return binary;
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  return new TextDecoder(isUtf16 ? "utf-16le" : "utf-8").decode(bytes);
}

const encoded = (text: string): string =>
  btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

/** The value with the text that it encodes changed, or `undefined` if it encodes none or nothing changed. */
export function mapBase64(value: string, change: (text: string) => string): string | undefined {
  const text = textIn(value);
  if (text === undefined) return undefined;
  const changed = change(text);
  return changed === text ? undefined : encoded(changed);
}
