import { type Python, startPython } from "../python/interpreter.ts";
import { PYTHON } from "../python/parts.ts";
import type { Parsed } from "./outline.ts";

const FILE = "/tmp/scanned";
const FUEL = 1_000_000_000n;

/** One interpreter serves every scan, which is safe because it parses tenants' code and never runs it. */
let parser: Python | undefined;

export async function outlinePython(code: string): Promise<Parsed> {
  const python = parser ?? (await startPython(PYTHON));
  // A trap leaves the interpreter broken, so it is cached again only after a scan succeeds.
  parser = undefined;
  python.fuel.value = FUEL;
  python.fs.writeFile(FILE, code);
  python.execute(`_outline.rewrite("${FILE}")`);
  const parsed = JSON.parse(new TextDecoder().decode(python.fs.readFile(FILE)));
  parser = python;
  return parsed;
}
