import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "es-toolkit";
import { freePort, scratchFolder } from "../../support/server.ts";
import { unpack } from "../programs.ts";
import { AUTH, serve, WEB_CONFIG } from "./debian.ts";

export const QUEUES = 350;

/** Each host's share of CPU in use, by the minutes before the end. `db-2` was the busiest earlier, and is not now. */
const BUSY = {
  "web-1": () => 0.35,
  "web-2": () => 0.2,
  "db-1": (minutes) => (minutes < 45 ? 0.85 : 0.1),
  "db-2": (minutes) => (minutes < 45 ? 0.3 : 0.99),
};

/** Two hours, with a sample each minute, in the OpenMetrics format. */
function history(end) {
  const minutes = range(120, -1, -1);
  const series = (name, valueAt) => minutes.map((ago) => `${name} ${valueAt(ago)} ${end - ago * 60}`);
  const cpu = Object.entries(BUSY).flatMap(([host, busy]) =>
    Object.entries({ idle: (ago) => 1 - busy(ago), user: busy }).flatMap(([mode, share]) => {
      let seconds = 0;
      return series(`node_cpu_seconds_total{cpu="0",instance="${host}",job="node",mode="${mode}"}`, (ago) => {
        seconds += 60 * share(ago);
        return seconds;
      });
    }),
  );
  const queues = range(QUEUES).flatMap((n) =>
    series(`queue_depth{queue="q${n}",shard="${n % 7}"}`, (ago) => n + (ago === 10 ? 1000 : 0)),
  );
  return [...cpu, ...queues, "# EOF", ""].join("\n");
}

/** It scrapes itself, and a port where nothing listens. `end` is the time of the last made-up sample, in seconds. */
export async function startPrometheus() {
  const bin = join(unpack("prometheus", ["prometheus"]), "usr/bin");
  const [folder, port, closedPort] = [scratchFolder(), await freePort(), await freePort()];
  const end = Math.floor(Date.now() / 1000) - 5;
  const job = (job_name, target) => ({
    job_name,
    basic_auth: { username: AUTH.username, password: AUTH.secret },
    static_configs: [{ targets: [`127.0.0.1:${target}`] }],
  });
  const files = {
    "history.txt": history(end),
    "web.yml": WEB_CONFIG,
    "rules.yml": JSON.stringify({ groups: [{ name: "lab", rules: [{ alert: "Down", expr: "up == 0" }] }] }),
    "prometheus.yml": JSON.stringify({
      global: { scrape_interval: "2s", evaluation_interval: "2s" },
      rule_files: ["rules.yml"],
      scrape_configs: [job("self", port), job("gone", closedPort)],
    }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  execFileSync(join(bin, "promtool"), ["tsdb", "create-blocks-from", "openmetrics", "history.txt", "data"], {
    cwd: folder,
  });
  const flags = [
    "--config.file=prometheus.yml",
    "--storage.tsdb.path=data",
    "--web.config.file=web.yml",
    "--web.enable-admin-api",
    `--web.listen-address=127.0.0.1:${port}`,
  ];
  return { ...(await serve(join(bin, "prometheus"), flags, { folder, port, readyPath: "/-/ready" })), end };
}
