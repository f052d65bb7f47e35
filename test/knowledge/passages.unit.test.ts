import * as fc from "fast-check";
import { expect, test } from "vitest";
import { passagesOf } from "../../src/modules/knowledge/server/terms.ts";

test("passages are short, whole characters, and join up to their text", () => {
  const piece = fc.constantFrom(
    "word ",
    "句子。",
    "\n\n",
    "\n# H\n",
    "\f",
    "😀".repeat(333),
    "x".repeat(701),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const passages = [...passagesOf(pieces.join(""))].map(({ text }) => text);
      expect(passages.join("")).toBe(pieces.join(""));
      expect(passages.every((text) => text.length <= 1000 && text.isWellFormed())).toBe(true);
    }),
    { seed: 6, numRuns: 200 },
  );
});
