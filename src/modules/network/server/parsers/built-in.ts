import templates from "virtual:templates";
import type { BuiltInPlatform } from "../../contract/network-names.ts";
import { type Parser, parserName, type StandardKind } from "../../contract/parsers.ts";

type Entry = [kind: StandardKind, template: string, ...commands: string[]];

const CDP: Entry[] = [
  ["neighbors", "cisco-cdp", "show cdp neighbors"],
  ["neighbors", "cisco-cdp-detail", "show cdp neighbors detail"],
];

const IOS_AND_EOS_PORTS: Entry[] = [
  ["interfaces", "ios-eos-interfaces", "show interfaces", "show interfaces PORT"],
  ["interfaces", "cisco-status", "show interfaces status", "show interfaces PORT status"],
  ["interfaces", "ios-eos-description", "show interfaces description", "show interfaces PORT description"],
];

/** In a command, `*` is any one word, and `PORT` a port or a range of them. */
const ENTRIES: Record<BuiltInPlatform, Entry[]> = {
  cisco_ios: [
    ["version", "ios-version", "show version"],
    ...IOS_AND_EOS_PORTS,
    ["interfaces", "ios-ip-brief", "show ip interface brief"],
    ...CDP,
    ["neighbors", "cisco-lldp", "show lldp neighbors"],
    ["neighbors", "ios-lldp-detail", "show lldp neighbors detail"],
    [
      "bgp",
      "cisco-bgp",
      "show ip bgp summary",
      "show ip bgp all summary",
      "show bgp summary",
      "show bgp all summary",
      "show bgp * unicast summary",
    ],
  ],
  cisco_nxos: [
    ["version", "nxos-version", "show version"],
    ["interfaces", "nxos-interfaces", "show interface", "show interface PORT"],
    ["interfaces", "cisco-status", "show interface status", "show interface PORT status"],
    ["interfaces", "nxos-brief", "show interface brief", "show interface PORT brief"],
    ["interfaces", "nxos-description", "show interface description", "show interface PORT description"],
    ["interfaces", "nxos-ip-brief", "show ip interface brief", "show ip interface brief vrf *"],
    ...CDP,
    ["neighbors", "cisco-lldp", "show lldp neighbors"],
    ["neighbors", "nxos-lldp-detail", "show lldp neighbors detail"],
    [
      "bgp",
      "cisco-bgp",
      "show ip bgp summary",
      "show ip bgp summary vrf *",
      "show bgp all summary",
      "show bgp * unicast summary",
    ],
  ],
  arista_eos: [
    ["version", "eos-version", "show version"],
    ...IOS_AND_EOS_PORTS,
    ["interfaces", "eos-ip-brief", "show ip interface brief"],
    ["neighbors", "eos-lldp", "show lldp neighbors"],
    ["neighbors", "eos-lldp-detail", "show lldp neighbors detail"],
    [
      "bgp",
      "eos-bgp",
      "show ip bgp summary",
      "show ip bgp summary vrf *",
      "show ipv6 bgp summary",
      "show bgp evpn summary",
    ],
  ],
  juniper_junos: [
    ["version", "junos-version", "show version"],
    [
      "interfaces",
      "junos-interfaces",
      "show interfaces",
      "show interfaces detail",
      "show interfaces extensive",
      "show interfaces PORT",
      "show interfaces PORT detail",
      "show interfaces PORT extensive",
      "show interfaces detail PORT",
      "show interfaces extensive PORT",
    ],
    [
      "interfaces",
      "junos-terse",
      "show interfaces terse",
      "show interfaces PORT terse",
      "show interfaces terse PORT",
    ],
    ["interfaces", "junos-descriptions", "show interfaces descriptions"],
    ["neighbors", "junos-lldp", "show lldp neighbors"],
    ["neighbors", "junos-lldp-detail", "show lldp neighbors detail", "show lldp neighbors interface *"],
    ["bgp", "junos-bgp", "show bgp summary"],
  ],
  huawei_vrp: [
    ["version", "vrp-version", "display version"],
    ["interfaces", "vrp-interfaces", "display interface", "display interface PORT"],
    ["interfaces", "vrp-description", "display interface description"],
    ["interfaces", "vrp-brief", "display interface brief"],
    ["interfaces", "vrp-ip-brief", "display ip interface brief"],
    ["neighbors", "vrp-lldp-detail", "display lldp neighbor"],
    ["neighbors", "vrp-lldp", "display lldp neighbor brief"],
    [
      "bgp",
      "vrp-bgp",
      "display bgp peer",
      "display bgp ipv6 peer",
      "display bgp evpn peer",
      "display bgp vpnv4 all peer",
    ],
  ],
  hp_comware: [
    ["version", "comware-version", "display version"],
    ["interfaces", "comware-interfaces", "display interface", "display interface PORT"],
    ["interfaces", "comware-brief", "display interface brief", "display interface PORT brief"],
    ["interfaces", "comware-ip-brief", "display ip interface brief"],
    [
      "neighbors",
      "comware-lldp-detail",
      "display lldp neighbor-information verbose",
      "display lldp neighbor-information",
    ],
    ["neighbors", "comware-lldp", "display lldp neighbor-information list"],
    [
      "bgp",
      "comware-bgp",
      "display bgp peer",
      "display bgp peer ipv4",
      "display bgp peer ipv4 unicast",
      "display bgp peer ipv6",
      "display bgp peer ipv6 unicast",
      "display bgp peer vpnv4",
      "display bgp peer l2vpn evpn",
    ],
  ],
};

export const BUILT_IN: Parser[] = Object.entries(ENTRIES).flatMap(([platform, entries]) =>
  entries.flatMap(([kind, file, ...commands]) =>
    commands.map((command): Parser => {
      const text = templates[file];
      if (!text) throw new Error(`There is no template named ${file}`);
      const name = parserName(`${platform} ${command.replace("*", "any")}`);
      return {
        id: `builtin:${name}`,
        origin: "builtin",
        name,
        platform,
        command,
        hostname: "",
        kind,
        updated_at: null,
        templates: [{ name: `${file}.textfsm`, text }],
      };
    }),
  ),
);
