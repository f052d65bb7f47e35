import { minBy } from "es-toolkit";
import { clip } from "../../../shared/text.ts";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

/** Splits camelCase and paths into stems. Chinese has no spaces, so it gives each pair of characters. */
export function wordsOf(text: string): string[] {
  const pairs = (text.match(UNSPACED) ?? []).flatMap((run) => {
    const characters = [...run];
    return characters.length === 1
      ? run
      : characters.slice(1).map((second, at) => `${characters[at]}${second}`);
  });
  const spaced = text
    .replace(UNSPACED, " ")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2");
  return [...(spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stem), ...pairs];
}

/** A singular and its plural get the same stem, which need not be a word. */
function stem(word: string): string {
  if (word.length < 3) return word;
  return word
    .replace(/(?<=..)ies$/, "y")
    .replace(/(?<![su])s$/, "")
    .replace(/(?<=..(?:s|x|ch|sh))e$/, "")
    .replace(/(?<=..ia)s$/, "");
}

function pairsOf(name: string): Set<string> {
  const padded = ` ${name.slice(0, 200).toLowerCase().replace(/[-_]/g, "")} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}

/** From 0 to 1, by the pairs of letters that two names share. */
export function likeness(a: string, b: string): number {
  const [first, second] = [pairsOf(a), pairsOf(b)];
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size);
}

/** A sentence that suggests the nearest name, or nothing if none is near. */
export function suggestion(name: string, known: string[]): string {
  const letters = (word: string): string => [...word.slice(0, 200)].sort().join("");
  const score = (other: string): number => (letters(other) === letters(name) ? 1 : likeness(name, other));
  const nearest = minBy(known.slice(0, 2000), (other) => -score(other));
  return nearest !== undefined && score(nearest) >= 0.5 ? ` Did you mean ${clip(nearest, 80)}?` : "";
}

/** The first `most` items, and how many more there are. */
export function listed(items: string[], most: number, separator = ", "): string {
  const rest = items.length > most ? ` and ${items.length - most} more` : "";
  return `${items.slice(0, most).join(separator)}${rest}`;
}

export const shown = (value: unknown): string => clip(JSON.stringify(value) ?? "nothing", 50);
