import { trial, useTool } from "../limits/trial.ts";

const run = (tenant, language, code) => useTool(tenant, "execute_in_sandbox", { language, code });

export const TRIALS = [
  trial("codeChars", /100,?000/, (tenant, n) => run(tenant, "javascript", "1;".repeat(n / 2)), {
    far: 9,
    slow: true,
  }),
  trial(
    "codeOutputBytes",
    /1 MB/,
    (tenant, n) => run(tenant, "javascript", `console.log("x".repeat(${n - 1}))`),
    { slow: true },
  ),
  trial(
    "codeMemoryBytes",
    /64 MB/,
    (tenant, n) => run(tenant, "python", `a = [bytearray(2**20) for _ in range(${n >> 20})]`),
    { near: 0.9, slow: true },
  ),
  trial(
    "codeFileBytes",
    /25 MB/,
    (tenant, n) =>
      run(tenant, "python", `f = open("a", "wb")\nfor _ in range(${n >> 20}): f.write(bytes(2**20))`),
    { near: 0.99, slow: true },
  ),
];
