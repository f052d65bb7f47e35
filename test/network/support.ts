import { strToU8, zipSync } from "fflate";

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

export const importPath = (query = {}) => `/network/snapshots?${new URLSearchParams(query)}`;

/** Imports a log, or a zip of the given files. */
export const importOutput = (tenant, input, query) =>
  tenant.ok("POST", importPath(query), typeof input === "string" ? input : zipOf(input));

export const rowsOf = async (tenant, sql) => (await tenant.ok("POST", "/sql", { sql })).rows;

export const version = (host, release = "17.9.5") => `Cisco IOS XE Software, Version ${release}
${host} uptime is 3 weeks, 1 day
cisco ISR4331/K9 (1RU) processor with 1687137K/3071K bytes of memory.
Processor board ID SN-${host}
`;

export const interfaces = (
  status = "up",
  crc = 0,
) => `GigabitEthernet0/1 is ${status}, line protocol is ${status === "up" ? "up" : "down"}
  Hardware is iGbE, address is 0200.0000.0001 (bia 0200.0000.0001)
  MTU 1500 bytes, BW 1000000 Kbit/sec, DLY 10 usec,
     ${crc} input errors, ${crc} CRC, 0 frame, 0 overrun, 0 ignored
     0 output errors, 0 collisions, 1 interface resets
`;

export const cdp = (neighbor, port, neighborPort) => `-------------------------
Device ID: ${neighbor}
Platform: cisco ISR4331/K9,  Capabilities: Router
Interface: ${port},  Port ID (outgoing port): ${neighborPort}
Holdtime : 150 sec
`;

export const lldp = (
  neighbor,
  port,
  neighborPort,
) => `Device ID           Local Intf     Hold-time  Capability      Port ID
${neighbor.padEnd(20)}${port.padEnd(15)}120        R               ${neighborPort}

Total entries displayed: 1
`;

export const bgp = (stateOrCount) => `BGP router identifier 10.0.0.1, local AS number 65001

Neighbor        V           AS MsgRcvd MsgSent   TblVer  InQ OutQ Up/Down  State/PfxRcd
10.0.0.2        4        65002     120     121        9    0    0 01:10:00 ${stateOrCount}
`;
