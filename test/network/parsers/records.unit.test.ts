// A line that a template does not understand never lets one record's fields run into another's.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sampling } from "../../support/seed.ts";
import { BUILT_IN, parseBuiltIn } from "./built-in.ts";
import { OUTPUTS } from "./outputs.ts";

const valuesOf = ({ rows = [] }) => rows.map((row) => Object.values(row).filter(Boolean).join("|"));

test("each built-in template that reads records has a sample here", () => {
  const fileOf = ({ templates }) => templates[0].name;
  const used = OUTPUTS.map((output) => parseBuiltIn(output).parser);
  expect(new Set(BUILT_IN.filter(({ name }) => used.includes(name)).map(fileOf))).toEqual(
    new Set(BUILT_IN.filter(({ kind }) => kind !== "version").map(fileOf)),
  );
});

const word = fc.constantFrom("somehow", "(new)", "2nd", "??", "已关闭");

/** Ways in which a release rewords a line, or a terminal mangles it. */
const damage = fc.oneof(
  fc.tuple(fc.nat(), word).map(([at, other]) => (line) => {
    const words = [...line.matchAll(/\S+/g)];
    const { index, 0: old } = words[at % words.length];
    return line.slice(0, index) + other + line.slice(index + old.length);
  }),
  fc.tuple(fc.nat(), word).map(
    ([at, added]) =>
      (line) =>
        `${line.slice(0, at % line.length)} ${added} ${line.slice(at % line.length)}`,
  ),
  fc
    .nat()
    .map((at) => (line) => line.slice(0, Math.max(line.length / 2, line.search(/\S/) + 4, at % line.length))),
  fc.constantFrom(" ", "        ", "^C", "-- ").map((before) => (line) => before + line),
);

test.each(OUTPUTS)(
  "$platform, $command: a damaged first line changes no other record, and a loss is reported",
  async ({ marked, rows, ...output }) => {
    const whole = parseBuiltIn(output);
    expect([valuesOf(whole), whole.loss]).toEqual([rows, undefined]);

    const lines = marked.split("\n");
    const recordsBefore = (at) => lines.slice(0, at).filter((line) => line.includes("§")).length;
    const starts = lines.flatMap((line, at) => (/[§¶]/.test(line) ? [at] : []));
    const property = fc.property(fc.constantFrom(...starts), damage, (at, change) => {
      const plain = output.text.split("\n");
      const outcome = parseBuiltIn({ ...output, text: plain.with(at, change(plain[at])).join("\n") });
      // A damaged heading may lose all the records under it.
      const end = lines[at].includes("¶")
        ? lines.findIndex((line, next) => next > at && line.includes("¶"))
        : at + 1;
      const [from, to] = [recordsBefore(at), recordsBefore(end < 0 ? lines.length : end)];
      const found = valuesOf(outcome);
      const own = found.slice(from, found.length - (rows.length - to));
      expect(found, plain[at]).toEqual([...rows.slice(0, from), ...own, ...rows.slice(to)]);
      expect(own.length).toBeLessThanOrEqual(to - from);
      if (own.length < to - from) expect(outcome.loss ?? outcome.reason).toMatch(/underst/);

      // Nor does a record take the values of another heading.
      for (const name of ["vrf", "local_interface"].filter(() => lines[at].includes("¶"))) {
        const others = whole.rows.toSpliced(from, to - from).map((row) => row[name] ?? "none");
        for (const row of outcome.rows?.slice(from, from + own.length) ?? [])
          expect(others).not.toContain(row[name]);
      }
    });
    await fc.assert(property, sampling(60));
  },
);
