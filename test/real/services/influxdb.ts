import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "es-toolkit";
import { freePort, scratchFolder } from "../../support/server.ts";
import { unpack } from "../programs.ts";
import { AUTH, HEADERS, serve } from "./debian.ts";

export const MAX_ROWS = 400;
export const HOSTS = ["a", "b", "007"];
export const START = Date.parse("2026-01-01T00:00:00Z") / 1000;

/** `run` sends InfluxQL to the database `lab`. */
export async function startInfluxdb() {
  const [folder, port, backupPort] = [scratchFolder(), await freePort(), await freePort()];
  const config = `reporting-disabled = true
reporting-enabled = false
bind-address = "127.0.0.1:${backupPort}"
[meta]
dir = "${folder}/meta"
[data]
dir = "${folder}/data"
wal-dir = "${folder}/wal"
[monitor]
store-enabled = false
[http]
bind-address = "127.0.0.1:${port}"
auth-enabled = true
max-row-limit = ${MAX_ROWS}
`;
  writeFileSync(join(folder, "influxdb.conf"), config);
  const program = join(unpack("influxdb", ["influxdb"]), "usr/bin/influxd");
  const influx = await serve(program, ["-config", "influxdb.conf"], { folder, port, readyPath: "/ping" });
  const run = (q) => influx.api.ok("POST", `/query?${new URLSearchParams({ db: "lab", q })}`);
  await run(`CREATE USER ${AUTH.username} WITH PASSWORD '${AUTH.secret}' WITH ALL PRIVILEGES`);
  await run("CREATE DATABASE lab");
  const points = HOSTS.flatMap((host) =>
    range(200).map((minute) => `cpu,host=${host} v=${minute / 2} ${START + minute * 60}`),
  );
  const body = [...points, `net,host=a octets=9007199254740993i,up=true,note="x" ${START}`].join("\n");
  await fetch(`${influx.url}/write?db=lab&precision=s`, { method: "POST", headers: HEADERS, body });
  return { ...influx, run };
}
