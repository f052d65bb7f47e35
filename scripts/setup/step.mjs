import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const CACHE = join(ROOT, ".cache");

export class SetupError extends Error {}

/**
 * Runs a program with its output on stderr, which keeps stdout for the command that was asked for.
 * @param {string} command
 * @param {string[]} args
 * @returns {boolean} whether it succeeded
 */
export function attempt(command, args) {
  const shell = process.platform === "win32" && command === "npm";
  return spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", 2, 2], shell }).status === 0;
}

/**
 * @param {string} what
 * @param {string} command
 * @param {string[]} args
 */
export function runStep(what, command, args) {
  if (!attempt(command, args)) throw new SetupError(`${what} failed; the reason is above.`);
}
