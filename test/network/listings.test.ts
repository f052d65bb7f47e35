// Whole, healthy output is read whole and right, whatever the terminal adds and however odd its names.
import { expect, test } from "vitest";
import { newTenant } from "../support/tenant.ts";
import { OUTPUTS } from "./parsers/outputs.ts";
import { importOutput, rowsOf } from "./support.ts";

const tenant = await newTenant({ sample_data: false });

const NOISE = [
  "Jan 05 10:11:12",
  "2026-01-05 10:11:12.123 +08:00",
  "2026-01-05 10:11:12+08:00 DST",
  "Mon Jan  5 10:11:12.123 UTC",
  "Mon Jan  5 10:11:12 CET 2026",
  "*10:11:12.123 UTC Mon Jan 5 2026",
  "Load for five secs: 1%/0%; one minute: 1%; five minutes: 1%",
  "{master:0}",
  "{master:0}[edit interfaces]",
  "2026 Jan  5 10:11:12 n1 %$ VDC-1 %$ %ETHPORT-5-IF_UP: Interface Ethernet1/9 is up",
  "%Jan  5 10:11:12:123 2026 c1 SHELL/5/SHELL_LOGIN: admin logged in from 192.0.2.9.",
  "Message from syslogd@j1 at Jan  5 10:11:12  ...",
  "Jan  5 10:11:12  j1 rpd[1234]: BGP peer 192.0.2.9 changed state from Established to Idle",
];

const COLUMNS = {
  interfaces: "device, interface, link_status, protocol_status, description, ip_address, mtu, input_errors",
  bgp_sessions: "device, vrf, neighbor, state, prefixes_received",
  topology_links: "local_device, local_interface, remote_device, remote_interface",
};

test("time stamps and log messages, above or among any output's lines, change nothing", async () => {
  const noisy = (text) => {
    const lines = text.split("\n");
    return [NOISE, lines.map((line, at) => `${line}\n${NOISE[at % NOISE.length]}`)].flat().join("\n");
  };
  const tablesAfter = async (change) => {
    const own = await newTenant({ sample_data: false });
    const files = OUTPUTS.flatMap(({ platform, command, text }, at) => [
      [`devices/d${at}/platform.txt`, platform],
      [`devices/d${at}/${command}.txt`, change(text)],
    ]);
    const { unparsed } = await importOutput(own, Object.fromEntries(files), { collected_at: "2026-01-05" });
    expect(unparsed).toEqual([]);
    const tables = ["interfaces", "bgp_sessions", "topology_links"];
    return Promise.all(
      tables.map((name) =>
        rowsOf(own, `SELECT json_group_array(json_array(${COLUMNS[name]})) FROM netops.${name}`),
      ),
    );
  };
  expect(await tablesAfter(noisy)).toEqual(await tablesAfter((text) => text));
});

test("a time stamp alone is a device's way to say that it has no peers", async () => {
  const log =
    "idle#show ip bgp summary\nLoad for five secs: 1%/0%\nTime source is NTP, 10:11:12.123 UTC Mon Jan 5 2026\n\nidle#";
  expect((await importOutput(tenant, log, { platform: "cisco_ios" })).unparsed).toEqual([]);
});

const NEIGHBOR = "neighbor, neighbor_interface";

const CASES = [
  {
    platform: "cisco_ios",
    command: "show cdp neighbors",
    columns: `local_interface, ${NEIGHBOR}, neighbor_platform`,
    text: `Device ID        Local Intrfce     Holdtme    Capability  Platform  Port ID
MikroTik RB4011  Gig 1/0/1         100               R    MikroTik  ether1
Room SW 2 10     Gig 1/0/2         100               S    SG300-10  gi1
Lobby printer (floor 2)
                 Gig 1/0/3         150               H              LAN PORT
phone1           Gig 1/0/4         150              H P   T46S      WAN PORT
phone2           Gig 1/0/5         150              H P   SIP-T46S1 WAN PORT
phone3           Gig 1/0/6         150             H P M  IP Phone  Port 1
wan1             Gig 1/0/7         140               H    OE-VWAAS  Virtual 2/0
r1.example.com
Gig 1/0/8 134 R B S CISCO2911 Gig 0/0`,
    rows: [
      "Gig 1/0/1|MikroTik RB4011|ether1|MikroTik",
      "Gig 1/0/2|Room SW 2 10|gi1|SG300-10",
      "Gig 1/0/3|Lobby printer (floor 2)|LAN PORT|",
      "Gig 1/0/4|phone1|WAN PORT|T46S",
      "Gig 1/0/5|phone2|WAN PORT|SIP-T46S1",
      "Gig 1/0/6|phone3|Port 1|IP Phone",
      "Gig 1/0/7|wan1|Virtual 2/0|OE-VWAAS",
      "Gig 1/0/8|r1.example.com|Gig 0/0|CISCO2911",
    ],
  },
  {
    platform: "juniper_junos",
    command: "show lldp neighbors",
    columns: NEIGHBOR,
    text: `Local Interface    Parent Interface    Chassis Id          Port info          System Name
ge-0/0/1           -                   02:00:00:00:00:01   Port 1
ge-0/0/2           -                   02:00:00:00:00:02   WAN PORT
ge-0/0/3           -                   02:00:00:00:00:03   Intel(R) Ethernet X710
ge-0/0/4           -                   02:00:00:00:00:04   Intel(R) Ethernet Controller X710
ge-0/0/5           -                   02:00:00:00:00:05   Embedded ALOM, Port 1
ge-0/0/6           -                   02:00:00:00:00:06   WAN PORT           Yealink T46S
ge-0/0/7           ae0                 02:00:00:00:00:07   TenGigabitEthernet1/1/2 core1
ge-0/0/8           -                   02:00:00:00:00:08   GigabitEthernet1/0/1 Interface h3c1
ge-0/0/9 - 02:00:00:00:00:09 ge-0/0/1 mx2`,
    rows: [
      "02:00:00:00:00:01|Port 1",
      "02:00:00:00:00:02|WAN PORT",
      "02:00:00:00:00:03|Intel(R) Ethernet X710",
      "02:00:00:00:00:04|Intel(R) Ethernet Controller X710",
      "02:00:00:00:00:05|Embedded ALOM, Port 1",
      "Yealink T46S|WAN PORT",
      "core1|TenGigabitEthernet1/1/2",
      "h3c1|GigabitEthernet1/0/1 Interface",
      "mx2|ge-0/0/1",
    ],
  },
  {
    platform: "arista_eos",
    command: "show lldp neighbors",
    columns: NEIGHBOR,
    text: `Port       Neighbor Device ID             Neighbor Port ID           TTL
Et1                                       Port 1                     120`,
    rows: ["-|Port 1"],
  },
  {
    platform: "huawei_vrp",
    command: "display lldp neighbor brief",
    columns: NEIGHBOR,
    text: `Local Interface         Exptime(s) Neighbor Interface      Neighbor Device
10GE1/0/1                     100  Port 1
10GE1/0/2                     100  Ten-GigabitEthernet1/0/49 c1`,
    rows: ["-|Port 1", "c1|Ten-GigabitEthernet1/0/49"],
  },
  {
    platform: "hp_comware",
    command: "display lldp neighbor-information list",
    columns: NEIGHBOR,
    text: `System Name          Local Interface Chassis ID      Port ID
beijing-dc1-distribu XGE1/0/49       0200-0000-0001  Ten-GigabitEthernet1/0/1
tion-01.campus.examp
le.com
a-name-of-20-letters GE1/0/1         0200-0000-0002  GigabitEthernet1/0/1
-                    GE1/0/2         SEP020000000003 Port 1`,
    rows: [
      "beijing-dc1-distribution-01.campus.example.com|Ten-GigabitEthernet1/0/1",
      "a-name-of-20-letters|GigabitEthernet1/0/1",
      "SEP020000000003|Port 1",
    ],
  },
  {
    platform: "hp_comware",
    command: "display lldp neighbor-information list",
    columns: NEIGHBOR,
    text: `Local Interface Chassis ID      Port ID                    System Name
XGE1/0/49       0200-0000-0001  Ten-GigabitEthernet1/0/1   beijing-dc1-distribut
                                                           ion-01
GE1/0/2         0200-0000-0002  Port 1`,
    rows: ["beijing-dc1-distribution-01|Ten-GigabitEthernet1/0/1", "0200-0000-0002|Port 1"],
  },
  {
    platform: "hp_comware",
    command: "display interface brief",
    columns: "interface, link_status, protocol_status, description",
    text: `Interface            Link Protocol Primary IP      Description
REG0                 UP   --       --
Interface            Link Speed   Duplex Type PVID Description
XGE1/0/51            DOWN --      --     --   --`,
    rows: ["REG0|UP||", "XGE1/0/51|DOWN||"],
  },
  {
    platform: "cisco_nxos",
    command: "show interface",
    columns: "interface, mtu",
    text: `port-channel2 is up
vPC Status: Up, vPC number: 2
  Hardware: Port-Channel, address: 0200.0000.0001 (bia 0200.0000.0001)
  MTU 9216 bytes, BW 10000000 Kbit , DLY 10 usec`,
    rows: ["port-channel2|9216"],
  },
  {
    platform: "arista_eos",
    command: "show interfaces",
    columns: "ip_address",
    text: "Vlan20 is up, line protocol is up (connected)\n  Internet address is virtual 192.0.2.1/24",
    rows: ["192.0.2.1"],
  },
  {
    platform: "juniper_junos",
    command: "show bgp summary",
    columns: "neighbor, uptime, prefixes_received",
    text: `192.0.2.1   2   9   9   0   0   1w2d 3:04:05 Establ
  bgp.rtarget.0: 0/0/0/0
  inet.0: 4/5/5/0
  inet6.0: 0/2/2/0
192.0.2.2   2   9   9   0   0   10 Establ
  red.inet.0: 3/3/3/0
  bgp.l3vpn.0: 8/8/8/0
192.0.2.3   2   9   9   0   0   10 Establ
  red.inet.0: 3/3/3/0
  red.inet6.0: 1/1/1/0
  blue.inet.0: 3/3/3/0
192.0.2.4   3   0   0   0   1   45 Active
2001:db8:0:1::2
           4   9   9   0   0   5:00 1/2/2/0   0/0/0/0`,
    rows: [
      "192.0.2.1|1w2d 3:04:05|7",
      "192.0.2.2|10|8",
      "192.0.2.3|10|4",
      "192.0.2.4|45|",
      "2001:db8:0:1::2|5:00|2",
    ],
  },
].map((each, at) => ({ ...each, device: `d${at}` }));

test.each(CASES)(
  "$platform, $command: unusual rows",
  async ({ device, platform, command, columns, text, rows }) => {
    expect((await importOutput(tenant, text, { device, platform, command })).unparsed).toEqual([]);
    const table = command.replace(/\W/g, "_");
    const found = await rowsOf(tenant, `SELECT ${columns} FROM netops.${table} WHERE device = '${device}'`);
    expect(found.map((row) => row.join("|"))).toEqual(rows);
  },
);

test("a time stamp above a configuration is no change", async () => {
  const own = await newTenant({ sample_data: false });
  for (const stamp of ["Jan 05 10:11:12", "Jan 06 09:00:00"])
    await importOutput(
      own,
      `admin@j1> show configuration\n${stamp}\nsystem {\n    host-name j1;\n}\nadmin@j1>`,
    );
  expect(await own.ok("GET", "/network/changes")).toMatchObject({ compared: 1, changes: [] });
});
