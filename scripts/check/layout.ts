// Holds the source to the layout that docs/architecture.md describes.
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import type { ICruiseResult } from "dependency-cruiser";
import { DEFAULT_AGENT } from "../../src/shared/agents.ts";
import { folderCycles, type Import } from "./folder-cycles.ts";
import { moduleNamesIn, toolsIn } from "./module-names.ts";

/** Everything that must work with any set of modules. */
const CORE = ["src/{core,shared,local,cli}/**/*.ts", "web/src/{lib,ui,chat,shell}/**/*.{ts,tsx}"];

const read = (path: string): string => readFileSync(path, "utf8");

const cruised = spawnSync("depcruise src web/src --output-type json", {
  shell: true,
  encoding: "utf8",
  maxBuffer: 1e9,
  stdio: ["ignore", "pipe", "inherit"],
});
const { modules: files, summary }: ICruiseResult = JSON.parse(cruised.stdout);
const imports = files
  .flatMap(({ source, dependencies }) => dependencies.map(({ resolved }): Import => [source, resolved]))
  .filter((paths) => paths.every((path) => /^(src|web)\//.test(path)));

const tools = globSync("src/modules/*/server/**/*.ts").map(read).flatMap(toolsIn);
const agents = globSync("agents/*/MANIFEST.yaml")
  .map((path) => basename(dirname(path)))
  .filter((id) => id !== DEFAULT_AGENT);

/** The import rules go by these places, so a file anywhere else would escape them. */
const PLACES =
  /^src\/([\w.-]+$|(core|shared|cli|local)\/|modules\/[^/]+\/(contract\.ts$|(contract|server|sandbox|cli|shared)\/))/;

const faults = [
  ...globSync("src/**/*.ts")
    .filter((path) => !PLACES.test(path.replaceAll(sep, "/")))
    .map((path) => `known-places: ${path} is in no part of the layout`),
  ...summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} imports ${to}`),
  ...folderCycles(imports).map(([from, to]) => `no-folder-cycles: ${from} imports ${to}`),
  ...globSync(CORE).flatMap((path) =>
    moduleNamesIn(read(path), tools, agents).map((name) => `core-names-no-module: ${path} names ${name}`),
  ),
];
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
