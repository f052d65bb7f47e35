// The static checks. `--fix` formats and applies safe fixes first.
import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";

const CHECKS: [name: string, command: string][] = [
  ["Lint and format", `biome check --error-on-warnings ${process.argv.includes("--fix") ? "--write" : ""}`],
  ...globSync(["tsconfig.json", "tsconfig.node.json", "web/tsconfig.json"]).map(
    (config): [string, string] => [`Types (${config})`, `tsc -p ${config}`],
  ),
  ["Layout", "node scripts/check/layout.ts"],
];

for (const [name, command] of CHECKS) {
  const passed = spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
  console.log(`${passed ? "ok    " : "FAILED"} ${name}`);
  if (!passed) process.exitCode = 1;
}
