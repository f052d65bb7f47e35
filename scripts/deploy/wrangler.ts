// Everything that is asked of Cloudflare goes through the `wrangler` on PATH.
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pickBy } from "es-toolkit";
import type { Settings } from "../../src/shared/settings.ts";

export interface Worker {
  /** Its `wrangler.toml`. */
  file: string;
  name: string;
  buckets: string[];
  assets: string | undefined;
  isPublic: boolean;
}

/** What wrangler writes to WRANGLER_OUTPUT_FILE_PATH after a deploy. */
interface DeployRecord {
  type: string;
  targets?: string[];
  bundle_size?: { raw_bytes: number };
}

const NO_SUCH_WORKER = /Worker ".*" not found/;
const NO_SUCH_BUCKET = /\b10006\b/;

/** The banner is also what looks for a newer wrangler. */
const QUIET = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
};

/** Gives what the command printed, or `undefined` if it failed in the way that `absent` matches. */
function wrangler(args: string[], options: SpawnSyncOptions = {}, absent?: RegExp): string | undefined {
  const inherited = pickBy(process.env, (_, name) => !String(name).startsWith("SIGNALBOX_"));
  const { status, stdout, stderr, error } = spawnSync("wrangler", args, {
    ...options,
    env: { ...inherited, ...QUIET, ...options.env },
  });
  if (status === 0) return String(stdout);
  if (absent?.test(String(stderr))) return undefined;
  console.error(error?.message ?? String(stderr ?? ""));
  throw new Error(`"wrangler ${args.slice(0, 2).join(" ")}" failed; the reason is above.`);
}

/** Secrets travel in a file that only we can read, because a command line is visible to every user. */
function runDeploy(
  worker: Worker,
  flags: string[],
  stdio: "pipe" | "inherit",
  secrets?: Settings,
): DeployRecord {
  const scratch = mkdtempSync(join(tmpdir(), "signalbox-deploy-"));
  const [output, secretsFile] = [join(scratch, "output.jsonl"), join(scratch, "secrets.json")];
  // Ctrl-C reaches wrangler too. Outliving it lets the file be removed.
  const outlive = (): void => {};
  process.on("SIGINT", outlive);
  try {
    if (secrets) writeFileSync(secretsFile, JSON.stringify(secrets), { mode: 0o600 });
    const args = [
      "deploy",
      ...flags,
      "--config",
      worker.file,
      ...(secrets ? ["--secrets-file", secretsFile] : []),
    ];
    wrangler(args, { stdio, env: { WRANGLER_OUTPUT_FILE_PATH: output } });
    const lines = existsSync(output) ? readFileSync(output, "utf8").trim().split("\n") : [];
    const record = lines.map((line): DeployRecord => JSON.parse(line)).find(({ type }) => type === "deploy");
    if (!record) throw new Error(`Wrangler did not deploy ${worker.name}.`);
    return record;
  } finally {
    process.off("SIGINT", outlive);
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function packedBytes(worker: Worker): number {
  const { bundle_size } = runDeploy(worker, ["--dry-run"], "pipe");
  if (!bundle_size) throw new Error(`Wrangler did not report the size of ${worker.name}.`);
  return bundle_size.raw_bytes;
}

/** The code and the secrets go live together. Gives the worker's public addresses. */
export function deployWorker(worker: Worker, secrets?: Settings): string[] {
  const { targets } = runDeploy(worker, [], "inherit", secrets);
  if (!targets) throw new Error(`The deploy of ${worker.name} was called off.`);
  return targets;
}

/** Only a worker that does not exist has none. Any other failure must not look like a first deploy. */
export function secretNames({ file }: Worker): string[] {
  const listed = wrangler(["secret", "list", "--config", file, "--format", "json"], {}, NO_SUCH_WORKER);
  return JSON.parse(listed ?? "[]").map(({ name }: { name: string }) => name);
}

export function deleteSecrets({ file }: Worker, names: string[]): void {
  const input = JSON.stringify(Object.fromEntries(names.map((name) => [name, null])));
  wrangler(["secret", "bulk", "--config", file], { input });
}

export function ensureBucket(name: string): void {
  if (wrangler(["r2", "bucket", "info", name, "--json"], {}, NO_SUCH_BUCKET) === undefined)
    wrangler(["r2", "bucket", "create", name, "--update-config=false"]);
}
