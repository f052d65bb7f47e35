import initSqlite, { type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import sqliteModule from "@sqlite.org/sqlite-wasm/sqlite3.wasm";

export type Sqlite = Sqlite3Static;

const PAGES_PER_MB = 16;

/** The rest of an isolate's 128 MB is left for result rows. */
const MAX_HEAP_MB = 96;

/** The package's types leave out the Emscripten options that it passes on. */
type Init = (options: {
  wasmMemory: WebAssembly.Memory;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}) => Promise<Sqlite>;

function boot(): Promise<Sqlite> {
  const vfs = { opfs: true, "opfs-sahpool": true, "opfs-wl": true, kvvfs: true };
  Object.assign(globalThis, { sqlite3ApiConfig: { warn() {}, disable: { vfs } } });
  return (initSqlite as Init)({
    wasmMemory: new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: MAX_HEAP_MB * PAGES_PER_MB }),
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(sqliteModule, imports)),
  });
}

let booted: Promise<Sqlite> | undefined;

export function sqlite(): Promise<Sqlite> {
  booted ??= boot();
  return booted;
}
