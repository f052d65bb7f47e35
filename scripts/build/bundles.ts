import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { build as buildWithVite } from "vite";
import { unstable_getMiniflareWorkerOptions, unstable_readConfig } from "wrangler";
import { copyEmptyDatabase } from "./empty-database.ts";
import { prepareInterpreters } from "./interpreters.ts";
import {
  catalogModule,
  cmapsModule,
  objectMigrations,
  requiredBuiltins,
  sqliteAdapters,
  templatesModule,
  wasmModules,
  widgetHostModule,
} from "./plugins.ts";
import { shellMessages } from "./shell-messages.ts";

const COMMON: BuildOptions = { bundle: true, format: "esm", target: "es2024", logLevel: "warning" };

const FOR_WORKERD: BuildOptions = {
  ...COMMON,
  platform: "neutral",
  // Pyodide's glue checks for `module` before it uses it.
  logOverride: { "commonjs-variable-in-esm": "silent" },
  conditions: ["workerd", "worker", "browser"],
  mainFields: ["browser", "module", "main"],
  external: ["cloudflare:*", "node:*"],
};

/** Bundles a worker, and puts its `wrangler.toml` beside it in the form that the local host reads. */
async function buildWorker(
  entry: string,
  config: string,
  outdir: string,
  { alias, plugins = [] }: Pick<BuildOptions, "alias" | "plugins"> = {},
): Promise<void> {
  await build({
    ...FOR_WORKERD,
    entryPoints: { worker: entry },
    outdir,
    alias,
    plugins: [
      ...plugins,
      catalogModule,
      widgetHostModule,
      cmapsModule,
      templatesModule,
      objectMigrations,
      sqliteAdapters(outdir),
      wasmModules(outdir),
    ],
  });

  // Wrangler copies `.env` into `bindings`, and the host decides for itself which settings to pass on.
  const { bindings, rootPath, assets, ...options } = unstable_getMiniflareWorkerOptions(config).workerOptions;
  const portable = {
    ...options,
    name: unstable_readConfig({ config }).name,
    assets: assets && {
      ...assets,
      directory: relative(resolve(outdir), (assets as { directory: string }).directory),
    },
  };
  writeFileSync(`${outdir}/miniflare.json`, JSON.stringify(portable));
}

/** The code worker, and beside it the source of each isolate that it starts, as text. */
async function buildCodeSandbox(outdir: string): Promise<void> {
  const source = "src/modules/code/sandbox";
  const interpreters = await prepareInterpreters();
  for (const path of globSync(`${interpreters}/*.{wasm,bin}`)) cpSync(path, join(outdir, basename(path)));
  cpSync(`${source}/javascript/globals.js`, `${outdir}/globals.txt`);
  const alias = {
    "virtual:pyodide": join(interpreters, "pyodide.mjs"),
    "node:zlib": resolve(source, "shell/no-zlib.ts"),
  };
  await Promise.all([
    buildWorker("src/code-worker.ts", "wrangler.code.toml", outdir, { alias }),
    build({
      ...FOR_WORKERD,
      entryPoints: ["python", "javascript", "shell"].map((out) => ({ in: `${source}/${out}/guest.ts`, out })),
      outdir,
      outExtension: { ".js": ".txt" },
      alias,
      // It is parsed again on every run.
      minify: true,
      plugins: [wasmModules(outdir), shellMessages],
    }),
  ]);
}

async function buildCli(): Promise<void> {
  await build({
    ...COMMON,
    entryPoints: { cli: "src/cli.ts" },
    outdir: "dist",
    platform: "node",
    // The rest is bundled, since loading it file by file would double the time that a command takes.
    external: Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies),
    mainFields: ["module", "main"],
    banner: {
      js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
    },
    splitting: true,
  });
  cpSync("migrations/postgres", "dist/migrations", { recursive: true });
}

export async function buildAll(): Promise<void> {
  // Wrangler refuses a configuration whose assets folder does not exist yet.
  mkdirSync("dist/web", { recursive: true });
  await Promise.all([
    buildWithVite({ configFile: "web/vite.config.ts", configLoader: "native" }),
    buildWorker("src/worker.ts", "wrangler.toml", "dist/api", { plugins: [requiredBuiltins] }),
    buildWorker("src/data-worker.ts", "wrangler.data.toml", "dist/sandbox"),
    buildCodeSandbox("dist/code"),
    buildCli(),
    copyEmptyDatabase("dist/empty-postgres.tar.gz"),
  ]);
}
