// Builds everything into dist/. With --if-stale it does nothing while the sources are unchanged.
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, ".."));

const STAMP = "dist/.built-from";
const SOURCES = [
  "{src,web,agents,migrations,prices,scripts}/**",
  "{package,package-lock}.json",
  "wrangler*.toml",
];

function hashSources(): string {
  const hash = createHash("sha256");
  for (const path of globSync(SOURCES).sort()) {
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}

const sources = hashSources();
const isFresh = existsSync(STAMP) && readFileSync(STAMP, "utf8") === sources;

if (!isFresh || !process.argv.includes("--if-stale")) {
  console.error("Building …");
  rmSync("dist", { recursive: true, force: true });
  // Loaded only now, since the bundlers take longer to load than the check above takes to run.
  const { buildAll } = await import("./build/bundles.ts");
  await buildAll();
  writeFileSync(STAMP, sources);
}
