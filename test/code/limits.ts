import { randomBytes } from "node:crypto";
import { range, trial, useTool } from "../limits/trial.ts";
import { add, wheel } from "./wheels.ts";

const run = (tenant, language, code) => useTool(tenant, "execute_in_sandbox", { language, code });

const addFiles = (tenant, files, level) => add(tenant, wheel("big-1", { files, level }));

export const TRIALS = [
  trial("pythonPackages", /50/, (tenant, n) => add(tenant, ...range(n, (at) => wheel(`p${at}-1`))), {
    far: 2,
    slow: true,
  }),
  trial("pythonWheelBytes", /20.* MB/, (tenant, n) => addFiles(tenant, { "big/data": randomBytes(n) }, 0), {
    near: 0.99,
    far: 1.5,
    slow: true,
  }),
  trial("wheelUnpackedBytes", /40 MB/, (tenant, n) => addFiles(tenant, { "big/data": Buffer.alloc(n) }), {
    near: 0.99,
    far: 2,
    slow: true,
  }),
  trial("wheelFiles", /5000 files/, (tenant, n) =>
    addFiles(tenant, Object.fromEntries(range(n - 3, (at) => [`big/${at}`, "x"]))),
  ),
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
