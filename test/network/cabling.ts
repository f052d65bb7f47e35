// Logs of made-up Cisco switches. A cable is written as `LOCAL-PORT NEIGHBOUR ITS-PORT`, with a bare number for `Gi1/0/N`.
import { cdp, importOutput, interfaces, rowsOf } from "./support.ts";

const portOf = (port) => (/^\d+$/.test(port) ? `Gi1/0/${port}` : port.replaceAll("_", " "));

function partsOf(cable) {
  const [port, neighbor, farPort] = cable.split(" ");
  return [neighbor, portOf(port), portOf(farPort)];
}

/** As IOS prints it: a name is cut at 20 characters, and runs into the next column. */
export function lists(host, ...cables) {
  const rows = cables
    .map(partsOf)
    .map(
      ([name, port, far]) =>
        `${name.slice(0, 20).padEnd(20)}${port.padEnd(15)}120        B,R             ${far}\n`,
    );
  return `${host}#show lldp neighbors
Device ID           Local Intf     Hold-time  Capability      Port ID
${rows.join("")}
Total entries displayed: ${rows.length}
${host}#\n`;
}

export const listsByCdp = (host, ...cables) =>
  `${host}#show cdp neighbors detail\n${cables.map((cable) => cdp(...partsOf(cable))).join("")}Total cdp entries displayed : ${cables.length}\n${host}#\n`;

/** Takes each port's status by its number. */
export function ports(host, statuses) {
  const blocks = Object.entries(statuses).map(([port, status]) =>
    interfaces(status).replace("0/1 ", `1/0/${port} `),
  );
  return `${host}#show interfaces\n${blocks.join("")}${host}#\n`;
}

const START = Date.parse("2026-01-05T00:00:00Z");

export const collect = (tenant, hour, ...logs) =>
  importOutput(tenant, logs.flat().join(""), {
    platform: "cisco_ios",
    collected_at: new Date(START + hour * 3600_000).toISOString(),
  });

/** Each row of `netops.topology_links`, as `a 1 b 2 down port_shut a`. */
export async function storedLinks(tenant) {
  const columns =
    "local_device, local_interface, remote_device, remote_interface, state, reason, reported_by";
  const rows = await rowsOf(tenant, `SELECT ${columns} FROM netops.topology_links`);
  return rows.map((row) => row.filter(Boolean).join(" ").replaceAll("GigabitEthernet1/0/", "")).sort();
}
