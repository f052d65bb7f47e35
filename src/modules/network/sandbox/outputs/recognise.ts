// Detects an output's platform, and whether the output is only an error message.

import { clip } from "../../../../shared/text.ts";
import type { Output } from "../../contract/network.ts";

type Signs = [platform: string, sign: RegExp][];

/** From `show version` and the head of a configuration. A neighbour's banner never starts a line this early. */
const BANNERS: Signs = [
  ["cisco_nxos", /^Cisco Nexus Operating System|^!Command: show running-config/m],
  ["arista_eos", /^Arista \S|^Software image version: |^! device: .*EOS-|^! Command: show running-config/m],
  ["juniper_junos", /^Junos: |^JUNOS |^## Last (?:commit|changed): |^set version /m],
  ["cisco_ios", /^Cisco IOS(?:[ -]XE)? Software|^Cisco Internetwork Operating|^Current configuration ?: \d/m],
  ["huawei_vrp", /^ *Huawei (?:Versatile Routing Platform|YunShan OS)|^!Software Version V\d|^\[V\d00R\d+/m],
  ["hp_comware", /^ *(?:H3C|HPE?) Comware |^#\n version [579]\.\d\S*, /m],
];

/** Phrases that only one platform prints. */
const PHRASES: Signs = [
  [
    "juniper_junos",
    /^Physical interface: |^Local Interface +Parent Interface|^Groups: \d+ Peers: |^system \{|^set (?:system|interfaces|protocols|routing-options|snmp) |^Interface +Admin +Link +(?:Proto|Description)/m,
  ],
  [
    "cisco_nxos",
    /^admin state is |^BGP summary information for VRF \S+, address family|^IP Interface Status for VRF|^Port +Name +Status {4}Vlan|^Port +Type +Speed +Description|^Ethernet +VLAN +Type +Mode/m,
  ],
  [
    "arista_eos",
    /^Router identifier |^Interface \S+ detected \d+ LLDP|^Last table change time|^Interface +IP Address +Status +Protocol +MTU|^Port +Name +Status .* Flags/m,
  ],
  [
    "cisco_ios",
    /^BGP table version is \d+, main routing|, reliability \d+\/255, txload|^Local Intf: |^Interface +IP-Address +OK\?|^Port +Name +Status {7}Vlan {7}Duplex {2}Speed Type|^Interface {22}Status {9}Protocol Description/m,
  ],
  [
    "huawei_vrp",
    /^Line protocol current state : |^PHY: Physical|^\S+ has \d+ neighbor|^Local Int\w+ .*\bExptime|^ *Peer +V +AS +MsgRcvd +MsgSent +OutQ|^Interface +IP Address\/Mask +Physical/m,
  ],
  [
    "hp_comware",
    /^ ?(?:\S+ c|C)urrent state: |rief information o[nf] interface|^LLDP neighbor-information of port \d|\bLocal Interface +Chassis ID|^ *Peer +AS +MsgRcvd +MsgSent +OutQ|^Interface +Physical +Protocol +IP/m,
  ],
];

const BANNER_CHARS = 600;

const platformBy = (signs: Signs, texts: string[]): string | undefined =>
  signs.find(([, sign]) => texts.some((text) => sign.test(text)))?.[0];

type CommandText = Pick<Output, "command" | "text">;

export const platformByBanner = (outputs: CommandText[]): string | undefined =>
  platformBy(
    BANNERS,
    outputs
      .filter(({ command }) => !/[ -](?:cd|ll)/.test(command))
      .map(({ text }) => text.slice(0, BANNER_CHARS)),
  );

export const platformByPhrase = (outputs: CommandText[]): string | undefined =>
  platformBy(
    PHRASES,
    outputs.map(({ text }) => text),
  );

const NOT_RUNNING =
  /^(?:% ?|Note: +|ERROR: |warning: |Info: )?(?:The )?(?:global )?[\w-]+ (?:is |process |subsystem |instance is )?(?:currently )?(?:not (?:active|enabled|running|configured)|inactive|disabled)\b/i;

const ERROR =
  /^(?:% ?(?:Invalid|Incomplete|Ambiguous|Unknown|Unrecognized|Unavailable|Authorization|Permission|Bad|Error|Wrong|Too many|This is an unconverted)|syntax error|unknown command|error: |command authorization failed|permission denied|Line has invalid autocommand)/i;

/** A refusal is short: an echo, a caret and a line or two. */
const REFUSAL_LINES = 5;

export function refusalIn(text: string): Output["refusal"] {
  const lines = text.split(/\n+/, REFUSAL_LINES + 1).map((line) => clip(line.trim(), 200));
  if (lines.length > REFUSAL_LINES) return undefined;
  const idle = lines.find((line) => NOT_RUNNING.test(line));
  if (idle) return { status: "not_running", reason: idle };
  const error = lines.find((line) => ERROR.test(line));
  return error ? { status: "device_error", reason: error } : undefined;
}
