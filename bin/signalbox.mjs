#!/usr/bin/env node
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const cli = new URL("../dist/cli.js", import.meta.url);
const isBuilt = existsSync(cli);

if (isBuilt && Number.parseInt(process.versions.node, 10) >= 24) {
  await import(cli.href);
} else {
  // The launcher behind the npm scripts finds a Node that is new enough, and builds a fresh checkout.
  process.argv.splice(2, 0, ...(isBuilt ? [] : ["--build"]), fileURLToPath(cli));
  await import("../scripts/run.mjs");
}
