// A line that a template does not understand never lets one record's fields run into another's.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { importOutput } from "../network/support.ts";
import { sampling } from "../support/seed.ts";
import { newTenant } from "../support/tenant.ts";
import { loadBuiltIn } from "./built-in.ts";
import { OUTPUTS } from "./outputs.ts";
import { PORTS_TEMPLATE, portsOutput } from "./support.ts";

const tenant = await newTenant({ sample_data: false });
const { parsers, parse } = await loadBuiltIn(tenant);

const valuesOf = ({ rows = [] }) => rows.map((row) => Object.values(row).filter(Boolean).join("|"));

test("each built-in template that reads records has a sample here", () => {
  const fileOf = ({ templates }) => templates[0].name;
  const used = OUTPUTS.map((output) => parse(output).parser);
  expect(new Set(parsers.filter(({ name }) => used.includes(name)).map(fileOf))).toEqual(
    new Set(parsers.filter(({ kind }) => kind !== "version").map(fileOf)),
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
    const whole = parse(output);
    expect([valuesOf(whole), whole.loss]).toEqual([rows, undefined]);

    const lines = marked.split("\n");
    const recordsBefore = (at) => lines.slice(0, at).filter((line) => line.includes("§")).length;
    const starts = lines.flatMap((line, at) => (/[§¶]/.test(line) ? [at] : []));
    const property = fc.property(fc.constantFrom(...starts), damage, (at, change) => {
      const plain = output.text.split("\n");
      const outcome = parse({ ...output, text: plain.with(at, change(plain[at])).join("\n") });
      // A heading takes the records under it along.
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

test("a team's own template keeps TextFSM's rows, and fills no table with records that ran together", async () => {
  expect(
    await tenant.ok("POST", "/parsers/test", {
      template: PORTS_TEMPLATE,
      text: portsOutput("shut"),
      explain: true,
    }),
  ).toMatchObject({
    rows: [{ port: "e1", name: "b", mtu: "2" }],
    mixed_at: "MTU 2",
  });

  const lesson = { platform: "other", command: "show ports", template: PORTS_TEMPLATE };
  await tenant.ok("POST", "/parsers", lesson);
  const unparsed = async (state) =>
    (await importOutput(tenant, `a#show ports\n${portsOutput(state)}`, { platform: "other" })).unparsed;
  expect(await unparsed("up")).toEqual([]);
  expect(await unparsed("shut")).toMatchObject([
    { status: "failed", reason: expect.stringContaining("Two records run together") },
  ]);
  const turn = await tenant.turn(`/tool test_template ${JSON.stringify(lesson)}`, {
    agent: "command_learner",
  });
  expect(JSON.stringify(turn)).toContain("Two records run together");

  // With a mark it is read as the built-in ones are.
  await tenant.ok("POST", "/parsers", {
    ...lesson,
    template: PORTS_TEMPLATE.replace("Value", "Value Required").replace("Name ", "Name (?P<_once>)"),
  });
  expect(await unparsed("shut")).toMatchObject([
    { status: "partial", reason: expect.stringContaining('"Name b"') },
  ]);
});
