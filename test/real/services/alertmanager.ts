import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "es-toolkit";
import { freePort, scratchFolder } from "../../support/server.ts";
import { unpack } from "../programs.ts";
import { HEADERS, serve, WEB_CONFIG } from "./debian.ts";

export const SEVERITIES = ["critical", "warning", "info"];
export const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
export const ALERTS = range(130).map((n) => ({
  labels: { alertname: n % 2 ? "DiskFull" : "HighLoad", instance: `host-${n}`, severity: SEVERITIES[n % 3] },
  annotations: { summary: `Trouble on host-${n}` },
  endsAt: inHours(2),
}));

export async function startAlertmanager() {
  const prefix = unpack("prometheus-alertmanager", ["prometheus-alertmanager"]);
  const [folder, port] = [scratchFolder(), await freePort()];
  const config = { route: { receiver: "nobody", group_by: ["alertname"] }, receivers: [{ name: "nobody" }] };
  writeFileSync(join(folder, "config.yml"), JSON.stringify(config));
  writeFileSync(join(folder, "web.yml"), WEB_CONFIG);
  const flags = [
    "--config.file=config.yml",
    "--web.config.file=web.yml",
    "--storage.path=data",
    "--cluster.listen-address=",
    `--web.listen-address=127.0.0.1:${port}`,
  ];
  const alertmanager = await serve(join(prefix, "usr/bin/prometheus-alertmanager"), flags, {
    folder,
    port,
    readyPath: "/-/ready",
  });
  await fetch(`${alertmanager.url}/api/v2/alerts`, {
    method: "POST",
    headers: { ...HEADERS, "content-type": "application/json" },
    body: JSON.stringify(ALERTS),
  });
  return alertmanager;
}
