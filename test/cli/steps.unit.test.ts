import { expect, test } from "vitest";
import { describeResult } from "../../src/cli/chat/steps.ts";

test.each([
  [{ complete: true }, ""],
  [{ complete: false, cut: true, incomplete_because: "It has 9 rows." }, " (cut short: It has 9 rows.)"],
  [{ complete: false, incomplete_because: "No total." }, " (not proven complete: No total.)"],
  [{ cut_by: "length" }, " (cut short)"],
])("a step with %j is labelled %j", (fields, label) => {
  expect(describeResult("api_request", { status: "success", ...fields })).toBe(`✓ api_request${label}`);
});
