import { isPlainObject } from "es-toolkit";
import { holdsDeviceOutput, scrubSecrets } from "../api/device-secrets.ts";

export const HIDDEN = "[redacted]";

const SECRET_FIELD =
  /(password|passwd|secret|token|api[_-]?key|private[_-]?key|authorization(_header)?|cookie|psk|passphrase|community)$/i;

const SECRET_SHAPES = [
  /\bsb[a-z]_\w{20,}/g,
  /\bsk-[\w-]{16,}/g,
  /\b(?:gh[pousr]|github_pat)_\w{20,}/g,
  /\bAKIA[A-Z0-9]{16}\b/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(?<=\b(?:Bearer|Basic|Token) )(?=[\w.~+/=-]*[\d=])[\w.~+/=-]{16,}/g,
  /(?<=(?:password|passwd|secret|token|api[_-]?key)"? ?[=:] ?["']?)[^\s"'&,;]{4,}/gi,
  /(?<=:\/\/[^\s/:@]{1,100}:)[^\s/@]{1,200}(?=@)/g,
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*PRIVATE KEY-----)?/g,
];

/** Hides whatever looks like a credential. */
export function redactText(text: string): string {
  const scrubbed = holdsDeviceOutput(text) ? scrubSecrets(text) : text;
  return SECRET_SHAPES.reduce((result, shape) => result.replace(shape, HIDDEN), scrubbed);
}

export const redactField = (name: string, text: string): string =>
  SECRET_FIELD.test(name) ? HIDDEN : redactText(text);

/** A line of a diff names its field in a value, where `redactField` does not look. */
export function redactChange(value: object): object {
  if (!("field" in value) || !SECRET_FIELD.test(String(value.field))) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, side]) => [name, name === "field" || side == null ? side : HIDDEN]),
  );
}

function redactValue(name: string, value: unknown): unknown {
  if (typeof value === "string") return redactField(name, value);
  return isPlainObject(value) ? redactChange(value) : value;
}

export const redactJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value, redactValue));
