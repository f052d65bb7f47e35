import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BUILT_IN, parseBuiltIn } from "../network/parsers/built-in.ts";
import { compareFacts } from "../network/parsers/ntc-facts.ts";
import { corpusFiles, readCorpus } from "../support/corpus.ts";
import { newTenant } from "../support/tenant.ts";

const tenant = await newTenant({ sample_data: false });
const read = (name) => readCorpus("cli-output", name);
const files = corpusFiles("cli-output");
const samples = files.filter((name) => name.endsWith(".raw")).map((name) => name.slice(0, -4));

const rowsOf = async (template, sample) =>
  (await tenant.ok("POST", "/parsers/test", { template, text: read(`${sample}.raw`) })).rows;

const expected = (sample) => parse(read(`${sample}.yml`)).parsed_sample;

test.each(samples)("%s gives its expected rows", async (sample) => {
  expect(await rowsOf(read(`${sample}.textfsm`), sample)).toEqual(expected(sample));
});

test.each(BUILT_IN.filter(({ name }) => samples.includes(name)))(
  "the built-in $name finds the same facts, field by field",
  ({ name, kind, platform, command }) => {
    const theirs = { text: read(`${name}.raw`), rows: expected(name) };
    const { compared, unexplained } = compareFacts(
      kind,
      parseBuiltIn({ platform, command, text: theirs.text }).rows,
      theirs,
    );
    expect(unexplained).toEqual([]);
    expect(compared).toBeGreaterThan(2);
  },
);

test("the index is read whole, and only its missing files are refused", async () => {
  const wanted = files.filter((name) => name === "index" || name.endsWith(".textfsm"));
  const zip = zipSync(Object.fromEntries(wanted.map((name) => [name, Buffer.from(read(name))])));
  const { imported, refused } = await tenant.ok("POST", "/parsers/imported", zip);
  expect(imported).toBeGreaterThanOrEqual(samples.length);
  expect(refused.filter(({ reason }) => !reason.endsWith("not in the folder."))).toEqual([]);
});
