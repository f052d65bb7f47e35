// Damaged templates. Sound ones are compared with Python's textfsm in test/network/parsers/reference.test.ts.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tryTemplate } from "../../src/modules/network/sandbox/textfsm/try.ts";
import { NTP_OUTPUT, NTP_TEMPLATE } from "../network/parsers/support.ts";
import { sampling } from "../support/seed.ts";

const PIECES = [
  ..."()[]{}\\$^*+?|,.#- \n\t\0😀",
  ...String.raw`(?P<a> (?P=a) (?<= (?i) (?(1) {99999999999} {2,1} \x \u \U99999999 \N{ \777 \9 __proto__ constructor`.split(
    " ",
  ),
  ...["\ud800", "Value ", "List ", "Fillup ", " -> ", "Continue", "Error", "\nEOF\n", "\nValue B (.)\n", ""],
];

const edits = fc.array(fc.tuple(fc.nat(NTP_TEMPLATE.length), fc.nat(2), fc.constantFrom(...PIECES)), {
  maxLength: 3,
});

test("a damaged template gives rows or a reason, and the same when Windows has saved it", async () => {
  const seen = new Set();
  const property = fc.property(edits, (changes) => {
    const template = changes.reduce(
      (text, [at, removed, added]) => text.slice(0, at) + added + text.slice(at + removed),
      NTP_TEMPLATE,
    );
    const trials = tryTemplate(template, [NTP_OUTPUT]);
    const outcome = trials[0] ?? trials;
    seen.add("error" in outcome);
    if ("error" in outcome) expect(outcome.error).toMatch(/\w+ \w+/);
    else expect(outcome.rows).toBeInstanceOf(Array);
    const windows = (text) => text.replaceAll("\n", "\r\n");
    expect(tryTemplate(`\ufeff${windows(template)}`, [windows(NTP_OUTPUT)])).toEqual(trials);
  });
  await fc.assert(property, sampling(3000));
  expect(seen.size).toBe(2);
});
