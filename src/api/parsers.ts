/** A `List` value is an array: of objects if its pattern has named groups, else of strings. */
export type ParsedValue = string | null | (string | null | Record<string, string | null>)[];

/** One record of a template, by value name in lower case. */
export type ParsedRow = Record<string, ParsedValue>;

export const STANDARD_PLATFORMS = ["cisco_ios", "cisco_nxos", "arista_eos", "juniper_junos"] as const;
export type StandardPlatform = (typeof STANDARD_PLATFORMS)[number];

/** The values that the built-in templates give on every platform, empty where the output has none. */
export const STANDARD_VALUES = {
  version: ["hostname", "model", "os_version", "serial", "uptime"],
  interfaces: [
    "interface",
    "link_status",
    "protocol_status",
    "description",
    "ip_address",
    "mac_address",
    "mtu",
    "input_errors",
    "crc_errors",
    "output_errors",
  ],
  neighbors: ["local_interface", "neighbor", "neighbor_interface", "neighbor_ip", "neighbor_platform"],
  bgp: ["router_id", "local_as", "vrf", "neighbor", "remote_as", "uptime", "state", "prefixes_received"],
} as const;
export type StandardKind = keyof typeof STANDARD_VALUES;

export type StandardRow<Kind extends StandardKind> = Record<(typeof STANDARD_VALUES)[Kind][number], string>;
export type StandardRows = {
  [Kind in StandardKind]: { kind: Kind; rows: StandardRow<Kind>[] };
}[StandardKind];

export interface CommandOutput {
  platform: string;
  /** As typed, or as a file is named: `sh ip bgp sum`, `show_ip_int_br`. */
  command: string;
  text: string;
}

/** `command` is spelt in full if a parser knows it, and else in lower case with single spaces. */
export type ParseOutcome =
  | {
      status: "parsed";
      command: string;
      parser: string;
      /** From the tenant's own parser if there is one, else from the built-in. */
      rows: ParsedRow[];
      /** Always from the built-in, so that its value names can be relied on. */
      standard?: StandardRows;
    }
  | { status: "no_parser"; command: string }
  | { status: "failed"; command: string; reason: string };
