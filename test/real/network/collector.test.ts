import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BUILT_IN_PLATFORMS } from "../../../src/modules/network/contract/network-names.ts";
import { newOwner, writeFiles } from "../../cli/support.ts";
import { rowsOf } from "../../network/support.ts";
import { freePort, launch } from "../../support/server.ts";
import { PYTHON } from "./packages.ts";

/** Each device is named for its platform. */
async function simulate(folder) {
  const at = (name) => join(folder, name);
  execFileSync("ssh-keygen", ["-q", "-t", "rsa", "-b", "2048", "-N", "", "-f", at("host")]);
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", at("user")]);
  const ports = [];
  for (const platform of BUILT_IN_PLATFORMS) ports.push([platform, await freePort()]);
  writeFiles(folder, {
    known_hosts: `lab ${readFileSync(at("host.pub"))}`,
    ssh_config: [
      ...ports.map(([platform, port]) => `Host ${platform}\nPort ${port}`),
      "Host *\nHostName 127.0.0.1\nUser netops\nHostKeyAlias lab\nIdentitiesOnly yes\nIdentityAgent none",
      `IdentityFile ${at("user")}\nUserKnownHostsFile ${at("known_hosts")}\nGlobalKnownHostsFile /dev/null\n`,
    ].join("\n"),
  });
  const args = [join(import.meta.dirname, "simulate.py"), ...ports.map((pair) => pair.join("="))];
  const lab = launch(PYTHON, args, { cwd: folder });
  onTestFinished(() => lab.signal("SIGKILL"));
  await expect.poll(() => lab.output).toContain("ready");
  return lab;
}

test("collect reads a simulated device of each platform into the tables", async () => {
  const { tenant, home, json } = await newOwner({ sample_data: false });
  const lab = await simulate(home);
  const inventory = `hostname,platform\n${BUILT_IN_PLATFORMS.map((name) => `${name},${name}`).join("\n")}`;
  await tenant.ok("POST", "/tables?name=netops.devices&filename=d.csv", inventory);

  const { imports, failures, skipped } = await json(["collect", "--ssh-config", "ssh_config"]);
  expect([failures, skipped]).toEqual([[], []]);

  // What simnos has no output for is the device's error, and every other line that was typed is one that it knows.
  const lacking = [
    "cisco_nxos: show running-config",
    "hp_comware: display current-configuration",
    "hp_comware: display version",
    "huawei_vrp: display current-configuration",
    "juniper_junos: show configuration",
    "juniper_junos: show interfaces extensive",
  ];
  const unparsed = imports[0].unparsed.map(({ platform, command, status }) => [
    `${platform}: ${command}`,
    status,
  ]);
  expect(unparsed.sort()).toEqual(lacking.map((line) => [line, "device_error"]));
  const unknown = [...lab.output.matchAll(/'(\w+)' command '\['(.*)'\]' not found/g)];
  expect(
    unknown
      .map(([, device, line]) => `${device}: ${line}`)
      .filter((line) => !/: exit$/.test(line))
      .sort(),
  ).toEqual(lacking);

  const count = (table, column) => `(SELECT count(*) FROM netops.${table} WHERE hostname IN (${column}))`;
  const sql = `SELECT hostname, model, ${count("interfaces", "device")}, ${count("bgp_sessions", "device")},
    ${count("topology_links", "local_device, remote_device")} FROM netops.devices ORDER BY 1`;
  expect((await rowsOf(tenant, sql)).map((row) => row.join("|"))).toEqual([
    "arista_eos|cEOSLab|8|4|18",
    "cisco_ios|CSR1000V|16|10|5",
    "cisco_nxos|Nexus 5596|6|13|5",
    // Its sample of LLDP ends with a second run of the command, which is the one that counts.
    "hp_comware||4|5|1",
    "huawei_vrp|ATN 910C-B|6|4|1",
    "juniper_junos|ex4550-32f|0|6|2",
  ]);
});
