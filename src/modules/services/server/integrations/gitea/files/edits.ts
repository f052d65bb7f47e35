// Find and replace. It works on a copy whose secrets are masked, so that no answer tells what a secret is.

import { z } from "zod";
import { hideInFile } from "../../../../../../shared/secrets/index.ts";
import { HIDDEN } from "../../../../../../shared/secrets/placeholder.ts";
import { Refusal } from "../../../predicting/prediction.ts";

/** No text file has this character. */
const MASK = "\0";
const LINES_NAMED = 10;

export const Text = z
  .string()
  .refine(
    (text) => text.isWellFormed() && !text.includes(MASK),
    "must be text, with no NUL or half of a character",
  );

export const Edit = z.strictObject({ find: Text.min(1), replace: Text, all: z.boolean().optional() });
export type Edit = z.infer<typeof Edit>;

function maskedLine(line: string, shown = ""): string {
  if (line === shown) return line;
  const [start, end] = [shown.indexOf(HIDDEN), shown.lastIndexOf(HIDDEN) + HIDDEN.length];
  const [head, tail] = [shown.slice(0, start), shown.slice(end)];
  const length = line.length - head.length - tail.length;
  const isAround = start >= 0 && length >= 0 && line.startsWith(head) && line.endsWith(tail);
  return isAround ? head + MASK.repeat(length) + tail : MASK.repeat(line.length);
}

/** A text of the same length. */
function masked(text: string): string {
  const shown = hideInFile(text).split("\n");
  return text
    .split("\n")
    .map((line, index) => maskedLine(line, shown[index]))
    .join("\n");
}

/** Matches that overlap count too, since either could be the one that is meant. */
function placesOf(find: string, text: string, step: number): number[] {
  const places = [];
  for (let at = text.indexOf(find); at >= 0; at = text.indexOf(find, at + step)) places.push(at);
  return places;
}

const lineAt = (text: string, at: number): number => text.slice(0, at).split("\n").length;

function whyNoMatch(find: string, text: string): string {
  const loosely = (each: string): string => each.replace(/\s+/g, "").toLowerCase();
  const first = loosely(find.trim().split("\n")[0] ?? "");
  const line = first ? text.split("\n").findIndex((each) => loosely(each).includes(first)) + 1 : 0;
  const where = line > 0 ? ` See line ${line}.` : "";
  if (loosely(find) && loosely(text).includes(loosely(find)))
    return `It differs from the file only in spaces, line ends or case.${where}`;
  const secrets = text.includes(MASK) ? " It never matches a hidden secret." : "";
  return `Read the file again, and copy the text exactly.${where}${secrets}`;
}

function spliced(text: string, places: number[], length: number, replace: string): string {
  const ends = [...places, text.length];
  return [0, ...places.map((at) => at + length)]
    .map((from, index) => text.slice(from, ends[index]))
    .join(replace);
}

/** Each edit works on what the one before it left. */
export function edited(path: string, original: string, edits: Edit[]): string {
  const isCrlf = original.includes("\r\n") && !/(?<!\r)\n/.test(original);
  const asInFile = (given: string): string => (isCrlf ? given.replace(/\r?\n/g, "\r\n") : given);
  let [text, visible] = [original, masked(original)];
  for (const [index, edit] of edits.entries()) {
    const [find, replace] = [asInFile(edit.find), asInFile(edit.replace)];
    const places = placesOf(find, visible, edit.all ? find.length : 1);
    const what = `The "find" of edit ${index + 1}`;
    if (places.length === 0) throw new Refusal(`${what} is not in ${path}. ${whyNoMatch(find, visible)}`);
    if (places.length > 1 && !edit.all) {
      const lines = [...new Set(places.slice(0, LINES_NAMED).map((at) => lineAt(visible, at)))].join(", ");
      throw new Refusal(
        `${what} is in ${path} ${places.length} times (line ${lines}). Add some of the text around it, or "all": true.`,
      );
    }
    text = spliced(text, places, find.length, replace);
    visible = spliced(visible, places, find.length, replace);
  }
  const stillMasked = visible.includes(MASK) ? masked(text) : "";
  const bared = placesOf(MASK, visible, 1).find((at) => stillMasked[at] !== MASK);
  if (bared === undefined) return text;
  throw new Refusal(
    `After these edits, the secret on line ${lineAt(visible, bared)} of ${path} would no longer be hidden. Leave its name as it is.`,
  );
}
