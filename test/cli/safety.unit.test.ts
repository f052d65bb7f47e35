import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { isPreapproved } from "../../src/cli/chat/approvals.ts";
import { runView } from "../../src/cli/chat/run-view.ts";
import { plainText, plainTextStream } from "../../src/cli/terminal/plain-text.ts";

test("neither --auto-approve nor 'always' covers a write to an outside service", () => {
  const policy = { autoApprove: true, trustedTools: new Set(["api_request"]) };
  expect(isPreapproved(policy, { name: "api_request", effect: "read" })).toBe(true);
  expect(isPreapproved(policy, { name: "api_request", effect: "external" })).toBe(false);
});

test("however text is split into chunks, no control character gets through", () => {
  const piece = fc.constantFrom(..."\x1b\x07\x9b\x9c\x9d\x90\r\b\n[]P\\;0m 字\u202e");
  fc.assert(
    fc.property(fc.array(fc.string({ unit: piece })), (chunks) => {
      expect(chunks.map(plainTextStream()).join("")).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a sequence goes whole wherever it is split, and the text around it stays", () => {
  const text = "a\x1b[1;31m红\x1b]8;;http://x\x1b\\b\x9d0;title\x9c😀\x1bP+q\x1b\\\x1b(0\tc\x1b]unended\nd";
  expect(plainText(text)).toBe("a红b😀\tc\nd");
  const shown = text.split("").map(plainTextStream());
  expect(shown.join("")).toBe(plainText(text));
  expect(shown.every((part) => part.isWellFormed())).toBe(true);
});

test("a restarted run says so, between the lost text and the new", () => {
  let shown = "";
  for (const stream of [process.stdout, process.stderr]) {
    vi.spyOn(stream, "write").mockImplementation((text) => {
      shown += text;
      return true;
    });
  }
  onTestFinished(() => vi.restoreAllMocks());
  const show = runView({ options: {} }, { calls: [] });
  for (const content of ["lost\x1b[", "new"]) {
    show({ event: "metadata", path: [], data: { run_id: "r", agent_id: "core" } });
    show({ event: "messages", path: [], data: [{ type: "ai", content }] });
  }
  expect(plainText(shown)).toMatch(/^\[core\]\nlost\nThe server restarted the run.*\nnew$/);
});
