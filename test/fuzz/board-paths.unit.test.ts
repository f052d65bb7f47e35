import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { follow, parsePath, pathOf } from "../../src/modules/boards/contract/board-path.ts";
import { editYaml, linesOf } from "../../src/modules/boards/sandbox/yaml.ts";
import { isApiError } from "../../src/shared/errors.ts";
import { sampling } from "../support/seed.ts";

const textOf = (pieces, maxLength) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });

/** A key may be a column's name, and so any text. */
const key = fc.oneof(
  fc.constantFrom("a", "b", "id", "0", "null", "constructor", "length"),
  textOf([..."a1 .[]'\"$?@=\\\n#:好"], 4),
);

const prose = textOf([..." \n\t#:-", "a few more words"], 12);

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.constantFrom(null, true, "1", "no"), fc.integer(), key, prose),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const document = fc.dictionary(key, value, { minKeys: 1, maxKeys: 3, noNullPrototype: true });

const placesIn = (node) =>
  Object.entries(node !== null && typeof node === "object" ? node : {}).flatMap(([name, child]) => {
    const step = Array.isArray(node) ? Number(name) : name;
    return [[step], ...placesIn(child).map((below) => [step, ...below])];
  });

test("a path that we write is read back as the same keys", async () => {
  const property = fc.property(fc.array(fc.oneof(key, fc.nat(999))), (keys) => {
    expect(parsePath(pathOf(keys))).toEqual(keys);
  });
  await fc.assert(property, sampling(2000));
});

test("any text is followed, or refused as an invalid request", async () => {
  const path = textOf([..."ab0.[]'\"$ -", "[0]", "[-1]", "[?id='a']", "[?(@.a==", "['a']", "__proto__"], 6);
  const property = fc.property(document, path, (root, text) => {
    try {
      const found = follow(root, parsePath(text));
      expect(follow(root, parsePath(pathOf(found.keys)))).toEqual(found);
      expect(typeof found.value).not.toBe("function");
    } catch (error) {
      if (!isApiError(error) || error.code !== "invalid_request") throw error;
    }
  });
  await fc.assert(property, sampling(2000));
});

test("an edit of the YAML does what it would do to plain data, and its place has a line", async () => {
  const action = fc.constantFrom("set", "delete", "append");
  const property = fc.property(document, fc.nat(), action, value, (root, choice, action, given) => {
    const places = placesIn(root);
    const keys = places[choice % places.length];
    const yaml = stringify(root, { blockQuote: false, doubleQuotedAsJSON: true });
    expect(linesOf(yaml, [pathOf(keys)])[0]).toBeGreaterThan(0);
    const outcome = editYaml(yaml, [{ path: pathOf(keys), action, value: given }]);

    const expected = structuredClone(root);
    const last = keys.at(-1);
    const parent = keys.slice(0, -1).reduce((node, step) => node[step], expected);
    if (action === "append" && !Array.isArray(parent[last] ?? [])) {
      expect(outcome.problem.message).toContain("is not a list");
      return;
    }
    if (action === "set") parent[last] = given;
    else if (action === "append") parent[last] = [...(parent[last] ?? []), given];
    else if (Array.isArray(parent)) parent.splice(last, 1);
    else delete parent[last];
    expect(outcome.value ?? outcome).toEqual(expected);
  });
  await fc.assert(property, sampling(400));
});
