// Sound documents and damaged text. Damaged structure is in test/services/descriptions/reference.unit.test.ts.
import * as fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { z } from "zod";
import { check } from "../../src/modules/services/sandbox/check.ts";
import { compile } from "../../src/modules/services/sandbox/compile.ts";
import { parseDocument } from "../../src/modules/services/sandbox/parse.ts";
import { Refusal } from "../../src/modules/services/sandbox/raw.ts";
import { reference } from "../../src/modules/services/sandbox/reference.ts";
import { sampling } from "../support/seed.ts";
import { DEVICES_DESCRIPTION } from "../support/service.ts";

const read = async (text) => compile(await parseDocument(new Blob([text]).stream()));

const post = (description, path, body) =>
  check(description, { basePath: "", method: "POST", path, params: {}, body });

const field = fc.constantFrom("a", "b", "c");
const bound = fc.nat(3);

/** Schemas in zod, which writes each as JSON Schema and is the judge of what fits it. */
const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.constantFrom(z.boolean(), z.string(), z.number(), z.int(), z.enum(["x", "yy"]), z.literal(2)),
      bound.chain((n) =>
        fc.constantFrom(z.string().min(n), z.string().max(n), z.number().gt(n), z.int().lte(n)),
      ),
    ),
    tie("schema").map((inner) => inner.nullable()),
    fc.tuple(tie("schema"), bound).map(([item, most]) => z.array(item).max(most)),
    fc.tuple(tie("schema"), tie("schema")).map((options) => z.union(options)),
    fc
      .dictionary(
        field,
        fc.oneof(
          tie("schema"),
          tie("schema").map((inner) => inner.optional()),
        ),
        { maxKeys: 2 },
      )
      .map((shape) => z.looseObject(shape)),
  ),
}));

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, -1, 0, 2, 2.5, 4, "", "x", "yy", "long"),
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(field, tie("value"), { noNullPrototype: true }),
  ),
}));

test("a body that zod takes has no problem, and one that it refuses has a problem or a doubt", async () => {
  const version = fc.constantFrom(["3.0.3", "openapi-3.0"], ["3.1.0", "draft-2020-12"]);
  const notation = fc.constantFrom(JSON.stringify, dump);
  const values = fc.array(value, { minLength: 10, maxLength: 10 });
  const property = fc.asyncProperty(
    schema,
    version,
    notation,
    values,
    async (inner, [openapi, target], write, given) => {
      const judge = z.object({ field: inner });
      const written = z.toJSONSchema(judge, { target, io: "input" });
      const requestBody = { content: { "application/json": { schema: written } } };
      const description = await read(write({ openapi, paths: { "/x": { post: { requestBody } } } }));
      for (const body of given.map((field) => ({ field }))) {
        const { problems, doubts } = post(description, "/x", body);
        const label = JSON.stringify({ written, body });
        if (judge.safeParse(body).success) expect(problems, label).toEqual([]);
        else expect([...problems, ...doubts], label).not.toEqual([]);
      }
    },
  );
  await fc.assert(property, sampling(300));
});

test("damaged text is refused with a reason, or can be searched and checked against", async () => {
  const source = fc.constantFrom(JSON.stringify(DEVICES_DESCRIPTION), dump(DEVICES_DESCRIPTION));
  const piece = fc.constantFrom(..."{}[]:,\"'#&*!|>%- \n\t", "<<: ", "*ref_0", "$ref: ", "---\n", "null", "");
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(8), piece), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(source, edits, async (whole, changes) => {
    const damaged = changes.reduce((text, [choice, removed, added]) => {
      const at = choice % text.length;
      return text.slice(0, at) + added + text.slice(at + removed);
    }, whole);
    const description = await read(damaged).catch((error) => error);
    if (description instanceof Error) return void expect(description).toBeInstanceOf(Refusal);
    expect(reference(description, { query: "devices", page: 1 })).not.toBe("");
    expect(post(description, "/devices/", { name: 1 }).path).toMatch(/devices/);
  });
  await fc.assert(property, sampling(500));
});
