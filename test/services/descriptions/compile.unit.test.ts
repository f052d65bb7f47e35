import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { SERVICE_LIMITS } from "../../../src/modules/services/contract/limits.ts";
import { descriptions } from "../../../src/modules/services/sandbox/jobs.ts";

function compile(document) {
  const isFile = typeof document === "string" || document instanceof Uint8Array;
  return descriptions.compileDescription(new Blob([isFile ? document : JSON.stringify(document)]).stream());
}

const api = (paths, more = {}) => ({ openapi: "3.1.0", paths, ...more });
const range = (length, make) => Array.from({ length }, (_, at) => make(at));
const small = api({ "/a": { get: { description: "One line\nand another" } } });
const merged = "swagger: 2.0\nx-a: &a {get: {}}\npaths:\n  /a: *a\n  /b:\n    <<: *a\n    put: {}\n";

test.each([
  ["JSON with a BOM", `\ufeff${JSON.stringify(small)}`, 1],
  ["YAML with a BOM and CRLF", `\ufeff${dump(small).replaceAll("\n", "\r\n")}`, 1],
  ["UTF-16", Buffer.from(`\ufeff${merged}`, "utf16le"), 3],
  ["anchors and merge keys", merged, 3],
  ["OpenAPI 3.2", api({ "/a": { query: {}, additionalOperations: { COPY: {} } } }, { openapi: "3.2.0" }), 2],
  [
    "a path item by reference",
    api({ "/a": { get: {} }, "/b": { $ref: "#/paths/~1a" }, "/c": { $ref: "#/paths/~1c" } }),
    2,
  ],
])("reads %s", async (_, document, operations) => {
  expect(await compile(document)).toMatchObject({ status: "compiled", operations });
});

const bomb = `openapi: 3.0.0\na0: &a0 [x]\n${range(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\n")}`;
const wide = { get: { parameters: range(3000, (n) => ({ name: `p${n}`, in: "query" })) } };
const fanOut = api(Object.fromEntries(range(3000, (n) => [`/p${n}`, { $ref: "#/x-wide" }])), {
  "x-wide": wide,
});

test.each([
  ["nothing", " ", "invalid", /empty/],
  ["a web page", "<!DOCTYPE html><p>Sign in", "invalid", /HTML page/],
  ["other JSON", { detail: "Not found" }, "invalid", /Its fields: detail/],
  ["a pasted answer", "```yaml\nopenapi: 3.0.0\n```", "invalid", /markdown fence/],
  ["cut JSON", '{"openapi": "3.0.0", ', "invalid", /not valid JSON/],
  ["a Postman collection", { info: {}, item: [] }, "invalid", /Postman/],
  ["Swagger 1", { swaggerVersion: "1.2" }, "invalid", /1\.2 is not supported/],
  ["paths in other files", api({ "/a": { $ref: "a.yaml" } }), "invalid", /bundle/],
  ["an alias bomb", bomb, "too_large", /aliases/],
  ["references that multiply", fanOut, "too_large", /too many/],
  [
    "large YAML",
    `#${"x".repeat(SERVICE_LIMITS.descriptionYamlBytes)}`,
    "too_large",
    /16 MB.*signalbox registry register/,
  ],
  ["large JSON", `{${" ".repeat(SERVICE_LIMITS.descriptionJsonBytes)}}`, "too_large", /16 MB/],
])("refuses %s", async (_, document, kind, message) => {
  expect(await compile(document)).toEqual({
    status: "refused",
    kind,
    message: expect.stringMatching(message),
  });
});
