import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { build as buildWithVite } from "vite";
import { unstable_getMiniflareWorkerOptions, unstable_readConfig } from "wrangler";
import { catalogModule, cmapsModule, objectMigrations, sqliteAdapters, wasmModules } from "./plugins.ts";

const COMMON: BuildOptions = { bundle: true, format: "esm", target: "es2024", logLevel: "warning" };

/** Bundles a worker, and puts its `wrangler.toml` beside it in the form that the local host reads. */
async function buildWorker(entry: string, config: string, outdir: string): Promise<void> {
  await build({
    ...COMMON,
    entryPoints: [entry],
    outdir,
    platform: "neutral",
    conditions: ["workerd", "worker", "browser"],
    mainFields: ["browser", "module", "main"],
    external: ["cloudflare:*", "node:*"],
    plugins: [catalogModule, cmapsModule, objectMigrations, sqliteAdapters(outdir), wasmModules(outdir)],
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

async function buildCli(): Promise<void> {
  await build({
    ...COMMON,
    entryPoints: { cli: "src/cli/main.ts" },
    outdir: "dist",
    platform: "node",
    packages: "external",
    splitting: true,
  });
  cpSync("migrations/postgres", "dist/migrations", { recursive: true });
}

export async function buildAll(): Promise<void> {
  // Wrangler refuses a configuration whose assets folder does not exist yet.
  mkdirSync("dist/web", { recursive: true });
  await Promise.all([
    buildWithVite({ configFile: "web/vite.config.ts", configLoader: "native" }),
    buildWorker("src/worker.ts", "wrangler.toml", "dist/api"),
    buildWorker("src/sandbox/worker.ts", "src/sandbox/wrangler.toml", "dist/sandbox"),
    buildCli(),
  ]);
}
