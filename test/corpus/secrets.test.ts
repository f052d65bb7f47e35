import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { hideInDeviceOutput, hideInText } from "../../src/shared/secrets/index.ts";
import { hiddenAt } from "../../src/shared/secrets/placeholder.ts";
import { CONFIGS } from "../secrets/device-samples.ts";
import { WITH_SECRETS } from "../secrets/text-samples.ts";
import { corpusFiles, readCorpus } from "../support/corpus.ts";

const folder = process.env.CORPUS_DIR;

function textsIn(pattern) {
  const paths = globSync(join(folder, pattern)).sort();
  expect(paths.length).toBeGreaterThan(0);
  return paths.map((path) =>
    String(path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)),
  );
}

const captures = () =>
  corpusFiles("cli-output")
    .filter((name) => name.endsWith(".raw"))
    .map((name) => readCorpus("cli-output", name));

test("real output, replies, tables and logs that hold no secret are left as they are", () => {
  for (const capture of captures()) expect(hideInDeviceOutput(capture)).toBe(capture);
  for (const pattern of ["netbox/*.json", "tables/*.{csv,tsv,json}", "cloud-opsbench/**/logs.json.gz"])
    expect(
      textsIn(pattern).flatMap((text) => hiddenAt(hideInText(text))),
      pattern,
    ).toEqual([]);
});

test("of kubectl's output, only the cookie that a probe sends is hidden", () => {
  const hidden = textsIn("cloud-opsbench/**/tool_cache.json.gz").map((text) => hideInText(text));
  const hits = hidden.flatMap((text) => text.match(/.{0,60}\[redacted\]/g) ?? []);
  expect(hits.filter((hit) => !/name: \W*Cookie/.test(hit))).toEqual([]);
});

test("no secret is missed for the real text around it", () => {
  const surroundings = [...captures(), ...textsIn("netbox/*page1.json")];
  const samples = Object.values({ ...CONFIGS, ...WITH_SECRETS });
  for (const sample of samples) {
    const plain = (text) => text.replace(/[«»]/g, "");
    const secretLines = sample
      .split("\n")
      .flatMap((line) => (line.includes("«") ? `\n${plain(line)}\n` : []));
    for (const around of surroundings) {
      const hidden = hideInText(`${around}\n${plain(sample)}\n`);
      expect(secretLines.filter((line) => hidden.includes(line))).toEqual([]);
    }
  }
});
