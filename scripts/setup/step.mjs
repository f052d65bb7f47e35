import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** An installed package has only the build. It may be read-only, and nothing is written into it. */
export const IS_CHECKOUT = existsSync(join(ROOT, "src"));

function userCache() {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  return (process.platform === "win32" && process.env.LOCALAPPDATA) || join(homedir(), ".cache");
}

export const CACHE = IS_CHECKOUT ? join(ROOT, ".cache") : join(userCache(), "signalbox");

/** An npm that runs inside another inherits its flags, such as the -g of `npm install -g git+…`. */
export const NPM_FLAGS = ["--global=false", "--location=project", "--dry-run=false", "--loglevel=error"];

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
