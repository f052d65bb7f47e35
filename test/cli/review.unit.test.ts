import { expect, test } from "vitest";
import { omittedLines } from "../../src/cli/chat/review.ts";
import { formatRanges, parseRanges } from "../../src/cli/number-ranges.ts";
import { joinLines } from "../../src/cli/terminal/lines.ts";
import { proposalLines } from "../../src/cli/terminal/proposal.ts";

const WRITE = {
  id: "1",
  service: "gitea",
  method: "PATCH",
  url: "http://gitea/issues/44",
  summary: "Edit an issue",
  target: "issue #44, Fix the login",
  action: "update",
  diff: [],
  unchecked: [],
  expires_at: "2027-01-01T00:00:00Z",
};

const review = (fields) => joinLines(proposalLines({ ...WRITE, ...fields }, undefined));

test("a review starts with its target, and says that it is an undo", () => {
  expect(review({ undoes: "0000-12345678" })).toMatch(
    /^Change issue #44, Fix the login\nThis undoes change 12345678.\nPATCH http/,
  );
});

test.each([
  [{ can_undo: true }, "It can be undone.\n"],
  [{ can_undo: true, undo_note: "It gets a new id." }, "It can be undone. It gets a new id."],
  [{ can_undo: false, undo_note: "A merge stays." }, "It cannot be undone. A merge stays."],
  [{ can_undo: null }, "known only once it is sent"],
])("%j reads as %j", (fields, text) => {
  expect(review(fields)).toContain(text);
});

test("text is a unified diff, an id has its name, and a later value names its step", () => {
  const diff = [
    { field: "content", patch: "@@ -1,2 +1,2 @@\n a\n-b\n+c\r\n" },
    { field: "site", before: 1, after: 2, in_words: { before: "HQ", after: "Branch" } },
    { field: "milestone", before: null, known_after: "m" },
  ];
  expect(review({ diff })).toContain(
    [
      "  content: lines +1 -1",
      "    @@ -1,2 +1,2 @@",
      "     a",
      "    -b",
      "    +c\\r",
      "  site: 1 (HQ) → 2 (Branch)",
      "  milestone: null → (known after step m)",
    ].join("\n"),
  );
});

test("no text of a proposal can drive the terminal or forge a line, and a patch hides nothing", () => {
  const text = "x\x1b[2K\u202e\nForged";
  const group = { text, service: text, action: "delete", count: 1, can_undo: false, deferred: 0 };
  const diff = [
    { field: text, before: text, after: text, known_after: text, in_words: { after: text } },
    { field: "content", patch: `+${text}` },
  ];
  const shown = [
    review({ target: text, summary: text, can_undo: false, undo_note: text, unchecked: [text], diff }),
    review({ summary: text, plan: { writes: 1, groups: [group] } }),
    joinLines(omittedLines({ omitted: [text] })),
  ].join("\n");
  expect(shown).not.toMatch(/[^\P{Cc}\n]|\u202e|^Forged/mu);
  expect(shown).toContain("+x\\u001b[2K\\u202e");
});

test("numbers and ranges are read and written", () => {
  expect(parseRanges("9, 3 7 - 8,#3")).toEqual([3, 7, 8, 9]);
  expect(formatRanges([9, 3, 7, 8])).toBe("3,7-9");
  for (const text of ["", "0", "9-7", "3,x", "1-", "1.5", "1-999999999"])
    expect(parseRanges(text)).toBeUndefined();
});
