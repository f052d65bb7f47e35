import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../shared/limits.ts";
import type { Runtime } from "./runtime.ts";

const PING_EVERY_MS = 500;

/** Kills a sandbox that stops answering. It stands in for the CPU limit that local workerd ignores. */
export async function watchSandbox(sandbox: Runtime, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    try {
      await fetch(sandbox.url, {
        signal: AbortSignal.any([stop, AbortSignal.timeout(LIMITS.sandboxStallMs)]),
      });
    } catch (error) {
      // Any other failure means that it is already restarting.
      if (error instanceof Error && error.name === "TimeoutError") sandbox.kill();
    }
    await sleep(PING_EVERY_MS, undefined, { ref: false });
  }
}
