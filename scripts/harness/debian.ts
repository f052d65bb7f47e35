// Real programs from Debian's packages, for the tests and the benchmarks.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./server.ts";

export const CACHE: string = join(ROOT, ".cache", "real");

/** Unpacks Debian's packages, and gives the folder. Installing them would start servers of their own. */
export function unpack(name: string, packages: string[]): string {
  const [prefix, downloads] = [join(CACHE, name), join(CACHE, `${name}-packages`)];
  const mark = join(prefix, packages.join(" "));
  if (existsSync(mark)) return prefix;
  mkdirSync(downloads, { recursive: true });
  process.stderr.write(`Fetching ${packages.join(", ")} …\n`);
  execFileSync("apt-get", ["download", ...packages], { cwd: downloads, stdio: ["ignore", "ignore", "pipe"] });
  for (const file of readdirSync(downloads)) execFileSync("dpkg", ["-x", join(downloads, file), prefix]);
  rmSync(downloads, { recursive: true });
  writeFileSync(mark, "");
  return prefix;
}
