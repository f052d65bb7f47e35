import { type Python, startPython } from "../python/interpreter.ts";
import { PYTHON } from "../python/parts.ts";
import type { Parsed } from "./outline.ts";

const FILE = "/tmp/scanned";
const FUEL = 1_000_000_000n;

/** It only parses and never runs a tenant's code, so one serves every scan. */
let parser: Python | undefined;

export async function outlinePython(code: string): Promise<Parsed> {
  const python = parser ?? (await startPython(PYTHON));
  // A trap leaves the interpreter broken, so it is kept only once it has come through.
  parser = undefined;
  python.fuel.value = FUEL;
  python.fs.writeFile(FILE, code);
  python.execute(`_outline.rewrite("${FILE}")`);
  const parsed = JSON.parse(new TextDecoder().decode(python.fs.readFile(FILE)));
  parser = python;
  return parsed;
}
