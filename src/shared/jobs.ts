import type { Cell } from "./tables.ts";

export interface RowSearch {
  pattern: string;
  /** The first row to search. */
  offset: number;
  limit: number;
  /** Keeps the last matches, and not the first. */
  isTail: boolean;
}

export type SearchOutcome =
  | { status: "searched"; matchCount: number; matches: { offset: number; row: Cell[] }[] }
  | { status: "refused"; message: string };

/** What the data worker can be asked to do. A module's contract adds its own jobs with `declare module`. */
export interface Jobs {
  searchRows(lines: ReadableStream<Uint8Array>, search: RowSearch): Promise<SearchOutcome>;
}
