import templates from "virtual:templates";
import { type Parser, parserName, type StandardKind, type StandardPlatform } from "../../api/parsers.ts";

type Entry = [kind: StandardKind, template: string, ...commands: string[]];

const CDP: Entry[] = [
  ["neighbors", "cisco-cdp", "show cdp neighbors"],
  ["neighbors", "cisco-cdp-detail", "show cdp neighbors detail"],
];

/** In a command, `*` is any one word. */
const ENTRIES: Record<StandardPlatform, Entry[]> = {
  cisco_ios: [
    ["version", "ios-version", "show version"],
    ["interfaces", "ios-eos-interfaces", "show interfaces"],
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
    ["interfaces", "nxos-interfaces", "show interface"],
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
    ["interfaces", "ios-eos-interfaces", "show interfaces"],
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
    ],
    ["neighbors", "junos-lldp", "show lldp neighbors"],
    ["neighbors", "junos-lldp-detail", "show lldp neighbors detail", "show lldp neighbors interface *"],
    ["bgp", "junos-bgp", "show bgp summary"],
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
