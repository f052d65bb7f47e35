import { AsyncLocalStorage } from "node:async_hooks";
import { type ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";

// Miniflare does not expose the workerd processes that it starts, so they are caught as Node creates them.

export interface Slot {
  process?: ChildProcess;
}

const owner = new AsyncLocalStorage<Slot>();
const living = new Set<ChildProcess>();

/**
 * If this process is killed outright, its workerd children would go on holding the port and the data.
 * This shell keeps the latest list of their ids, and kills them when its input closes. Windows ends
 * children with their parent by itself.
 */
const REAPER = `trap '' INT TERM HUP; while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids`;

function startReaper(): (pids: (number | undefined)[]) => void {
  if (process.platform === "win32") return () => {};
  const reaper = spawn("/bin/sh", ["-c", REAPER], { stdio: ["pipe", "ignore", "ignore"] });
  reaper.unref();
  (reaper.stdin as Socket).unref().on("error", () => {});
  return (pids) => reaper.stdin.write(`${pids.join(" ")}\n`);
}

const tellReaper = startReaper();

subscribe("child_process", (message) => {
  const slot = owner.getStore();
  if (!slot) return;
  const child = (message as { process: ChildProcess }).process;
  const report = (): void => tellReaper([...living].map(({ pid }) => pid));
  child.once("spawn", () => {
    slot.process = child;
    living.add(child);
    report();
  });
  child.once("exit", () => {
    living.delete(child);
    report();
  });
});

/** Runs `start`, and keeps `slot` pointing at the latest process that it spawns, now or from a later callback. */
export const trackingProcess = <T>(slot: Slot, start: () => T): T => owner.run(slot, start);
