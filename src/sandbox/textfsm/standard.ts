// What is done before and after a built-in template, and no other.
import { mapValues } from "es-toolkit";
import type { ParsedRow, Parser, StandardRows } from "../../api/parsers.ts";

/** What a terminal shows among a command's output, and is no part of it. */
const NOISE = [
  // Log messages of IOS, NX-OS and EOS, of VRP, and of Comware.
  /^(?!\s).{0,80}%[A-Z][A-Z\d_]+(?:-[A-Z\d_]+)?-\d-[A-Z\d_]+ ?:/,
  /^(?!\s).{0,80} (?:%%\d\d)?[A-Z][A-Z\d_]+\/\d\/[A-Za-z\d_]+(?:\(\w\))?(?:\[\d+\])?:/,
  // IOS's `terminal exec prompt timestamp`, and Junos's routing engine.
  /^(?:Load for five secs|Time source is |No time source|\{\w+(?::\w+)?\}\s*$)/,
  // A prompt, and the end of the session.
  /^(?:[\w.@()-]{1,100}[#>]|<[\w.-]{1,100}>|Connection (?:to \S+ )?closed\b|=~=~=~=)/,
];

export const withoutNoise = (text: string): string =>
  text
    .split("\n")
    .filter((line) => !NOISE.some((noise) => noise.test(line)))
    .join("\n");

/** Short names that mean something else, or nothing, on another platform. */
const SHORT_PORTS: Record<string, Record<string, string>> = {
  huawei_vrp: { Loop: "LoopBack", Tun: "Tunnel" },
  hp_comware: {
    XGE: "Ten-GigabitEthernet",
    MGE: "M-GigabitEthernet",
    "M-GE": "M-GigabitEthernet",
    "M-E": "M-Ethernet",
    Vlan: "Vlan-interface",
    Vsi: "Vsi-interface",
    Loop: "LoopBack",
    InLoop: "InLoopBack",
    REG: "Register-Tunnel",
    Dia: "Dialer",
    VT: "Virtual-Template",
  },
};

/** A brief listing then names the device's own ports as the full one does. */
export function standardRows({ kind, platform }: Parser, rows: ParsedRow[]): StandardRows {
  const names = new Map(Object.entries(SHORT_PORTS[platform] ?? {}));
  const inFull = (port: string): string => port.replace(/^\D+/, (type) => names.get(type) ?? type);
  return {
    kind,
    rows: rows.map((row) =>
      mapValues(row, (value, name) => (/^(local_)?interface$/.test(name) ? inFull(String(value)) : value)),
    ),
  } as StandardRows;
}
