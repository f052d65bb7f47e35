import { byteLength, clip, plural } from "../../../shared/text.ts";
import { SERVICE_LIMITS } from "./limits.ts";

/** Leaves room for the footer that points to the next page. */
export const PAGE_BYTES = SERVICE_LIMITS.referencePageBytes - 120;

/** One line, or several that stay on one page if they can, so that no operation is parted from its parameters. */
export type Block = string | string[];

export function referencePage(blocks: Block[], page: number): string {
  const pages = paginate(blocks);
  const number = Math.max(1, Math.floor(page) || 1);
  const lines = pages[number - 1];
  if (!lines) return `There is no page ${number}. This query has ${plural(pages.length, "page")}.`;
  const next = number < pages.length ? ` For more, repeat the query with page ${number + 1}.` : "";
  return [...lines, ...(pages.length > 1 ? ["", `Page ${number} of ${pages.length}.${next}`] : [])]
    .join("\n")
    .trim();
}

export const sizeOf = (lines: string[]): number => byteLength(lines.join("\n")) + 1;

function paginate(blocks: Block[]): string[][] {
  const pages: string[][] = [];
  let room = 0;
  const add = (lines: string[]): void => {
    if (sizeOf(lines) > room) {
      pages.push([]);
      room = PAGE_BYTES;
    }
    pages.at(-1)?.push(...lines);
    room -= sizeOf(lines);
  };
  for (const block of blocks) {
    const lines = [block].flat();
    if (sizeOf(lines) <= PAGE_BYTES) add(lines);
    // A character takes three bytes at most.
    else for (const line of lines) add([clip(line, Math.floor(PAGE_BYTES / 3) - 2)]);
  }
  return pages;
}
