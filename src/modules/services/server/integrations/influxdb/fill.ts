// Puts a board's values in InfluxQL.

import { escapeRegExp } from "es-toolkit";
import { bare, chosen, type Fill, filled, piecesOf, type Slot } from "../../placeholders.ts";

/** A comment, a string, a quoted name, a pattern with its operator, or a placeholder outside these. */
const PART =
  /--.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|[=!]~\s{0,20}\/(?:[^/\\]|\\.)*\/?|\\?\{\{\s*\w+\s*\}\}/g;

const inQuotes = (slot: Slot): string =>
  chosen(slot)
    .replace(/[\\'"]/g, "\\$&")
    .replaceAll("\n", "\\n");

/** InfluxDB takes `\\/` for an escaped slash, so both marks are written by their codes. */
const inPattern = (slot: Slot): string =>
  escapeRegExp(chosen(slot)).replace(
    /\\\\|[/\n]/g,
    (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );

function writerFor(part: string): (slot: Slot) => string {
  if (part.startsWith("=~")) return (slot) => (slot.value === null ? ".*" : inPattern(slot));
  if (part.startsWith("!~")) return inPattern;
  return /^['"]/.test(part) ? inQuotes : bare;
}

export const fill: Fill = (param, text, values) =>
  param === "q"
    ? text.replace(PART, (part) =>
        /^[-/]/.test(part) ? part : filled(piecesOf(part, values), writerFor(part)),
      )
    : undefined;
