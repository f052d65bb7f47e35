// Puts a board's values in PromQL.

import { escapeRegExp } from "es-toolkit";
import {
  bare,
  chosen,
  type Fill,
  filled,
  isSlot,
  piecesOf,
  type Slot,
  type Values,
} from "../../placeholders.ts";

/** A comment, a string with the matcher's operator before it, or a placeholder outside both. */
const PART =
  /#.*|(?:(=~|!~|!=|=)\s{0,20})?("(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`[^`]*`?)|\\?\{\{\s*\w+\s*\}\}/g;

/** These escapes are read alike between both kinds of quote. */
const escaped = (text: string): string =>
  text.replace(/[\\"'\n\r]/g, (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, "0")}`);

const asPattern = ({ value }: Slot): string => (value === null ? ".*" : escaped(escapeRegExp(String(value))));

/** A string's own text, still in a string, as a pattern that matches only that. */
const sourceAsPattern = (source: string): string =>
  source.replace(/\\.|[.+*?()|[\]{}^$]/g, (mark) =>
    mark.length === 1 || mark === "\\\\" ? `\\\\${mark}` : mark,
  );

function inString(operator: string, written: string, values: Values): string {
  const isRaw = written.startsWith("`");
  const quote = isRaw ? '"' : written.charAt(0);
  const pieces = piecesOf(written.slice(1, -1), values).map((piece) =>
    isRaw && !isSlot(piece) ? JSON.stringify(piece).slice(1, -1) : piece,
  );
  const isOpen = operator !== "" && pieces.some((piece) => isSlot(piece) && piece.value === null);
  // With nothing chosen, a matcher keeps every series that it would keep for some choice.
  if (isOpen && operator.startsWith("!")) return '=~".*"';
  if (isOpen && operator === "=") {
    const pattern = pieces.map((piece) => (isSlot(piece) ? asPattern(piece) : sourceAsPattern(piece)));
    return `=~${quote}${pattern.join("")}${quote}`;
  }
  return (
    operator +
    quote +
    filled(pieces, operator.endsWith("~") ? asPattern : (slot) => escaped(chosen(slot))) +
    quote
  );
}

export const fill: Fill = (param, text, values) =>
  param === "query" || param === "match[]"
    ? text.replace(PART, (part, operator = "", string?: string) => {
        if (part.startsWith("#")) return part;
        if (string === undefined) return filled(piecesOf(part, values), bare);
        const isClosed = string.length > 1 && string.endsWith(string.charAt(0));
        return isClosed ? inString(operator, string, values) : part;
      })
    : undefined;
