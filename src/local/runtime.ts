import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { convertV4MiniflareOptions, Miniflare, type V4WorkerOptions } from "miniflare";
import { type Slot, trackingProcess } from "./processes.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Wrangler's default rules for the files beside a bundle. */
const MODULE_TYPES: Record<string, string> = { ".wasm": "CompiledWasm", ".bin": "Data", ".txt": "Text" };

export interface WorkerPlan {
  /** A folder that the build made: the bundle, and its `wrangler.toml` as Miniflare options. */
  folder: string;
  /** Where the worker takes requests. */
  listen: { host: string; port: number };
  /** Where its objects and buckets are kept, if it has any. */
  storage?: string;
  extra?: Pick<V4WorkerOptions, "bindings" | "serviceBindings">;
}

export interface Runtime {
  url: URL;
  /** Kills workerd. Miniflare starts it again on the same port. */
  kill(): void;
  stop(): Promise<void>;
}

function workerOptions({ folder, listen, extra }: WorkerPlan): V4WorkerOptions {
  const declared = JSON.parse(readFileSync(join(folder, "miniflare.json"), "utf8"));
  const others = readdirSync(folder).filter((name) => extname(name) in MODULE_TYPES);
  return {
    ...declared,
    ...extra,
    ...(declared.assets && {
      assets: { ...declared.assets, directory: join(folder, declared.assets.directory) },
    }),
    modulesRoot: folder,
    modules: [
      { type: "ESModule", path: join(folder, "worker.js") },
      ...others.map((name) => ({ type: MODULE_TYPES[extname(name)], path: join(folder, name) })),
    ],
    // Miniflare's own port serves every R2 object to anyone, so callers get a socket that has only the worker.
    unsafeDirectSockets: [listen],
    stripCfConnectingIp: false,
  };
}

/** Runs one worker in a workerd process of its own. */
export async function startRuntime(plan: WorkerPlan): Promise<Runtime> {
  const options = {
    ...convertV4MiniflareOptions({ workers: [workerOptions(plan)] }),
    host: "127.0.0.1",
    port: 0,
    cf: false,
    logRequests: false,
    telemetry: { enabled: false },
    resourcePersistencePath: plan.storage,
    handleStructuredLogs: ({ message }: { message: string }) => {
      // Print only our own log lines, which are JSON. workerd also logs each client that disconnects and each error
      // that crosses RPC.
      if (message.startsWith("{") || process.env.SIGNALBOX_DEBUG) console.error(message);
    },
  };

  const slot: Slot = {};
  const ours = STOP_SIGNALS.flatMap((signal) => process.listeners(signal));
  const miniflare = trackingProcess(slot, () => new Miniflare(options));
  // Remove Miniflare's signal handlers, which would exit at once and leave the database open.
  for (const signal of STOP_SIGNALS) {
    for (const listener of process.listeners(signal))
      if (!ours.includes(listener)) process.off(signal, listener);
  }

  try {
    const url = await miniflare.unsafeGetDirectURL();
    return { url, kill: () => slot.process?.kill("SIGKILL"), stop: () => miniflare.dispose() };
  } catch (error) {
    await miniflare.dispose().catch(() => {});
    throw error;
  }
}
