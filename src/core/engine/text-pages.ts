import { z } from "zod";
import { jsonBytes } from "../../shared/text.ts";

export const Offset = z.number().int().min(0).default(0);

/** Leaves room for the other fields within one tool result. */
const PAGE_BYTES = 13_000;

/** As much of a text, from `offset`, as a model is shown at once. It never ends within a surrogate pair. */
export function pageOfText(
  whole: string,
  offset: number,
  maxBytes = PAGE_BYTES,
): { text: string; next_offset?: number } {
  let text = whole.slice(offset, offset + maxBytes);
  while (jsonBytes(text) > maxBytes) text = text.slice(0, text.length * 0.9);
  if (offset + text.length >= whole.length) return { text };
  text = text.replace(/[\ud800-\udbff]$/, "");
  return { text, next_offset: offset + text.length };
}
