// Text as a search of threads compares it.
import { LIMITS } from "../../shared/limits.ts";

const PIECE_CHARS = 8000;
const CHARS_BEFORE = 24;
const CHARS_AFTER = 100;

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").toWellFormed();

/**
 * Makes texts equal that differ only in letter case or width. Going through upper case joins "ß" with "ss". Each
 * Chinese character gets a mark on both sides, so that a word of one or two has a trigram for the index to find.
 */
export const fold = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replaceAll("i\u0307", "i")
    .replace(WIDE, "\u001f$&\u001f");

/** Cuts a long text into pieces that overlap, so that any query that it contains is whole in one of them. */
export function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; start += PIECE_CHARS)
    pieces.push(text.slice(start, start + PIECE_CHARS + LIMITS.searchChars).toWellFormed());
  return pieces;
}

/** An FTS5 query for the texts that have each trigram of a folded phrase. A very short phrase has none. */
export function trigramQuery(folded: string): string {
  const chars = [...folded];
  const trigrams = new Set(chars.slice(2).map((_, at) => chars.slice(at, at + 3).join("")));
  return Array.from(trigrams, (trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ");
}

/** Folding changes lengths, so a place in the folded text is found in the original by bisection. */
function placeIn(text: string, foldedPlace: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(0, middle)).length <= foldedPlace) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The words around a phrase in a text that has it. */
export function snippetOf({ text, folded }: { text: string; folded: string }, phrase: string): string {
  const at = placeIn(text, folded.indexOf(fold(phrase)));
  const [start, end] = [Math.max(at - CHARS_BEFORE, 0), at + phrase.length + CHARS_AFTER];
  const before = start > 0 ? `…${text.slice(start, at).replace(/^\w{0,12} /, "")}` : text.slice(0, at);
  return `${before}${text.slice(at, end)}${end < text.length ? "…" : ""}`.replace(/\p{Cs}/gu, "");
}
