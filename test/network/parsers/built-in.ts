// The built-in parsers, to run in the test's own process.
import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { vi } from "vitest";
import { parseOutputs } from "../../../src/modules/network/sandbox/textfsm/parse-outputs.ts";

// The build makes this module from the same files.
vi.doMock("virtual:templates", () => ({
  default: Object.fromEntries(
    globSync("src/modules/network/server/parsers/templates/*.textfsm").map((path) => [
      basename(path, ".textfsm"),
      readFileSync(path, "utf8"),
    ]),
  ),
}));

export const { BUILT_IN } = await import("../../../src/modules/network/server/parsers/built-in.ts");

export const parseBuiltIn = (output) => parseOutputs(BUILT_IN, [output])[0];
