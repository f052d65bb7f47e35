// Memory and start-up time of the local server.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { median, sumBy } from "es-toolkit";
import { launch, ROOT, untilHealthy } from "../scripts/harness/server.ts";
import type { Figure, Server } from "./figure.ts";
import { repeat, runMany, type Target } from "./load.ts";

/** Long enough for workerd to put idle objects away. */
const IDLE_MS = 20_000;

/** The resident memory of every process in the server's group. */
function megabytes({ process: { pid } }: Server): number {
  const rows = execFileSync("ps", ["-A", "-o", "pgid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const sizes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  return sumBy(sizes, ([group, kilobytes = 0]) => (group === pid ? kilobytes / 1024 : 0));
}

export async function benchMemory(server: Server, tenant: Target): Promise<Figure[]> {
  await sleep(IDLE_MS);
  const idle = megabytes(server);
  const levels = await repeat(10, 1, () => runMany(tenant, 500, 8).then(() => megabytes(server)));
  await sleep(IDLE_MS);
  const [early, late] = [median(levels.slice(2, 5)), median(levels.slice(-3))];
  return [
    { name: "Memory when idle", value: idle, unit: "MB", target: 1200 },
    { name: "Memory around run 2,000", value: early, unit: "MB" },
    { name: "Memory around run 4,500", value: late, unit: "MB" },
    { name: "  ratio", value: late / early, unit: "×", target: 1.1 },
    { name: "Memory when idle again, after 5,000 runs", value: megabytes(server), unit: "MB", target: 1200 },
  ];
}

export async function benchStart(server: Server): Promise<Figure[]> {
  await server.stop();
  const times = await repeat(3, 1, async () => {
    const startedAt = performance.now();
    const npm = launch("npm", ["start", "--", "--port", String(server.port), "--data", server.data], {
      cwd: ROOT,
    });
    await untilHealthy(server.url, npm);
    const elapsed = performance.now() - startedAt;
    await npm.signal("SIGTERM");
    return elapsed;
  });
  return [{ name: "A second npm start, to healthy", value: median(times), unit: "ms", target: 5000 }];
}
