import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { corpusFiles } from "../support/corpus.ts";
import { newTenant } from "../support/tenant.ts";

/** A few words that each known document must have. Any other only has to give text. */
const WORDS = {
  "federal-register-pages-2-4.pdf": [/Federal Register/],
  "nics-2015-11.pdf": [/Alabama 18,870 23,022 22,650/, /Wyoming/],
  "zh-anhui-land-standard.pdf": [/安徽省/, /用地/],
};

test.each(corpusFiles("documents"))("%s is read, and can be found again", async (name) => {
  const tenant = await newTenant({ sample_data: false });
  const bytes = readFileSync(join(process.env.CORPUS_DIR, "documents", name));
  const { id } = await tenant.ok("POST", `/files?name=${name}`, bytes);
  const { text, note } = await tenant.ok("GET", `/files/${id}/text`);
  expect([text.length > 200, text.includes("\ufffd"), note]).toEqual([true, false, undefined]);
  for (const words of WORDS[name] ?? []) expect(text).toMatch(words);

  await tenant.ok("POST", `/knowledge/documents?filename=${name}`, bytes);
  const q = text.slice(text.length / 2, text.length / 2 + 200);
  expect((await tenant.ok("GET", `/knowledge/search?${new URLSearchParams({ q })}`)).items[0].source).toBe(
    name,
  );
});
