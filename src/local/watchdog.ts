import { setTimeout as sleep } from "node:timers/promises";
import type { Runtime } from "./runtime.ts";

const PING_EVERY_MS = 500;

/** Stands in for Cloudflare's CPU limit, which local workerd does not enforce. */
const STALL_MS = 10_000;

/** Kills a sandbox that stops answering, until the signal fires. */
export async function watchSandbox(sandbox: Runtime, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    try {
      await fetch(sandbox.url, { signal: AbortSignal.any([stop, AbortSignal.timeout(STALL_MS)]) });
    } catch (error) {
      // Any other failure means that it is already restarting.
      if (error instanceof Error && error.name === "TimeoutError") sandbox.kill();
    }
    await sleep(PING_EVERY_MS, undefined, { ref: false });
  }
}
