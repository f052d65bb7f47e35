import { PAGE_BREAK } from "../../../shared/files.ts";

const PASSAGE_CHARS = 1000;
const LONGEST_WORD = 60;

export const UNSPACED =
  "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}\\p{Script=Thai}";
const RUN = new RegExp(`[${UNSPACED}]+`, "gu");
const WRAPPED = new RegExp(`(?<=[${UNSPACED}])\\n(?=[${UNSPACED}])`, "gu");
const WORD = /[\p{L}\p{N}]+(?:[._/:-][\p{L}\p{N}]+)*/gu;

/** Postgres's parser treats other letters by the server's locale, so they go to it as ASCII. */
const inAscii = (term: string): string =>
  term.replace(/[^a-z0-9]/gu, (char) => `x${char.codePointAt(0)?.toString(16)}`);

/** In lower case, and without accents or the line breaks that wrap Chinese. */
export const plainText = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(WRAPPED, "");

export const pairsOf = (chars: string[]): string[] => chars.slice(1).map((char, at) => chars[at] + char);

/**
 * The terms of a text, for Postgres to stem and index. Chinese has no spaces, so each pair of characters is a
 * term. `R1-core` and `10.0.0.1` count both whole and in parts.
 */
export function termsOf(text: string, use: "index" | "query"): string {
  const plain = plainText(text);
  const runs = (plain.match(RUN) ?? []).map((run) => [...run]);
  const unspaced = runs.flatMap((chars) => [
    ...pairsOf(chars),
    ...(use === "index" || chars.length === 1 ? chars : []),
  ]);
  const words = (plain.replace(RUN, " ").match(WORD) ?? []).flatMap((word) => {
    const parts = word.split(/[._/:-]/);
    return parts.length > 1 ? [word, ...parts] : parts;
  });
  return [...words.filter(({ length }) => length <= LONGEST_WORD), ...unspaced].map(inAscii).join(" ");
}

/** Where a passage is best ended, in order. */
const ENDINGS = [/\n(?=#{1,3} )/g, /\n\n/g, /[.!?]\s|[。！？]/g, /\s/g];

function passageLength(rest: string): number {
  const window = rest.slice(0, PASSAGE_CHARS);
  const pageEnd = window.indexOf(PAGE_BREAK);
  if (pageEnd !== -1) return pageEnd + 1;
  if (rest.length <= PASSAGE_CHARS) return rest.length;
  const ends = ENDINGS.map((ending) => [...window.matchAll(ending)].at(-1)).map((last) =>
    last ? last.index + last[0].length : 0,
  );
  return ends.find((end) => end > PASSAGE_CHARS / 4) ?? window.replace(/[\ud800-\udbff]$/, "").length;
}

/** Splits a text into passages that concatenate back to it. None crosses a page break. */
export function* passagesOf(text: string): Generator<{ start: number; page: number | null; text: string }> {
  const hasPages = text.includes(PAGE_BREAK);
  for (let start = 0, page = 1; start < text.length; ) {
    const piece = text.slice(start, start + passageLength(text.slice(start, start + PASSAGE_CHARS + 1)));
    yield { start, page: hasPages ? page : null, text: piece };
    start += piece.length;
    if (piece.endsWith(PAGE_BREAK)) page++;
  }
}
