import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { complain, countTrial, range, trial } from "../../limits/trial.ts";
import { CLI, launch, scratchFolder } from "../../support/server.ts";

async function connectWith(tenant, args) {
  const { token } = await tenant.ok("POST", "/connectors", { name: "office" });
  const running = launch(process.execPath, [CLI, "connect", "--url", tenant.url, ...args], {
    env: { SIGNALBOX_CONNECTOR_TOKEN: token },
  });
  onTestFinished(() => running.signal("SIGKILL"));
  await expect.poll(() => running.ended || running.output.includes("Connected to")).toBe(true);
  complain(running.ended && running.output);
}

function deviceList(count) {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const rows = range(count, (n) => `d${n},127.0.0.1,cisco_ios`);
  writeFileSync(join(folder, "devices.csv"), ["hostname,ip_address,platform", ...rows].join("\n"));
  return join(folder, "devices.csv");
}

export const TRIALS = [
  countTrial(
    "connectors",
    /20 connectors/,
    (tenant) => (n) => tenant.ok("POST", "/connectors", { name: `c${n}` }),
  ),
  trial("connectorAddresses", /100 addresses/, (tenant, count) =>
    connectWith(
      tenant,
      range(count, (n) => `--allow=${tenant.url}/${n}`),
    ),
  ),
  trial("connectorDevices", /1 to 2000/, (tenant, count) =>
    connectWith(tenant, ["--devices", deviceList(count)]),
  ),
];
