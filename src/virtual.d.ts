// Modules that the build supplies. See scripts/build/plugins.ts.

declare module "virtual:catalog" {
  const catalog: import("./core/engine/agents.ts").Catalog;
  export default catalog;
}

declare module "virtual:templates" {
  /** Each built-in TextFSM template, by its file's name without the extension. */
  const templates: Record<string, string>;
  export default templates;
}

declare module "virtual:widget-host" {
  const host: { runtime: string; framePage: string };
  export default host;
}

declare module "virtual:migrations/*" {
  const migrations: import("./core/platform/object-database.ts").Migrations;
  export default migrations;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "*.bin" {
  const bytes: ArrayBuffer;
  export default bytes;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "virtual:pyodide" {
  const createModule: import("./modules/code/sandbox/python/interpreter.ts").PythonParts["createModule"];
  export default createModule;
}

declare module "virtual:cmaps" {
  /** Each of pdf.js's packed character maps in base64, by its file's name. */
  const cmaps: Record<string, string>;
  export default cmaps;
}
