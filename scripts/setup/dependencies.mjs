import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runStep } from "./step.mjs";

const STAMP = join(ROOT, "node_modules", ".installed-from");

/** Installs the dependencies, unless they were installed from this very lock file. */
export function ensureDependencies() {
  const lockHash = () =>
    createHash("sha256")
      .update(readFileSync(join(ROOT, "package-lock.json")))
      .digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === lockHash()) return;

  console.error("Installing dependencies …");
  // The build needs the development dependencies too, whatever NODE_ENV says.
  const flags = ["--include=dev", "--loglevel=error"];
  runStep(
    "Installing dependencies",
    "npm",
    existsSync(STAMP) ? ["install", "--no-save", ...flags] : ["ci", ...flags],
  );
  writeFileSync(STAMP, lockHash());
}
