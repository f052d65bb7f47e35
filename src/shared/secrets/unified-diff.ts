// A diff's prefixes keep the rules from seeing a file's structure. So each side of a hunk is read as the file that it is from.

import { range } from "es-toolkit";
import type { Hide } from "./placeholder.ts";
import { hideInYamlFragment } from "./yaml.ts";

/** A merge's diff has one more `@`, and one more column of prefixes, for each further parent. */
const HEADER = /^(?:@(@{1,8}) [-+\d, ]*@@+ ?|```(?:diff|patch)\b)/;
const IN_HUNK = /^(?:[ +\\-]|\r?$)/;

/** A line of a diff, split where the file's own text starts. */
interface Line {
  prefix: string;
  text: string;
}

/** Hides a file's secrets, and leaves each line in its place. */
type HideInFile = (text: string) => string;

/** Whether a line is in the version that a column of prefixes compares with. Past the last column is the new version. */
function isOnSide(prefix: string, column: number): boolean {
  if (/^[@`]/.test(prefix)) return true;
  if (prefix.startsWith("\\")) return false;
  return prefix.includes("-") ? prefix[column] === "-" : prefix[column] !== "+";
}

function hideInHunk(hunk: Line[], columns: number, hideInFile: HideInFile, hide: Hide): void {
  const sides = range(columns + 1).map((column) => {
    const lines = hunk.filter(({ prefix }) => isOnSide(prefix, column));
    const texts = lines.map(({ text }) => text);
    hideInYamlFragment(texts, hide);
    const hidden = hideInFile(texts.join("\n")).split("\n");
    return lines.flatMap((line, at) => (hidden[at] === line.text ? [] : [{ line, text: hidden[at] ?? "" }]));
  });
  // A line that both sides have is hidden if it is a secret on either.
  for (const { line, text } of sides.flat()) line.text = text;
}

/** A hunk follows a header. One that was pasted without its header is known by an added line. */
export function hideInDiffs(text: string, hideInFile: HideInFile, hide: Hide): string {
  if (!/^(?:\+|@@|```(?:diff|patch))/m.test(text)) return text;
  const lines = text.split("\n");
  for (let start = 0, end = 0; start < lines.length; start = Math.max(end, start + 1)) {
    const [header = "", columns = "@"] = HEADER.exec(lines[start] ?? "") ?? [];
    end = header ? start + 1 : start;
    while (end < lines.length && IN_HUNK.test(lines[end] ?? "")) end++;
    const hunk = lines.slice(start, end).map((line, at): Line => {
      // After the header, git repeats the last unindented line above the hunk, such as `data:`.
      const width =
        header && at === 0 ? header.length : Math.min(columns.length, line.replace(/\r$/, "").length);
      return { prefix: line.slice(0, width), text: line.slice(width) };
    });
    if (!header && !hunk.some(({ prefix }) => prefix === "+")) continue;
    hideInHunk(hunk, columns.length, hideInFile, hide);
    for (const [at, line] of hunk.entries()) lines[start + at] = line.prefix + line.text;
  }
  return lines.join("\n");
}
