const encoder = new TextEncoder();

/** Encoding costs an allocation, which for each row of a table is most of the work. */
export const byteLength = (text: string): number =>
  /[\x80-\uffff]/.test(text) ? encoder.encode(text).length : text.length;

export const jsonBytes = (value: unknown): number => byteLength(JSON.stringify(value));

/** Cuts text to about `maxChars`, never inside a surrogate pair, and marks the cut. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, "")}…`;
}

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
