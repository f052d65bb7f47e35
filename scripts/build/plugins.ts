import { copyFileSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";
import { readCatalog } from "./catalog.ts";
import { buildWidgetHost } from "./widgets.ts";

function jsonModule(name: string, filter: RegExp, load: (path: string) => unknown): Plugin {
  return {
    name,
    setup(build) {
      build.onResolve({ filter }, ({ path }) => ({ path, namespace: name }));
      build.onLoad({ filter, namespace: name }, ({ path }) => ({
        contents: JSON.stringify(load(path)),
        loader: "json",
      }));
    },
  };
}

export const catalogModule = jsonModule("catalog", /^virtual:catalog$/, () => readCatalog("agents"));

export const widgetHostModule = jsonModule("widget-host", /^virtual:widget-host$/, buildWidgetHost);

export const templatesModule = jsonModule("templates", /^virtual:templates$/, () =>
  Object.fromEntries(
    globSync("src/modules/network/server/parsers/templates/*.textfsm").map((path) => [
      basename(path, ".textfsm"),
      readFileSync(path, "utf8"),
    ]),
  ),
);

export const cmapsModule = jsonModule("cmaps", /^virtual:cmaps$/, () =>
  Object.fromEntries(
    globSync("node_modules/pdfjs-dist/cmaps/*.bcmap").map((path) => [
      basename(path),
      readFileSync(path, "base64"),
    ]),
  ),
);

/** An object has no file system, so its migrations travel in the bundle, in the form Drizzle expects. */
export const objectMigrations = jsonModule("migrations", /^virtual:migrations\//, (path) => {
  const folder = path.replace("virtual:", "");
  const journal: { entries: { idx: number; tag: string }[] } = JSON.parse(
    readFileSync(join(folder, "meta", "_journal.json"), "utf8"),
  );
  const scripts = journal.entries.map(({ idx, tag }) => [
    `m${String(idx).padStart(4, "0")}`,
    readFileSync(join(folder, `${tag}.sql`), "utf8"),
  ]);
  return { journal, migrations: Object.fromEntries(scripts) };
});

/** Leaves each `.wasm`, `.bin` or `.txt` import as a module of its own beside the bundle. */
export function wasmModules(outdir: string): Plugin {
  return {
    name: "wasm",
    setup(build) {
      build.onResolve({ filter: /\.(wasm|bin|txt)$/ }, ({ path }) => {
        const name = basename(path);
        mkdirSync(outdir, { recursive: true });
        if (!path.startsWith("./"))
          copyFileSync(fileURLToPath(import.meta.resolve(path)), join(outdir, name));
        return { path: `./${name}`, external: true };
      });
    },
  };
}

/** Boots SQLite here as the sandbox will, and notes each callback adapter that it compiles. */
async function recordAdapters(): Promise<Uint8Array[]> {
  const { default: initSqlite } = await import("@sqlite.org/sqlite-wasm");
  const compiled = new Map<string, Uint8Array>();
  const { Module } = WebAssembly;
  const recording = new Proxy(Module, {
    construct(target, [bytes]) {
      compiled.set(bytes.join(), bytes);
      return new target(bytes);
    },
  });
  Object.assign(WebAssembly, { Module: recording });
  try {
    const { oo1, capi, wasm } = await initSqlite();
    const db = new oo1.DB(":memory:");
    capi.sqlite3_progress_handler(db, 1, () => 0, 0);
    capi.sqlite3_set_authorizer(db, () => 0, 0);
    // A function and a collation.
    for (const signature of ["v(pip)", "i(pipip)"]) wasm.installFunction(() => 0, signature);
    db.close();
  } finally {
    Object.assign(WebAssembly, { Module });
  }
  return [...compiled.values()];
}

const COMPILES_ADAPTER = "new WebAssembly.Module(new Uint8Array(wasmCode))";

/**
 * sqlite-wasm compiles a tiny module for each shape of JavaScript callback, and a Worker may not compile
 * at run time. This ships those modules ready-made and has the library look them up.
 */
export function sqliteAdapters(outdir: string): Plugin {
  return {
    name: "sqlite-adapters",
    setup(build) {
      build.onLoad({ filter: /sqlite3-bundler-friendly[^/]*\.mjs$/ }, async ({ path }) => {
        const source = readFileSync(path, "utf8");
        if (!source.includes(COMPILES_ADAPTER))
          throw new Error("sqlite-wasm has changed how it makes adapters");
        const adapters = await recordAdapters();
        mkdirSync(outdir, { recursive: true });
        const prelude = adapters.map((bytes, index) => {
          writeFileSync(join(outdir, `adapter-${index}.wasm`), bytes);
          return `import adapter${index} from "./adapter-${index}.wasm"; adapters["${bytes.join()}"] = adapter${index};`;
        });
        const patched = source.replace(COMPILES_ADAPTER, "adapters[wasmCode.join()]");
        return { contents: ["const adapters = {};", ...prelude, patched].join("\n") };
      });
    },
  };
}

/** The database drivers `require` Node's modules, which a worker can only import. */
export const requiredBuiltins: Plugin = {
  name: "required-builtins",
  setup(build) {
    const namespace = "required-builtin";
    build.onResolve({ filter: /^[\w:/]+$/, namespace: "file" }, ({ path, kind }) =>
      kind === "require-call" && isBuiltin(path)
        ? { path: path.replace(/^node:/, ""), namespace }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("node:${path}");`,
    }));
  },
};
