// Searches a handle with a caller's pattern. RE2 takes linear time, so no pattern can hold the worker up for long.
import { attempt } from "es-toolkit";
import { RE2JS } from "re2js";
import type { RowSearch, SearchOutcome } from "../../shared/jobs.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import type { Cell } from "../../shared/tables.ts";

/** Time also grows with the pattern's size, once its repeats are written out. */
const MAX_PROGRAM_SIZE = 1000;

const WHOLE_CHARS = 2000;
const AROUND_MATCH = 300;
const LINES_OF_CELL = 20;

function compile(pattern: string): RE2JS {
  // A pattern in lower case matches any case, as in ripgrep's smart case.
  const hasCapital = /\p{Lu}/u.test(pattern.replace(/\\(u[\da-f]{4}|p\{\w+\}|.)/gi, ""));
  const flags = RE2JS.MULTILINE | RE2JS.LOOKBEHINDS | (hasCapital ? 0 : RE2JS.CASE_INSENSITIVE);
  const regex = RE2JS.compile(pattern.replace(/\\u([\da-f]{4})/gi, "\\x{$1}"), flags);
  if (regex.programSize() > MAX_PROGRAM_SIZE) throw new Error("it repeats too much");
  return regex;
}

function aroundMatch(line: string, regex: RE2JS): string {
  const matcher = regex.matcher(line);
  const from = matcher.find() ? Math.max(matcher.start() - AROUND_MATCH, 0) : 0;
  const to = from + 2 * AROUND_MATCH;
  return `${from > 0 ? "…" : ""}${line.slice(from, to)}${to < line.length ? "…" : ""}`.toWellFormed();
}

/** A long cell is shown by its lines that match. Secrets are hidden first, while the words before them are there. */
function excerptOf(cell: Cell, regex: RE2JS): Cell {
  if (typeof cell !== "string" || cell.length <= WHOLE_CHARS) return cell;
  const text = hideInText(cell);
  const lines = text.split("\n").filter((line) => regex.test(line));
  if (lines.length === 0) return aroundMatch(text, regex);
  const shown = lines.slice(0, LINES_OF_CELL).map((line) => aroundMatch(line, regex));
  return [...shown, `[${shown.length} of the ${lines.length} lines of this cell that match]`].join("\n");
}

export async function searchRows(
  bytes: ReadableStream<Uint8Array>,
  { pattern, offset: from, limit, isTail }: RowSearch,
): Promise<SearchOutcome> {
  const lines = (await new Response(bytes).text()).split("\n");
  const [error, regex] = attempt<RE2JS, Error>(() => compile(pattern));
  if (!regex) {
    const why = error.message.replace(/^error parsing regexp: /, "");
    const advice =
      "Put \\ before a bracket or a star that is meant as text. There is no lookahead or backreference.";
    return { status: "refused", message: `grep is not a pattern that can be run: ${why}. ${advice}` };
  }
  const rowAt = (offset: number): Cell[] => JSON.parse(lines[offset] || "[]");
  const offsets = lines
    .keys()
    .drop(from)
    .filter((offset) => rowAt(offset).some((cell) => cell !== null && regex.test(String(cell))))
    .toArray();
  const matches = (isTail ? offsets.slice(-limit) : offsets.slice(0, limit)).map((offset) => ({
    offset,
    row: rowAt(offset).map((cell) => excerptOf(cell, regex)),
  }));
  return { status: "searched", matchCount: offsets.length, matches };
}
