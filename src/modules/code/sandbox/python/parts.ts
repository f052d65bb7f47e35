import createModule from "virtual:pyodide";
import type { PythonParts } from "./interpreter.ts";
import wasm from "./python.wasm";
import snapshot from "./snapshot.bin";
import stdlib from "./stdlib.bin";
import trampoline from "./trampoline.wasm";

/** What the build puts beside the bundle. */
export const PYTHON: PythonParts = {
  createModule,
  wasm,
  trampoline,
  stdlib: new Uint8Array(stdlib),
  snapshot: new Uint8Array(snapshot),
};
