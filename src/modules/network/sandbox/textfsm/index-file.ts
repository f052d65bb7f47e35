import { shortens } from "../../contract/device-commands.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import { fail } from "./errors.ts";
import { matcherOf } from "./regex/match.ts";
import { parsePattern } from "./regex/parse.ts";

// The `index` of a folder of templates, which says what each is for.

export interface IndexEntry {
  line: number;
  files: string[];
  hostname: string;
  platform: string;
  command: string;
  /** The row has more or fewer fields than the header. */
  isRagged: boolean;
}

export function readIndex(text: string): IndexEntry[] {
  const [header, ...rows] = text
    .split(/\r\n?|\n/)
    .map((row, index) => ({ line: index + 1, cells: row.split(",").map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean) && !cells[0]?.startsWith("#"));
  const columns = header?.cells.map((cell) => cell.toLowerCase().replace("vendor", "platform")) ?? [];
  if (!columns.includes("template") || !columns.includes("command"))
    fail("The index must start with a header such as: Template, Hostname, Platform, Command");
  return rows.map(({ line, cells }) => {
    const cell = (column: string): string => cells[columns.indexOf(column)] ?? "";
    return {
      line,
      files: cell("template")
        .split(":")
        .map((file) => file.trim()),
      hostname: cell("hostname"),
      platform: cell("platform"),
      command: cell("command"),
      isRagged: cells.length !== columns.length,
    };
  });
}

/** `sh[[ow]]` is `sh(o(w)?)?`. */
export const withCompletions = (pattern: string): string =>
  pattern.replace(/\[\[(.+?)\]\]/g, (_, rest: string) =>
    [...rest].reduceRight((inner, char) => `(${char}${inner})?`, ""),
  );

/** A field of the index matches the start of its subject, in either case. */
export function fieldTest(pattern: string): (subject: string) => boolean {
  const match = matcherOf(parsePattern(`(?i)${pattern.replace(/^\(\?i\)/, "")}`));
  return (subject) => match(subject, { steps: NETWORK_LIMITS.indexFieldSteps }) !== undefined;
}

/** Completes each word of a command from the words of the pattern that it matched. Arguments stay. */
export function completeFrom(pattern: string, command: string): string {
  const words: string[] =
    pattern
      .toLowerCase()
      .replace(/\[\[|\]\]/g, "")
      .replace(/\\./g, " ")
      .match(/[a-z][\w-]*/g) ?? [];
  return command
    .split(" ")
    .map((typed) => words.splice(0, words.findIndex((word) => shortens(typed, word)) + 1).at(-1) ?? typed)
    .join(" ");
}
