// The commands that people paste in an outage change what they show, and nothing else.
import { expect, test } from "vitest";
import { newTenant } from "../support/tenant.ts";
import { importOutput, interfaces, lldp, rowsOf } from "./support.ts";

const STATUS = "Port      Name               Status       Vlan       Duplex  Speed Type";
const TERSE = "Interface               Admin Link Proto    Local                 Remote";

/** For each platform: how a port is printed in full, and a listing with a neighbour on port 1. */
const PLATFORMS = {
  cisco_ios: {
    all: "show interfaces",
    port: (n, state) => interfaces(state).replace("0/1", `0/${n}`),
    neighbors: `show lldp neighbors\n${lldp("far", "Gi0/1", "Gi0/9")}`,
    ofPort: ["show interfaces Gi0/1", "sh int gig 0/1"],
    brief: [
      `sh int status\n${STATUS}\nGi0/1                        notconnect   1            auto   auto RJ45`,
      `sh int g0/1 status\n${STATUS}\nGi0/1                        err-disabled 1            auto   auto RJ45`,
      "sh int desc\nInterface  Status  Protocol Description\nGi0/1      down    down",
    ],
  },
  cisco_nxos: {
    all: "show interface",
    port: (n, state) =>
      `Ethernet1/${n} is ${state}\nadmin state is up,\n  MTU 1500 bytes, BW 10000000 Kbit\n`,
    neighbors: `show lldp neighbors\n${lldp("far", "Eth1/1", "Gi0/9")}`,
    ofPort: ["show interface Ethernet1/1", "sh int e1/1-1"],
    brief: [
      `show interface status\n${STATUS}\nEth1/1        --                 notconnec trunk     auto    auto    10g`,
      "sh int br\nEth1/1        1       eth  access down    Link not connected         auto(D) --",
    ],
  },
  arista_eos: {
    all: "show interfaces",
    port: (n, state) => interfaces(state).replace("GigabitEthernet0/1", `Ethernet${n}`),
    neighbors:
      "show lldp neighbors\nEt1        far                            Ethernet9                  120",
    ofPort: ["show interfaces ethernet 1"],
    brief: [`show int status\n${STATUS}\nEt1               notconnect   in Po1   full   10G    10GBASE-SR`],
  },
  juniper_junos: {
    all: "show interfaces extensive",
    port: (n, state) =>
      `Physical interface: ge-0/0/${n}, Enabled, Physical link is ${state}\n  Link-level type: Ethernet, MTU: 1500\n`,
    neighbors:
      "show lldp neighbors\nLocal Interface    Chassis Id          Port info          System Name\nge-0/0/1           02:00:00:00:00:01   ge-0/0/9           far",
    ofPort: ["show interfaces ge-0/0/1", "show interfaces ge-0/0/1 extensive"],
    brief: [
      `show interfaces terse\n${TERSE}\nge-0/0/1                up    down`,
      `show interfaces terse ge-0/0/1\n${TERSE}\nge-0/0/1                up    down`,
    ],
  },
  huawei_vrp: {
    all: "display interface",
    port: (n, state) =>
      `GigabitEthernet0/0/${n} current state : ${state}\nRoute Port,The Maximum Transmit Unit is 1500\n`,
    neighbors:
      "display lldp neighbor brief\nLocal Intf   Neighbor Dev   Neighbor Intf   Exptime\nGE0/0/1      far            GE0/0/9         100",
    ofPort: ["display interface GE0/0/1", "dis int GigabitEthernet 0/0/1"],
    brief: ["dis int desc\nInterface  PHY     Protocol Description\nGE0/0/1    down    down"],
  },
  hp_comware: {
    all: "display interface",
    port: (n, state) => `GigabitEthernet1/0/${n}\nCurrent state: ${state}\nMaximum transmission unit: 1500\n`,
    neighbors:
      "display lldp neighbor-information list\nSystem Name          Local Interface Chassis ID      Port ID\nfar                  GE1/0/1         0200-0000-0001  GigabitEthernet1/0/9",
    ofPort: ["display interface GE1/0/1"],
    brief: ["dis int g1/0/1 brief\nGE1/0/1              DOWN auto    A      T    1"],
  },
};

const hoursAgo = (hours) => ({ collected_at: new Date(Date.now() - hours * 3_600_000).toISOString() });

const logOf = (device, ...outputs) =>
  `${outputs.map((output) => `${device}#${output}\n`).join("")}${device}#\n`;

test.each(Object.entries(PLATFORMS))(
  "%s: a port that is shown down takes its link down, and no other port changes",
  async (platform, { all, port, neighbors, ofPort, brief }) => {
    const tenant = await newTenant({ sample_data: false });
    const pastes = [...ofPort.map((command) => `${command}\n${port(1, "down")}`), ...brief];
    const before = pastes.map((_, at) =>
      logOf(
        `d${at}`,
        `${all}\n${port(1, "up")}${port(2, "up")}`,
        neighbors.replace("far ", `far${at}`).replace(/far$/, `far${at}`),
      ),
    );
    await importOutput(tenant, before.join(""), { platform, ...hoursAgo(3) });
    expect(await rowsOf(tenant, "SELECT state FROM netops.topology_links")).toEqual(pastes.map(() => ["up"]));

    const { unparsed, tables } = await importOutput(
      tenant,
      pastes.map((paste, at) => logOf(`d${at}`, paste)).join(""),
    );
    expect(unparsed).toEqual([]);
    expect(tables.filter((name) => /\d/.test(name))).toEqual([]);
    expect(await rowsOf(tenant, "SELECT state, reason FROM netops.topology_links")).toEqual(
      pastes.map(() => ["down", "port_down"]),
    );
    expect(
      await rowsOf(tenant, "SELECT link_status, mtu FROM netops.interfaces ORDER BY device, interface"),
    ).toEqual(
      pastes.flatMap(() => [
        ["down", 1500],
        ["up", 1500],
      ]),
    );
    const { changes } = await tenant.ok("GET", "/network/changes");
    expect(
      changes.map(({ device, details }) => [
        device,
        details.filter((line) => !line.includes("protocol_status")),
      ]),
    ).toEqual(
      ofPort.map((_, at) => [`d${at}`, [expect.stringMatching(/^Interface \S+1: link_status up → down$/)]]),
    );
  },
);

test("looks at several ports share a table, and are no evidence that the device is healthy", async () => {
  const tenant = await newTenant({ sample_data: false });
  const { port } = PLATFORMS.cisco_ios;
  await importOutput(tenant, logOf("a", `sh int gi0/1\n${port(1, "down")}`), {
    platform: "cisco_ios",
    ...hoursAgo(1),
  });
  await importOutput(tenant, {
    "a/show_interfaces_GigabitEthernet0.1.txt": logOf(
      "a",
      `show interfaces GigabitEthernet0/1\n${port(1, "up")}`,
    ),
    "a/show_interfaces_Gi0_2.txt": port(2, "up"),
  });
  expect(
    await rowsOf(tenant, "SELECT interface, link_status FROM netops.show_interfaces_port ORDER BY 1"),
  ).toEqual([
    ["GigabitEthernet0/1", "up"],
    ["GigabitEthernet0/2", "up"],
  ]);
  expect(await rowsOf(tenant, "SELECT DISTINCT kind FROM netops.collections")).toEqual([["other"]]);
});

test("brief listings of one device name its ports alike, and each gives what it knows", async () => {
  const tenant = await newTenant({ sample_data: false });
  const ports = () =>
    rowsOf(
      tenant,
      "SELECT interface, link_status, protocol_status, description FROM netops.interfaces ORDER BY device, 1",
    );
  const described = (text) =>
    `show interfaces description\nGi0/1  down  down  ${text}\nDi1  admin down  down`;
  const dialer = "show interfaces\nDialer1 is up, line protocol is up\n  Description: gone since\n";
  await importOutput(tenant, logOf("a", dialer), { platform: "cisco_ios", ...hoursAgo(2) });
  await importOutput(tenant, logOf("a", described("uplink to the core switch")), hoursAgo(1));
  await importOutput(
    tenant,
    logOf(
      "a",
      `show interfaces status\n${STATUS}\nGi0/1     uplink to the core connected    1          a-full a-1000 RJ45`,
    ) +
      logOf(
        "j",
        `show interfaces terse\n${TERSE}\nge-0/0/1                down  down\nge-0/0/1.0              up    down inet`,
      ),
  );
  expect(await ports()).toEqual([
    ["Dialer1", "admin_down", "down", null],
    ["GigabitEthernet0/1", "up", "up", "uplink to the core switch"],
    ["ge-0/0/1", "admin_down", null, null],
    ["ge-0/0/1.0", "admin_down", "down", null],
  ]);
});

test("NX-OS's listing of states does not make a shut port with no optic a faulty one", async () => {
  const tenant = await newTenant({ sample_data: false });
  const shut = (n) => `Ethernet1/${n} is down (XCVR not inserted)\nadmin state is down,\n`;
  await importOutput(tenant, logOf("n", `show interface\n${shut(1)}${shut(2)}`), hoursAgo(1));
  const states = "Eth1/1  --  xcvrAbsen 1  auto  auto  --\nEth1/2  --  notconnec 1  auto  auto  10g";
  await importOutput(tenant, logOf("n", `show interface status\n${states}`));
  expect(await rowsOf(tenant, "SELECT link_status FROM netops.interfaces")).toEqual([
    ["admin_down"],
    ["down"],
  ]);
});

test("a look at one port does not say that the device lacks the port that a cut name's cable leads to", async () => {
  const tenant = await newTenant({ sample_data: false });
  const name = "amsterdam-dc1-distribution-01";
  await importOutput(
    tenant,
    logOf("a", `show lldp neighbors\n${lldp(name.slice(0, 20), "Gi0/1", "Gi0/9")}`) +
      logOf(name, `sh int gi0/1\n${interfaces()}`),
    { platform: "cisco_ios" },
  );
  expect(await rowsOf(tenant, "SELECT remote_device FROM netops.topology_links")).toEqual([[name]]);
});
