import type { Span } from "sqlite3-parser";
import type { Kind } from "./kinds.ts";
import type { Value } from "./values.ts";

/** Text to put around parts of a query. Nothing is ever taken out, so the rest stays as it was written. */
export interface Edits {
  valueAt(span: Span, kind: () => Kind): Value;
  isEmpty(): boolean;
  apply(): string;
}

export function editsOf(sql: string): Edits {
  const wraps: { start: number; end: number; before: string; after: string }[] = [];
  return {
    valueAt({ offset, length }, kind) {
      const wrap = (before: string, after: string): void => {
        // The spaces are for `NOT(x)` and `'a'AND`.
        wraps.push({ start: offset, end: offset + length, before: ` ${before}`, after: `${after} ` });
      };
      const collate = (collation: string): void => wrap("(", `) COLLATE ${collation}`);
      return { sql: sql.slice(offset, offset + length), kind, wrap, collate };
    },
    isEmpty: () => wraps.length === 0,
    apply() {
      // A longer span is further out, and so is a later wrap of the same span.
      const inward = wraps.toSorted((a, b) => a.end - a.start - (b.end - b.start)).reverse();
      const insertions = [
        ...inward.toReversed().map(({ end, after }) => ({ at: end, text: after })),
        ...inward.map(({ start, before }) => ({ at: start, text: before })),
      ].sort((a, b) => a.at - b.at);
      const pieces = insertions.map(
        ({ at, text }, index) => sql.slice(insertions[index - 1]?.at ?? 0, at) + text,
      );
      return pieces.join("") + sql.slice(insertions.at(-1)?.at ?? 0);
    },
  };
}
