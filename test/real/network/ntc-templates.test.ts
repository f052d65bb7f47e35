import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sumBy } from "es-toolkit";
import pMap from "p-map";
import { expect, test } from "vitest";
import { parseOutputs } from "../../../src/modules/network/sandbox/textfsm/parse-outputs.ts";
import { newOwner } from "../../cli/support.ts";
import { parseBuiltIn } from "../../network/parsers/built-in.ts";
import { compareFacts } from "../../network/parsers/ntc-facts.ts";
import { OUTPUTS } from "../../network/parsers/outputs.ts";
import { importOutput, rowsOf } from "../../network/support.ts";
import { PYTHON } from "./packages.ts";

const corpus = process.env.CORPUS_DIR ? [join(process.env.CORPUS_DIR, "cli-output")] : [];
const { folder, samples } = JSON.parse(
  execFileSync(PYTHON, [join(import.meta.dirname, "samples.py"), ...corpus], {
    encoding: "utf8",
    maxBuffer: 1e8,
  }),
);
const { tenant, run } = await newOwner({ sample_data: false });
const builtInSamples = samples.filter((sample) => parseBuiltIn(sample).status !== "no_parser");

const nameOf = ({ platform, command }) => `${platform} ${command}`;

/** Each output as that of a device of its own, so that none takes another's place. */
const filesOf = (outputs, prefix) =>
  Object.fromEntries(
    outputs.flatMap(({ platform, command, text }, at) => [
      [`devices/${prefix}${at}/platform.txt`, platform],
      [`devices/${prefix}${at}/${command.replaceAll("/", "-")}.txt`, text],
    ]),
  );

test("the built-in templates read every sample whole, and agree with the package field by field", () => {
  const results = builtInSamples.flatMap((sample) => {
    const { status, loss, rows, standard } = parseBuiltIn(sample);
    expect([nameOf(sample), status, loss]).toEqual([nameOf(sample), "parsed", undefined]);
    return sample.rows ? [{ name: nameOf(sample), ...compareFacts(standard.kind, rows, sample) }] : [];
  });
  expect(results.filter(({ unexplained }) => unexplained.length > 0)).toEqual([]);
  expect(sumBy(results, ({ compared }) => compared)).toBeGreaterThan(1000);
});

const STANDARD_TABLES = ["devices", "interfaces", "bgp_sessions", "topology_links"];

/** In these samples a record's first line is indented, and the package's template writes it over the one before. */
const RUN_TOGETHER = [
  "brocade_fastiron show interfaces",
  "brocade_fastiron show lldp neighbors detail",
  "brocade_netiron show running-config vlan",
  "cisco_nxos show lldp neighbors detail",
];

test("the whole package is imported, changes no standard table, and gives the rows that it gives in Python", async () => {
  const tables = () =>
    Promise.all(
      STANDARD_TABLES.map(async (name) => {
        const { result_id } = await tenant.ok("POST", "/sql", { sql: `SELECT * FROM netops.${name}` });
        return (await tenant.ok("GET", `/results/${result_id}?limit=1000`)).items;
      }),
    );
  await importOutput(tenant, filesOf([...builtInSamples, ...OUTPUTS], "a"));
  const before = await tables();
  expect(Math.min(...before.map((rows) => rows.length))).toBeGreaterThan(50);

  const listed = readFileSync(join(folder, "templates", "index"), "utf8").match(/^\w\S*\.textfsm\b/gm).length;
  expect(await run(["parsers", "import", folder])).toMatchObject({
    stderr: "",
    code: 0,
    stdout: `Imported ${listed} parsers.\n`,
  });
  expect(await tables()).toEqual(before);

  // An import on the server, of a command that only the package reads, as someone would type it.
  const inventory = samples.find((sample) => nameOf(sample) === "cisco_ios show inventory");
  await importOutput(tenant, `r1#sh inven\n${inventory.text}`, { platform: "cisco_ios" });
  expect(await rowsOf(tenant, "SELECT pid, sn FROM netops.show_inventory")).toEqual(
    inventory.rows.map(({ pid, sn }) => [pid || null, sn || null]),
  );

  // And every sample, with the parsers as the server has stored them.
  const { items } = await tenant.ok("GET", "/parsers");
  const stored = await pMap(
    items.filter(({ origin }) => origin === "imported"),
    ({ id }) => tenant.ok("GET", `/parsers/${encodeURIComponent(id)}`),
    { concurrency: 4 },
  );
  const readable = samples.filter(({ rows }) => rows?.length);
  const outcomes = parseOutputs(stored, readable);
  // In a list, Python writes a group that took no part as "None".
  const asPython = (rows = []) => JSON.parse(JSON.stringify(rows, (_, value) => value ?? "None"));
  const differing = readable.flatMap((sample, at) =>
    isDeepStrictEqual(asPython(outcomes[at].rows), sample.rows)
      ? []
      : [[nameOf(sample), outcomes[at].reason]],
  );
  expect(differing).toEqual(RUN_TOGETHER.map((name) => [name, expect.stringContaining("run together")]));
  expect(readable.length).toBeGreaterThan(850);
});
