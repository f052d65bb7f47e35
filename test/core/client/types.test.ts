import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("a wrong path, parameter or field fails the type check, and a right call passes it", () => {
  const args = ["node_modules/typescript/bin/tsc", "-p", import.meta.dirname];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
});
