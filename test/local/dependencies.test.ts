import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/server.ts";

test("the dependencies are exactly what the build imports", () => {
  const code = globSync(join(ROOT, "dist", "*.js")).map((file) => readFileSync(file, "utf8"));
  const imported = code
    .join("\n")
    .match(/(?<=^(?:import|\}).* from "|import\(")(?!node:)(@[\w-]+\/)?\w[\w-]*/gm);
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(new Set(imported.filter((name) => !isBuiltin(name)))).toEqual(new Set(Object.keys(dependencies)));
});
