// Finds what a person wrote among what they pasted, whatever its wording: it is made of words that the rest lacks.
import { meanBy } from "es-toolkit";

export type Range = [start: number, end: number];

const PER_TEXT = 2;
/** Bounds the work. It is more than one fold of a large window holds. */
const MAX_CHARS = 600_000;

const PASSAGE = /[^\s.!?。！？][^.!?\n。！？]{3,120}/g;
/** Numbers are left out, since each line of a log has new ones. In other scripts each letter counts as a word. */
const WORD = /[a-z]+|\p{L}/gu;

/** For each text, the passages whose words are rarest among all the texts, rarest first. */
export function unusualPassages(texts: string[]): Range[][] {
  const counts = new Map<string, number>();
  let left = MAX_CHARS;
  const passagesByText = texts.map((text) => {
    const read = text.slice(0, left);
    left -= read.length;
    return Array.from(read.matchAll(PASSAGE), ({ 0: passage, index }) => {
      const words = passage.toLowerCase().match(WORD) ?? [];
      for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
      return { range: [index, index + passage.length] as Range, words };
    });
  });
  return passagesByText.map((passages) =>
    passages
      .filter(({ words }) => words.length > 1)
      .map(({ range, words }) => ({ range, rarity: meanBy(words, (word) => 1 / (counts.get(word) ?? 1)) }))
      .sort((a, b) => b.rarity - a.rarity)
      .slice(0, PER_TEXT)
      .map(({ range }) => range),
  );
}
