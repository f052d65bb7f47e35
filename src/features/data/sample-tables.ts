import type { Cell, Column } from "../../api/data.ts";
import type { NewTable } from "./change-tables.ts";

const text = (...names: string[]): Column[] => names.map((name) => ({ name, type: "TEXT" }));

const devices: NewTable = {
  name: "netops.devices",
  sample: true,
  columns: text(
    "hostname",
    "ip_address",
    "platform",
    "vendor",
    "model",
    "os_version",
    "site",
    "role",
    "status",
    "source",
  ),
  rows: [
    ["R1", "192.168.100.101", "juniper_junos", "Juniper", "MX204", "23.4R2", "hq", "router"],
    ["R2", "192.168.100.102", "cisco_ios", "Cisco", "ISR4451", "17.9.5", "hq", "router"],
    ["R3", "192.168.100.103", "cisco_ios", "Cisco", "ISR4331", "17.9.5", "branch", "router"],
    ["R4", "192.168.100.104", "cisco_ios", "Cisco", "ISR4331", "17.6.4", "branch", "router"],
    ["SW1", "192.168.100.105", "cisco_ios", "Cisco", "C9300-48P", "17.9.5", "hq", "switch"],
    ["SW2", "192.168.100.106", "cisco_ios", "Cisco", "C9200-24T", "17.6.4", "branch", "switch"],
  ].map((row) => [...row, "active", "sample"]),
};

const links: NewTable = {
  name: "netops.topology_links",
  sample: true,
  columns: text("local_device", "local_interface", "remote_device", "remote_interface", "protocol", "source"),
  rows: [
    ["R1", "ge-0/0/0", "R2", "GigabitEthernet0/0/0", "lldp"],
    ["R1", "ge-0/0/1", "R3", "GigabitEthernet0/0/0", "lldp"],
    ["R1", "ge-0/0/2", "SW1", "GigabitEthernet1/0/1", "lldp"],
    ["R2", "GigabitEthernet0/0/1", "R4", "GigabitEthernet0/0/0", "cdp"],
    ["R2", "GigabitEthernet0/0/2", "SW1", "GigabitEthernet1/0/2", "cdp"],
    ["R3", "GigabitEthernet0/0/1", "R4", "GigabitEthernet0/0/1", "cdp"],
    ["R4", "GigabitEthernet0/0/2", "SW2", "GigabitEthernet1/0/1", "cdp"],
  ].map((row) => [...row, "sample"]),
};

const REGION_SHARES = { North: 1.2, South: 0.8, East: 1.5, West: 1 };
const UNIT_PRICES = { Router: 1800, Switch: 950, "Access point": 240 };
const MONTHLY_UNITS = [18, 16, 22, 24, 27, 31, 26, 25, 33, 36, 42, 47];

/** Made-up figures with a trend and a summer dip, so that a chart of them has something to show. */
function salesRows(): Cell[][] {
  return MONTHLY_UNITS.flatMap((base, month) =>
    Object.entries(REGION_SHARES).flatMap(([region, share]) =>
      Object.entries(UNIT_PRICES).map(([product, price], rank) => {
        const units = Math.round(base * share * (rank + 1) * 0.5);
        return [`2026-${String(month + 1).padStart(2, "0")}`, region, product, units, units * price];
      }),
    ),
  );
}

const sales: NewTable = {
  name: "sample.sales",
  sample: true,
  columns: [
    ...text("month", "region", "product"),
    { name: "units", type: "INTEGER" },
    { name: "revenue", type: "REAL" },
  ],
  rows: salesRows(),
};

export const SAMPLE_TABLES: NewTable[] = [devices, links, sales];
