import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tryTemplate } from "../../../src/modules/network/sandbox/textfsm/try.ts";
import { LONG, SEED } from "../../support/seed.ts";

const PYTHON = "/usr/bin/python3";
const hasReference = spawnSync(PYTHON, ["-c", "import textfsm"]).status === 0;
if (!hasReference) {
  const need = "Python's textfsm. On Debian: apt-get install python3-textfsm";
  if (process.env.CI) throw new Error(`CI needs ${need}`);
  process.stderr.write(`Leaving out the tests that need ${need}\n`);
}

const SAMPLING = { seed: SEED, numRuns: LONG ? 60_000 : 3000 };

const oneOf = (words) => fc.constantFrom(...words.split(" "));
const joined = (part, minLength, maxLength, separator = "") =>
  fc.array(part, { minLength, maxLength }).map((parts) => parts.join(separator));
const concat = (...parts) => fc.tuple(...parts).map((each) => each.join(""));
const rarely = (rare, usual) => fc.oneof({ arbitrary: usual, weight: 15 }, { arbitrary: rare, weight: 1 });
const nothing = fc.constant("");

const atom = rarely(
  oneOf(
    String.raw`{ } {} {,} {a} ] \- \q \x61 \141 \u00e9 \0 [b-a] [\d-a] ( ) * \1 \2 (?P=A) (?i) (?#c) \A \Z $$ $ \B (?<n>a)`,
  ),
  oneOf(String.raw`a a b A 1 é 😀 . . \s \S \S \d \D \w \w \W \b [ab] [^a] []a] [a-] [^\W\d] [\s\d] [A-Z]`),
);
const quantifier = fc.oneof(nothing, oneOf("* + ? *? +? ?? {2} {,2} {1,} {1,2}?"));
const piece = concat(atom, rarely(oneOf("*+ ++ ?+ **"), quantifier));
const group = (inner) =>
  concat(
    oneOf("( ( (?: (?: (?i: (?a: (?x: (?> (?= (?! (?<= (?<!"),
    joined(joined(inner, 0, 2), 1, 2, "|"),
    fc.constant(")"),
    quantifier,
  );
const pattern = joined(fc.oneof(piece, piece, group(fc.oneof(piece, piece, group(piece)))), 1, 3);
const text = joined(joined(fc.constantFrom(..."aabbA11  é😀٣É-{\u00a0\x1f"), 0, 6), 1, 8, "\n");

const patternCase = fc.tuple(
  pattern.map((source) => `Value List A (.*?)\nValue List B (.*)\n\nStart\n  ^\${A}${source}\${B}\n`),
  text,
);

const options = fc.shuffledSubarray(["Filldown", "Fillup", "Required", "List", "Key"], { maxLength: 2 });
const someOptions = fc.oneof(options, fc.constant([]));
const value = (name) =>
  fc
    .tuple(someOptions, oneOf(String.raw`(\S+) (\w*) (a|b) (\d) (.) ((?P<x${name}>\w)(?P<y${name}>\d)?)`))
    .map(([chosen, source]) => ["Value", chosen.join(), name, source].filter(Boolean).join(" "));
// biome-ignore lint/suspicious/noTemplateCurlyInString: TextFSM's own notation
const rulePart = oneOf("${A} ${B} $C ${A}? (?:${B}|b) (?:${C}|a)+ a b \\s* . $$");
const action = rarely(
  oneOf('Error End EOF Nowhere Continue~Other Record.Next Error~"no" Next.Clearall~End'),
  oneOf("Record Record Continue Continue.Record Next.Clear Clearall NoRecord Other Start Record~Other"),
).map((words) => ` -> ${words.replace("~", " ")}`);
const rules = joined(
  concat(fc.constant("  ^"), joined(rulePart, 1, 2), fc.oneof(nothing, action, action)),
  1,
  4,
  "\n",
);
const machineCase = fc.tuple(
  fc
    .tuple(
      value("A"),
      value("B"),
      value("C"),
      rules,
      rules,
      fc.constantFrom("", "", "\nEOF", "\nEnd", "# note"),
    )
    .map(([a, b, c, start, other, last]) =>
      [a, b, c, "", "Start", start, "", "Other", other, last].join("\n"),
    ),
  text,
);

function ours([template, input]) {
  const trials = tryTemplate(template, [input]);
  return trials.error ? "refused" : (trials[0].rows ?? "failed");
}

test.runIf(hasReference).each([
  ["patterns", patternCase],
  ["options, actions and states", machineCase],
])("random %s give what Python's textfsm gives", async (_name, arbitrary) => {
  const cases = await fc.sample(arbitrary, SAMPLING);
  const input = JSON.stringify(cases);
  const theirs = JSON.parse(
    execFileSync(PYTHON, [join(import.meta.dirname, "reference.py")], { input, maxBuffer: 2 ** 28 }),
  );
  const differences = cases
    .map((given, index) => ({
      given,
      theirs: JSON.stringify(theirs[index]),
      ours: JSON.stringify(ours(given)),
    }))
    .filter((each) => each.theirs !== "null" && each.ours !== each.theirs);
  expect(differences.slice(0, 8)).toEqual([]);
  expect(theirs.filter((rows) => Array.isArray(rows) && rows.length > 0).length).toBeGreaterThan(
    cases.length / 4,
  );
});
