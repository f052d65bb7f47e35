import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NPM_FLAGS, ROOT, runStep } from "./step.mjs";

const MODULES = join(ROOT, "node_modules");
const STAMP = join(MODULES, ".installed-from");

/** Installs the dependencies, unless they were installed from this very lock file. */
export function ensureDependencies() {
  const lockHash = () =>
    createHash("sha256")
      .update(readFileSync(join(ROOT, "package-lock.json")))
      .digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === lockHash()) return;

  console.error("Installing dependencies …");
  const verb = existsSync(MODULES) ? ["install", "--no-save"] : ["ci"];
  // The build needs the development dependencies too, whatever NODE_ENV says. None needs its install
  // script, and our own `prepare` would come back here.
  const flags = ["--include=dev", "--ignore-scripts", "--prefix", ROOT, ...NPM_FLAGS];
  runStep("Installing dependencies", "npm", [...verb, ...flags]);
  writeFileSync(STAMP, lockHash());
}
