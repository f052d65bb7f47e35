// The rows of a built-in template, with ports named alike in all of a device's listings.
import { mapValues } from "es-toolkit";
import type { ParsedRow, Parser, StandardRows } from "../../contract/parsers.ts";

/** Short names that mean something else, or nothing, on another platform. */
const SHORT_PORTS: Record<string, Record<string, string>> = {
  cisco_ios: {
    AT: "ATM",
    BD: "BDI",
    BR: "BRI",
    BV: "BVI",
    Ce: "Cellular",
    Di: "Dialer",
    Em: "Embedded-Service-Engine",
    Mu: "Multilink",
    Nu: "Null",
    NV: "NVI",
    Vi: "Virtual-Access",
    Vt: "Virtual-Template",
  },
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

/** Expands short port names, so that a brief listing names ports as the full one does. */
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
