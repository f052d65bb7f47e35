// Starts CPython from Pyodide's Emscripten module. Pyodide's own loader is left out, because its job is to
// join Python to JavaScript, and guest code must have no such bridge.
import { restoreSnapshot } from "./snapshot.ts";

export interface FileNode {
  mode: number;
  usedBytes: number;
  node_ops: { lookup(parent: FileNode, name: string): FileNode; readdir(node: FileNode): string[] };
}

export interface FileStream {
  node: FileNode;
  position: number;
  flags: number;
  tty: unknown;
  stream_ops: object;
}

/** The part of Emscripten's in-memory file system that is used here. */
export interface FileSystem {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  lstat(path: string): { mode: number };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  readFile(path: string): Uint8Array;
  writeFile(path: string, content: string | Uint8Array, options?: { canOwn: boolean }): void;
  getStream(descriptor: number): FileStream;
  lookupPath(path: string): { node: FileNode };
  lookupNode(parent: FileNode, name: string): FileNode;
  createNode(...args: unknown[]): FileNode;
  write(stream: FileStream, heap: Int8Array, offset: number, length: number, position?: number): number;
  filesystems: {
    MEMFS: {
      createNode(parent: FileNode, name: string, mode: number, device: number): FileNode;
      resizeFileStorage(node: FileNode, size: number): void;
    };
  };
}

interface EmscriptenModule {
  FS: FileSystem;
  ENV: Record<string, string>;
  stringToNewUTF8(text: string): number;
}

export interface PythonParts {
  createModule(settings: object): Promise<EmscriptenModule>;
  wasm: WebAssembly.Module;
  trampoline: WebAssembly.Module;
  stdlib: Uint8Array;
  /** Without a snapshot, Python runs its whole start-up. */
  snapshot?: Uint8Array;
}

export type HostCall = (...args: unknown[]) => unknown;

interface Exports {
  memory: WebAssembly.Memory;
  fuel: { value: bigint };
  _PyRuntime: { value: number };
  _PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: { value: number };
  PyRun_SimpleString(code: number): number;
}

export interface Python extends Pick<Exports, "memory" | "fuel"> {
  fs: FileSystem;
  /** Runs our own statements, which are not expected to raise. */
  execute(statements: string): void;
}

type Imports = Record<string, Record<string, HostCall>>;

/** Emscripten's JavaScript expects Pyodide's loader to supply these. Only the JavaScript bridge would call them. */
const BRIDGE_STUBS = { Jsv_GetError_import: () => null, JsvError_Check: () => 0 };

function wrapImports(imports: Imports, wasm: WebAssembly.Module, wrap: Wrap): Imports {
  const wrapped: Imports = {};
  for (const { module, name, kind } of WebAssembly.Module.imports(wasm)) {
    const given = imports[module]?.[name] as HostCall;
    wrapped[module] ??= {};
    wrapped[module][name] = kind === "function" ? wrap(name, given) : given;
  }
  return wrapped;
}

type Wrap = (name: string, call: HostCall) => HostCall;

/** Restores a snapshot, but keeps the trampoline's current index in the function table, which varies with V8. */
function resume(exports: Exports, snapshot: Uint8Array): void {
  const heap = new DataView(exports.memory.buffer);
  const address =
    exports._PyRuntime.value + heap.getInt32(exports._PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET.value, true);
  const place = heap.getInt32(address, true);
  restoreSnapshot(exports.memory, snapshot);
  heap.setInt32(address, place, true);
}

/** `wrap` can replace each host function that the interpreter imports. */
export async function startPython(parts: PythonParts, wrap: Wrap = (_, call) => call): Promise<Python> {
  const { createModule, wasm, trampoline, stdlib, snapshot } = parts;
  let exports!: Exports;
  const module = await createModule({
    API: { config: { jsglobals: {} }, runtimeEnv: {} },
    trampoline,
    thisProgram: "python",
    noInitialRun: snapshot !== undefined,
    stdin: () => null,
    preRun: [
      ({ FS, ENV }: EmscriptenModule) => {
        Object.assign(ENV, { HOME: "/tmp", LANG: "C.UTF-8", NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1" });
        FS.mkdirTree("/lib/python3.14/lib-dynload");
        // Python puts this on its path only if it is there at the start.
        FS.mkdirTree("/lib/python3.14/site-packages");
        FS.writeFile("/lib/python314.zip", stdlib, { canOwn: true });
      },
    ],
    instantiateWasm(
      imports: Imports,
      done: (instance: WebAssembly.Instance, wasm: WebAssembly.Module) => void,
    ) {
      Object.assign(imports.env ?? {}, BRIDGE_STUBS);
      const instance = new WebAssembly.Instance(wasm, wrapImports(imports, wasm, wrap));
      exports = instance.exports as unknown as Exports;
      done(instance, wasm);
    },
  });
  if (snapshot) resume(exports, snapshot);
  return {
    fs: module.FS,
    memory: exports.memory,
    fuel: exports.fuel,
    execute(statements) {
      if (exports.PyRun_SimpleString(module.stringToNewUTF8(statements)) !== 0)
        throw new Error(`Python failed on: ${statements}`);
    },
  };
}
