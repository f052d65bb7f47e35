import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect, shared } from "../../support/tenant.ts";

const document = await connect(shared().url).ok("GET", "/openapi.json");
const operations = Object.values(document.paths).flatMap(Object.values);

test("the document passes redocly lint", () => {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-openapi-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "openapi.json");
  writeFileSync(file, JSON.stringify(document));
  const { stdout, status } = spawnSync(
    process.execPath,
    ["node_modules/@redocly/cli/bin/cli.js", "lint", "--format=json", "--max-problems=1000", file],
    { encoding: "utf8", env: { REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" } },
  );
  const errors = JSON.parse(stdout).problems.filter(({ severity }) => severity === "error");
  expect(errors.map(({ message, location }) => `${location[0].pointer}: ${message}`)).toEqual([]);
  expect(status).toBe(0);
});

test("every operation has an id of its own", () => {
  const ids = operations.map(({ operationId }) => operationId).filter((id) => /^[a-z]\w+$/.test(id ?? ""));
  expect(new Set(ids).size).toBe(operations.length);
});

/** A schema that says nothing of what is in an object, or in a list's items. */
const isUntyped = (schema) =>
  schema.type === "array"
    ? isUntyped(schema.items)
    : Object.keys(schema).length === 0 || (schema.type === "object" && !schema.properties);

test("every JSON reply has a type", () => {
  const untyped = operations.filter(({ responses }) => {
    const schema = responses[200]?.content?.["application/json"]?.schema;
    return schema && isUntyped(schema);
  });
  expect(untyped.map(({ operationId }) => operationId)).toEqual([]);
});
