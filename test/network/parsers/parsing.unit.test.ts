import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readFolder } from "../../../src/modules/network/sandbox/textfsm/folder.ts";
import { parseOutputs } from "../../../src/modules/network/sandbox/textfsm/parse-outputs.ts";
import { tryTemplate } from "../../../src/modules/network/sandbox/textfsm/try.ts";
import { BUILT_IN } from "./built-in.ts";
import { FOLDER, NTP_OUTPUT, NTP_ROWS } from "./support.ts";

const builtIn = (file) =>
  BUILT_IN.flatMap(({ templates }) => templates).find(({ name }) => name === `${file}.textfsm`).text;

test("an index picks by order, host and abbreviation, joins on keys, and falls back on the built-in", () => {
  const zip = zipSync(
    Object.fromEntries(
      Object.entries(FOLDER).map(([name, text]) => [`repo/templates/${name}`, Buffer.from(text)]),
    ),
  );
  const { parsers, refused } = readFolder(zip);
  expect(refused.map(({ line }) => line)).toEqual([7, 8]);
  const version = {
    origin: "builtin",
    name: "v",
    kind: "version",
    platform: "cisco_ios",
    command: "show version",
    templates: [{ name: "v", text: builtIn("ios-version") }],
  };
  const output = (command, text, hostname) => ({ platform: "cisco_ios", command, text, hostname });
  expect(
    parseOutputs(
      [...parsers.map((parser) => ({ ...parser, origin: "imported" })), version],
      [
        output("SH_NTP_ASS", NTP_OUTPUT, "core1"),
        output("sh ntp status", "x", "core1"),
        output("sh ntp status", "x", "edge1"),
        output("sh ver | no-more", "R1 uptime is 1 day"),
        output("show ntp associations", "% Invalid input"),
      ],
    ),
  ).toMatchObject([
    {
      command: "show ntp associations",
      rows: [
        { ...NTP_ROWS[0], reach: "377" },
        { ...NTP_ROWS[1], reach: "" },
      ],
    },
    {
      status: "failed",
      command: "show ntp status",
      reason: expect.stringContaining("strict.textfsm: Line 4"),
    },
    { status: "no_parser" },
    {
      command: "show version",
      parser: "v",
      standard: { rows: [{ hostname: "R1" }] },
      warning: expect.stringContaining("strict"),
    },
    { status: "failed", reason: expect.stringContaining("matched no line") },
  ]);
});

test.each([
  [
    "cisco-cdp",
    `Device ID        Local Intrfce     Holdtme    Capability  Platform  Port ID
R2               Gig 0/1           152              R B             Gig 0/0
a-long-name.example.com
                 Ten 1/0/2         140             R S I  WS-C3750- Gig 1/0/1
SEP01            Gig 1/0/3         130              H P M  IP Phone  Port 1
leaf(FOX1)       Eth1/1            170    R S I s   N9K-C9372TX   Eth1/2`,
    [
      "Gig 0/1|R2|Gig 0/0||",
      "Ten 1/0/2|a-long-name.example.com|Gig 1/0/1||WS-C3750-",
      "Gig 1/0/3|SEP01|Port 1||IP Phone",
      "Eth1/1|leaf|Eth1/2||N9K-C9372TX",
    ],
  ],
  [
    "cisco-lldp",
    `Device ID           Local Intf     Hold-time  Capability      Port ID
a-long-name.example.Gi0/1          120        B,R             Gi0/0
host                Gi0/2          120                        0050.56ac.0001
another-long-name.example.com
                    Eth1/1         120        BR              Ethernet1/2`,
    [
      "Gi0/1|a-long-name.example.|Gi0/0||",
      "Gi0/2|host|0050.56ac.0001||",
      "Eth1/1|another-long-name.example.com|Ethernet1/2||",
    ],
  ],
  [
    "cisco-bgp",
    `BGP router identifier 10.0.0.1, local AS number 1.10
2001:DB8:0:1::2
                4        65001      10      10        5    0    0 00:05:00        3
*10.0.0.3       4        65002       0       0        1    0    0 never    Idle (Admin)`,
    ["10.0.0.1|1.10||2001:DB8:0:1::2|65001|00:05:00||3", "10.0.0.1|1.10||10.0.0.3|65002|never|Idle (Admin)|"],
  ],
  [
    "eos-bgp",
    `BGP summary information for VRF red
Router identifier 10.0.0.1, local AS number 1
  to spine 1   10.0.0.2  4 2    9   9  0  0 01:00:00 Estab   5      4
  fe80::1%Et1  4 3    0   0  0  0    2d03h Idle(Admin)`,
    ["10.0.0.1|1|red|10.0.0.2|2|01:00:00|Estab|5", "10.0.0.1|1|red|fe80::1%Et1|3|2d03h|Idle(Admin)|"],
  ],
  [
    "junos-interfaces",
    `Physical interface: ge-0/0/1, Administratively down, Physical link is Down
    Errors: 3, Drops: 0
    Carrier transitions: 1, Errors: 2, Drops: 0
  Logical interface ge-0/0/1.0 (Index 70)
    Flags: Device-Down SNMP-Traps
    Protocol inet, MTU: 1500
      Flags: Sendbcast-pkt-to-re
        Destination: 10.0.0/24, Local: 10.0.0.1, Broadcast: 10.0.0.255
        Destination: 10.0.1/24, Local: 10.0.1.1, Broadcast: 10.0.1.255`,
    ["ge-0/0/1|Administratively down||||||3||2", "ge-0/0/1.0|Administratively down|Down||10.0.0.1||1500|||"],
  ],
])("%s reads wrapped, cut and unusual rows", (file, text, rows) => {
  expect(tryTemplate(builtIn(file), [text])[0].rows.map((row) => Object.values(row).join("|"))).toEqual(rows);
});
