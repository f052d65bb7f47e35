import { range } from "es-toolkit";

const LARGEST = 10_000;

/** Reads `3,7-9` or `3 7-9` as ascending numbers. Gives nothing if any part is not a number or a range. */
export function parseRanges(text: string): number[] | undefined {
  const numbers = new Set<number>();
  for (const part of text.replace(/\s*[-–]\s*/g, "-").match(/[^\s,]+/g) ?? [""]) {
    const [, from, to = from] = /^#?(\d+)(?:-#?(\d+))?$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first >= 1 && first <= last && last <= LARGEST)) return undefined;
    for (const number of range(first, last + 1)) numbers.add(number);
  }
  return [...numbers].sort((a, b) => a - b);
}

export function formatRanges(numbers: Iterable<number>): string {
  const all = new Set(numbers);
  const sorted = [...all].sort((a, b) => a - b);
  const lasts = sorted.filter((number) => !all.has(number + 1));
  return sorted
    .filter((number) => !all.has(number - 1))
    .map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`))
    .join(",");
}
