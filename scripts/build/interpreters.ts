// Prepares Python and QuickJS for the code sandbox. It takes seconds, so the result is kept in .cache/.

import { createHash } from "node:crypto";
import {
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { CODE_LIMITS } from "../../src/modules/code/contract/limits.ts";
import { type PythonParts, startPython } from "../../src/modules/code/sandbox/python/interpreter.ts";
import { takeSnapshot } from "../../src/modules/code/sandbox/python/snapshot.ts";
import { buildTimeZones, ZONE_SOURCES } from "./time-zones.ts";
import { meter } from "./wasm/meter.ts";

const CACHE = ".cache/interpreters";
const PYTHON_SOURCES = "src/modules/code/sandbox/python";

export const ORIGINALS = {
  glue: "node_modules/pyodide/pyodide.asm.mjs",
  python: "node_modules/pyodide/pyodide.asm.wasm",
  stdlib: "node_modules/pyodide/python_stdlib.zip",
  quickjs: "node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm",
};

/** Python's stack and preloaded modules come on top of what the guest may use. */
const PYTHON_MEMORY_BYTES = CODE_LIMITS.codeMemoryBytes + 20 * 1024 * 1024;

const GUESSES_HOST = /(?<=var ENVIRONMENT_IS_(?:NODE|SHELL)=)[^;]+/g;
const COMPILES_TRAMPOLINE = /new WebAssembly\.Module\(hexStringToUTF8Array\("([0-9a-f]+)"\)\)/;

/** Makes Pyodide's glue behave alike here and in a Worker, which may not compile wasm at run time. */
function adaptGlue(source: string): { glue: string; trampoline: Uint8Array<ArrayBuffer> } {
  const hex = COMPILES_TRAMPOLINE.exec(source)?.[1];
  if (!hex || source.match(GUESSES_HOST)?.length !== 2) throw new Error("Pyodide has changed how it starts");
  return {
    glue: source
      .replace(GUESSES_HOST, "false")
      .replace(COMPILES_TRAMPOLINE, "Module.trampoline")
      // Nothing reaches these, but a direct eval stops the bundler from minifying.
      .replace(/(?<![\w.])eval\(/g, "globalThis.eval(")
      // Its scheduler would open a channel, which keeps Node from ever exiting.
      .replaceAll("globalThis.MessageChannel", "undefined"),
    trampoline: Buffer.from(hex, "hex"),
  };
}

/** Loads what `prepareInterpreters` made, for use in Node. */
export async function loadPythonParts(folder: string): Promise<PythonParts> {
  const read = (name: string) => readFileSync(join(folder, name));
  return {
    createModule: (await import(pathToFileURL(join(folder, "pyodide.mjs")).href)).default,
    wasm: new WebAssembly.Module(read("python.wasm")),
    trampoline: new WebAssembly.Module(read("trampoline.wasm")),
    stdlib: read("stdlib.bin"),
  };
}

async function make(folder: string): Promise<void> {
  const write = (name: string, content: string | Uint8Array): void =>
    writeFileSync(join(folder, name), content);
  const { glue, trampoline } = adaptGlue(readFileSync(ORIGINALS.glue, "utf8"));
  write("pyodide.mjs", glue);
  write("trampoline.wasm", trampoline);
  write("stdlib.bin", readFileSync(ORIGINALS.stdlib));
  write("zoneinfo.bin", buildTimeZones());
  write("python.wasm", meter(readFileSync(ORIGINALS.python), PYTHON_MEMORY_BYTES));
  write("quickjs.wasm", meter(readFileSync(ORIGINALS.quickjs), CODE_LIMITS.codeMemoryBytes));

  const python = await startPython(await loadPythonParts(folder));
  for (const path of globSync(`${PYTHON_SOURCES}/*.py`))
    python.fs.writeFile(`/lib/${basename(path)}`, readFileSync(path));
  python.execute("import sys; sys.path.append('/lib'); import _install, _outline, _runner; sys.path.pop()");
  write("snapshot.bin", takeSnapshot(python.memory));
}

/** Gives the folder that holds the metered interpreters and Python's snapshot. */
export async function prepareInterpreters(): Promise<string> {
  const recipes = globSync([
    "scripts/build/{interpreters.ts,time-zones.ts,wasm/*}",
    `${PYTHON_SOURCES}/{*.py,interpreter.ts,snapshot.ts}`,
  ]);
  const hash = createHash("sha256").update(String(CODE_LIMITS.codeMemoryBytes));
  for (const path of [...Object.values({ ...ORIGINALS, ...ZONE_SOURCES }), ...recipes.sort()])
    hash.update(readFileSync(path));
  const folder = resolve(CACHE, hash.digest("hex").slice(0, 16));
  if (existsSync(folder)) return folder;

  rmSync(CACHE, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  // Made under another name, so that an interrupted build leaves nothing that looks finished.
  const draft = mkdtempSync(`${folder}-`);
  await make(draft);
  renameSync(draft, folder);
  return folder;
}
