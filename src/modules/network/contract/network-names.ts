// Devices spell each other's names and ports in many ways. These give one spelling.
import { portCommand } from "./device-commands.ts";

/** An abbreviation that fits several types means the first of them. */
const INTERFACE_TYPES = [
  "Ethernet",
  "FastEthernet",
  "GigabitEthernet",
  "TwoGigabitEthernet",
  "FiveGigabitEthernet",
  "TenGigabitEthernet",
  "TwentyFiveGigE",
  "FortyGigabitEthernet",
  "FiftyGigE",
  "HundredGigE",
  "FourHundredGigE",
  "AppGigabitEthernet",
  "Port-channel",
  "Loopback",
  "Management",
  "Serial",
  "Tunnel",
  "Vlan",
  "Vxlan",
];

/** Huawei's and H3C's, most of which are not the start of the full name. */
const INITIALS = new Map(
  Object.entries({
    ge: "GigabitEthernet",
    xge: "XGigabitEthernet",
    wge: "Twenty-FiveGigE",
    fge: "FortyGigE",
    hge: "HundredGigE",
    bagg: "Bridge-Aggregation",
    ragg: "Route-Aggregation",
  }),
);

/** `Gi0/1` and `gig 0/1` give `GigabitEthernet0/1`. Names such as `lo0`, `eth0` and `port1` are whole already. */
export function normaliseInterface(written: string): string {
  const name = written.trim();
  const [, type, number] = /^([a-z][a-z-]{0,30}[a-z]) ?(\d[\d/.:]*)$/i.exec(name) ?? [];
  if (!type || /^(lo|eth|LoopBack|[Pp]ort ?)\d+(\.\d+)?$/.test(name)) return name;
  const full =
    INITIALS.get(type.toLowerCase()) ??
    INTERFACE_TYPES.find((known) => known.toLowerCase().startsWith(type.toLowerCase()));
  return full ? full + number : name;
}

/** Equal for every spelling of one port's name. */
export const portKey = (port: string): string => normaliseInterface(port).toLowerCase();

export const isAddress = (name: string): boolean => /^\d+(\.\d+){3}$|:/.test(name);

const isDottedMac = (name: string): boolean => /^[\da-f]{4}(\.[\da-f]{4}){2}$/i.test(name);

const withoutSerial = (name: string): string => name.trim().replace(/\([^()]*\)$|\.$/, "");

const shortName = (name: string): string =>
  isAddress(name) || isDottedMac(name) ? name : (name.split(".")[0] ?? name);

export interface Hostnames {
  /** The known spelling of a name, whatever its letter case, its domain or the serial number after it. */
  find(written: string): string | undefined;
  /** Like `find`, but it adds a name that is not known. */
  adopt(written: string): string;
  all(): string[];
}

/** `sw1` matches `sw1.east` only if there is no `sw1.west`. Names with different domains never match each other. */
export function hostnames(known: string[]): Hostnames {
  const exact = new Map<string, string>();
  const byShortName = new Map<string, string[]>();

  function add(name: string): string {
    const key = name.toLowerCase();
    if (exact.has(key)) return name;
    exact.set(key, name);
    byShortName.set(shortName(key), [...(byShortName.get(shortName(key)) ?? []), name]);
    return name;
  }

  function find(written: string): string | undefined {
    const key = withoutSerial(written).toLowerCase();
    const [only, another] = byShortName.get(key) ?? [];
    return (
      exact.get(written.toLowerCase()) ??
      exact.get(key) ??
      exact.get(shortName(key)) ??
      (another ? undefined : only)
    );
  }

  known.forEach(add);
  return {
    find,
    adopt: (written) => find(written) ?? add(withoutSerial(written) || written),
    all: () => [...exact.values()],
  };
}

const PLATFORMS = [
  { name: "cisco_nxos", vendor: "Cisco", spellings: /^(cisco_)?(nx_?os|nexus)(_|$)/ },
  { name: "cisco_ios", vendor: "Cisco", spellings: /^(cisco_)?(ios|ios_?xe|xe)(_\d|$)/ },
  { name: "arista_eos", vendor: "Arista", spellings: /^(arista|(arista_)?eos(_.*)?)$/ },
  { name: "juniper_junos", vendor: "Juniper", spellings: /^(juniper|(juniper_)?junos(_.*)?)$/ },
  { name: "huawei_vrp", vendor: "Huawei", spellings: /^(huawei|(huawei_)?vrp_?v?\d*)$/ },
  { name: "hp_comware", vendor: "H3C", spellings: /^(h3c|((h3c|hpe?)_)?comware_?v?\d*)$/ },
] as const;

export type BuiltInPlatform = (typeof PLATFORMS)[number]["name"];

export const BUILT_IN_PLATFORMS: string[] = PLATFORMS.map(({ name }) => name);

/** `IOS-XE` gives `cisco_ios`. A platform that is not built in keeps its name. */
export function normalisePlatform(written: string): string {
  const name = written
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
  return PLATFORMS.find(({ spellings }) => spellings.test(name))?.name ?? name;
}

export const vendorOf = (platform: string): string | undefined =>
  PLATFORMS.find(({ name }) => name === platform)?.vendor;

const TABLE_NAME_CHARS = 63;

const STANDARD_TABLES = ["devices", "topology_links", "interfaces", "bgp_sessions", "collections"];

/** The table in `netops` that holds a command's parsed rows. Commands that differ only in their port share one. */
export function tableOf(command: string): string {
  const listing = portCommand(command)?.listing;
  if (listing) return tableOf(`${listing} port`);
  const name = (command.match(/[a-z\d]+/gi) ?? []).join("_").toLowerCase().slice(0, TABLE_NAME_CHARS);
  return /^(?!sqlite_)[a-z]/.test(name) && !STANDARD_TABLES.includes(name) ? name : `command_${name}`;
}
