// The three workers, and what Cloudflare would refuse in them.
import { globSync, statSync } from "node:fs";
import { join } from "node:path";
import { unstable_readConfig } from "wrangler";
import { formatBytes } from "../../src/shared/limits.ts";
import { packedBytes, type Worker } from "./wrangler.ts";

const ROOT = join(import.meta.dirname, "..", "..");
const MIB = 1024 * 1024;

/** On the Workers Paid plan. */
const CLOUDFLARE = { workerBytes: 64 * MIB, assetBytes: 25 * MIB, assets: 100_000 };

function readWorker(path: string): Worker {
  const file = join(ROOT, path);
  const config = unstable_readConfig({ config: file });
  const routes = config.routes ?? (config.route ? [config.route] : []);
  return {
    file,
    name: String(config.name),
    buckets: config.r2_buckets.map(({ bucket_name }: { bucket_name?: string }) => String(bucket_name)),
    assets: config.assets?.directory && join(ROOT, config.assets.directory),
    isPublic: config.workers_dev !== false || config.preview_urls !== false || routes.length > 0,
  };
}

export const API = readWorker("wrangler.toml");
export const SANDBOXES = ["wrangler.data.toml", "wrangler.code.toml"].map(readWorker);

/** A sandbox checks no key, so it must be reachable only through its binding. */
export function checkPrivate({ file, isPublic }: Worker): void {
  if (isPublic) throw new Error(`${file} must have no route, and workers_dev and preview_urls set to false.`);
}

function checkAssets(folder: string): void {
  const sizes = globSync(join(folder, "**")).map((path) => statSync(path).size);
  if (sizes.length > CLOUDFLARE.assets || sizes.some((size) => size > CLOUDFLARE.assetBytes))
    throw new Error(
      `${folder} has too many files for Cloudflare, or one over ${formatBytes(CLOUDFLARE.assetBytes)}.`,
    );
}

/** Packs the worker as a deploy would, and describes its size. */
export function checkBundle(worker: Worker): string {
  const bytes = packedBytes(worker);
  const size = `${worker.name} is ${formatBytes(bytes)}, and Cloudflare takes ${formatBytes(CLOUDFLARE.workerBytes)}.`;
  if (bytes > CLOUDFLARE.workerBytes) throw new Error(size);
  if (worker.assets) checkAssets(worker.assets);
  return size;
}
