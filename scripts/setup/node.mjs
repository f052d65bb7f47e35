import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, CACHE, NPM_FLAGS, SetupError } from "./step.mjs";

/** Wrangler, Miniflare and Vitest need 22.19. Node 23 was skipped by some of them. */
const OLDEST = "22.19";

const FOLDER = join(CACHE, "node");
const READY = join(FOLDER, "ready");
const CANDIDATES = [
  join(FOLDER, "bin", "node"),
  join(FOLDER, "node.exe"),
  join(FOLDER, "node_modules", "node", "bin", process.platform === "win32" ? "node.exe" : "node"),
];

/** @param {string} version */
function isNewEnough(version) {
  return version.localeCompare(OLDEST, "en", { numeric: true }) >= 0 && !version.startsWith("23.");
}

function fromCondaForge() {
  if (spawnSync("micromamba", ["--version"]).status !== 0) return false;
  return attempt("micromamba", [
    "create",
    "-y",
    "-q",
    "-p",
    FOLDER,
    "--override-channels",
    "-c",
    "conda-forge",
    "nodejs=24",
  ]);
}

/** The second choice, since this package is a third party's copy of Node. */
function fromNpm() {
  mkdirSync(FOLDER, { recursive: true });
  const manifest = { private: true, dependencies: { node: "24.18.1" }, allowScripts: { node: true } };
  writeFileSync(join(FOLDER, "package.json"), JSON.stringify(manifest));
  return attempt("npm", ["install", "--prefix", FOLDER, "--no-audit", "--no-fund", ...NPM_FLAGS]);
}

/** @returns {string} the path of a Node that is new enough, fetched into the cache if this one is not */
export function ensureNode() {
  if (isNewEnough(process.versions.node)) return process.execPath;
  const find = () => CANDIDATES.find((path) => existsSync(path));
  const kept = existsSync(READY) && find();
  if (kept) return kept;

  console.error(`Node ${process.versions.node} is older than ${OLDEST}. Fetching Node 24 into ${FOLDER} …`);
  for (const install of [fromCondaForge, fromNpm]) {
    rmSync(FOLDER, { recursive: true, force: true });
    const node = install() && find();
    if (!node) continue;
    writeFileSync(READY, "");
    return node;
  }
  throw new SetupError(`Node 24 could not be fetched. Install Node ${OLDEST} or later and try again.`);
}
