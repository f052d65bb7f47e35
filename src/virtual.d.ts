// Modules that the build supplies. See scripts/build/plugins.ts.

declare module "virtual:catalog" {
  const catalog: import("./engine/agents.ts").Catalog;
  export default catalog;
}

declare module "virtual:migrations/*" {
  const migrations: import("./platform/object-database.ts").Migrations;
  export default migrations;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
