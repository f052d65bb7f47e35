// What each platform prints, all the way into the tables and the health profiles.
import { expect, test } from "vitest";
import { newTenant } from "../support/tenant.ts";
import { comwareVersion, OUTPUTS, outputOf, VRP_VERSION } from "./parsers/outputs.ts";
import { bgp, importOutput, rowsOf } from "./support.ts";

const empty = () => newTenant({ sample_data: false });
const ago = (hours) => ({ collected_at: new Date(Date.now() - hours * 3600_000).toISOString() });
const linesOf = async (tenant, sql) => (await rowsOf(tenant, sql)).map((row) => row.join("|"));
const report = (tenant, name) => tenant.ok("GET", `/health-profiles/${name}/report`);

const INTERFACES =
  "SELECT interface, link_status, description, ip_address, mtu, crc_errors FROM netops.interfaces";

test("a port that was shut is admin_down whatever else is wrong with it, and one that failed is down", async () => {
  const tenant = await empty();
  await importOutput(
    tenant,
    `show interface\n${outputOf("cisco_nxos", "show interface")}\nnx1# show clock\n10:00`,
  );
  expect(await linesOf(tenant, INTERFACES)).toEqual([
    "Ethernet1/1|up|||9216|4",
    "Ethernet1/2|admin_down|spare|||",
    "Vlan1|admin_down||192.0.2.1|1500|",
    "fc2/1|up|to the array|||",
    "Port-channel9|admin_down||||",
    "Ethernet1/3|down||||",
    "Ethernet1/1.7|down||||",
    "Tunnel1|admin_down|||1476|",
  ]);
});

test("every sample shows its platform, and a peer that was shut is no fault in any spelling", async () => {
  const tenant = await empty();
  const log = (outputs) =>
    outputs.map(({ command, text }, at) => `d${at}#${command}\n${text}\nd${at}#`).join("\n");
  const displayed = OUTPUTS.filter(({ command }) => command.startsWith("display") || / brief$/.test(command));
  expect(await importOutput(tenant, log(displayed))).toMatchObject({ unparsed: [], skipped: [] });
  expect(
    await linesOf(tenant, "SELECT platform FROM netops.devices ORDER BY 0 + substr(hostname, 2)"),
  ).toEqual(displayed.map(({ platform }) => platform));

  const routers = await empty();
  const shut = OUTPUTS.filter(({ text }) => text.includes("(Admin)"));
  for (const { platform, command, text } of shut)
    await importOutput(routers, `${platform}#${command}\n${text}`, { platform });
  expect(await linesOf(routers, "SELECT state, count(*) FROM netops.bgp_sessions GROUP BY 1")).toEqual([
    "Established|7",
    "Idle (Admin)|5",
  ]);
  expect((await report(routers, "bgp-down")).verdict).toBe("healthy");
  await importOutput(routers, `nx#sh ip bgp sum\n${bgp("Shut (PfxCt)")}`, { platform: "cisco_nxos" });
  expect((await report(routers, "bgp-down")).checks[0].rows.map((row) => row[4])).toEqual(["Shut (PfxCt)"]);
});

test("a row that is not understood is reported, and is neither healthy nor gone", async () => {
  const tenant = await empty();
  const summary = (row) => `r1#sh ip bgp sum\n${bgp(3)}10.0.0.3 4 65003 9 9 9 ${row}\nr1#`;
  await importOutput(tenant, summary("0 0 1d02h 5"), { platform: "cisco_ios", ...ago(1) });
  expect((await importOutput(tenant, summary("0 0 n/a ?? ??"))).unparsed).toMatchObject([
    { status: "partial", reason: expect.stringContaining('See "10.0.0.3 4 65003') },
  ]);
  expect(await linesOf(tenant, "SELECT neighbor FROM netops.bgp_sessions")).toEqual(["10.0.0.2"]);
  expect((await report(tenant, "bgp-down")).checks[0]).toMatchObject({
    verdict: "no_data",
    gaps: [{ message: expect.stringContaining("Part of the bgp output from r1") }],
  });
  expect(await tenant.ok("GET", "/network/changes")).toMatchObject({
    changes: [],
    not_compared: [{ device: "r1" }],
  });
});

/** How a paging mark and its wiping reach a log: whole, less the escapes, as spaces, and from Comware 7. */
const PAGERS = [
  `  ---- More ----\x1b[42D${" ".repeat(42)}\x1b[42D`,
  `  ---- More ----[16D${" ".repeat(16)}[16D`,
  `  ---- More ----${" ".repeat(42)}`,
  `---- More ----\r\r${" ".repeat(15)}\r`,
  "  ---- More ----\r\n",
];

const CONFIG = "#\nsysname hw1\n#\ninterface Vlanif10\n description users\n#\nreturn";

const SESSION = [
  ["<hw1>dis ver", VRP_VERSION],
  ["<hw1>disp int", outputOf("huawei_vrp", "display interface")],
  ["[~hw1]dis int b", outputOf("huawei_vrp", "display interface brief")],
  ["[*hw1-XGigabitEthernet0/0/1]dis ll n", outputOf("huawei_vrp", "display lldp neighbor")],
  ["[hw1-bgp]display bgp vpnv4 all peer", outputOf("huawei_vrp", "display bgp vpnv4 all peer")],
  ["HRP_M<hw1>dis cu", CONFIG],
  ["<hw1>"],
  ["<h3c1>display version", comwareVersion("HPE", "5130 48G 4SFP+ EI Switch")],
  ["<h3c1>dis interface", outputOf("hp_comware", "display interface")],
  ["[h3c1-Ten-GigabitEthernet1/0/49]dis int brief", outputOf("hp_comware", "display interface brief")],
  ["[h3c1]dis lldp n list", outputOf("hp_comware", "display lldp neighbor-information list")],
  ["[h3c1]dis bgp peer ipv4", "BGP is not configured."],
  ["[h3c1]"],
];

const session = (pager = "") =>
  SESSION.flatMap(([prompt, text]) => [
    prompt,
    ...(text?.split("\n").map((line, at) => (at % 4 === 0 && at > 0 && line ? pager + line : line)) ?? []),
  ]).join("\r\n");

test("a session on Huawei and H3C fills the tables, however it was paged", async () => {
  const tenant = await empty();
  expect(await importOutput(tenant, session(), ago(9))).toMatchObject({
    parsed: 10,
    unparsed: [{ status: "not_running" }],
  });
  const tables = async () => [
    ...(await linesOf(
      tenant,
      "SELECT hostname, platform, vendor, model, os_version FROM netops.devices ORDER BY 1",
    )),
    ...(await linesOf(tenant, `${INTERFACES} ORDER BY device, interface`)),
    ...(await linesOf(tenant, "SELECT vrf, neighbor, state FROM netops.bgp_sessions")),
    ...(await linesOf(
      tenant,
      "SELECT local_interface, remote_interface FROM netops.topology_links WHERE remote_device IN ('hw1', 'h3c1')",
    )),
  ];
  const expected = [
    "h3c1|hp_comware|HPE|5130 48G 4SFP+ EI|7.1.070, Release 3506P02",
    "hw1|huawei_vrp|Huawei|S5720-28X-SI-AC|5.170 (S5720 V200R019C10SPC500)",
    "Bridge-Aggregation1|admin_down||||",
    "Ten-GigabitEthernet1/0/49|up|to the core, by way of the third floor|||4",
    "Vlan-interface10|up||192.0.2.1|1500|",
    "Eth-Trunk1|down||||",
    "GigabitEthernet0/0/2|admin_down||||0",
    "Vlanif10|up|users|192.0.2.1|1500|",
    "XGigabitEthernet0/0/1|up|to the core|||4",
    "default|192.0.2.2|Idle (Admin)",
    "default|192.0.2.3|Established",
    "red|192.0.2.4|Established",
    "Ten-GigabitEthernet1/0/49|XGigabitEthernet0/0/1",
  ];
  expect(await tables()).toEqual(expected);
  for (const [at, pager] of PAGERS.entries()) {
    await importOutput(tenant, session(pager), ago(8 - at));
    expect(await tables()).toEqual(expected);
    expect(await tenant.ok("GET", "/network/changes")).toMatchObject({ changes: [], not_compared: [] });
  }

  const named = "<dc1-bgp-rr>sys\n[dc1-bgp-rr]dis clock\n1\n[dc1-bgp-rr-bgp]dis users\n1";
  expect(
    (await importOutput(tenant, named, { platform: "huawei" })).unparsed.flatMap(({ devices }) => devices),
  ).toEqual(["dc1-bgp-rr", "dc1-bgp-rr"]);

  const peers = outputOf("huawei_vrp", "display bgp vpnv4 all peer").split("\n").slice(0, 6).join("\n");
  for (const log of [
    `<hw1>dis bgp peer\n${peers}\n<hw1>`,
    "<hw1>dis cu\n#\nsysname hw1",
    `<hw1>dis ver\n${VRP_VERSION}\n  ---- More ----`,
  ])
    expect((await importOutput(tenant, log)).unparsed, log).toMatchObject([{ status: "cut_off" }]);
});

test("a later brief listing changes what it shows, and erases nothing else", async () => {
  const tenant = await empty();
  const add = (platform, command, hours, edit = (text) => text) =>
    importOutput(tenant, `${platform}#${command}\n${edit(outputOf(platform, command))}`, {
      platform,
      ...ago(hours),
    });
  const rows = (platform) => linesOf(tenant, `${INTERFACES} WHERE device = '${platform}' ORDER BY 1`);

  await add("cisco_ios", "show interfaces", 2);
  await add("cisco_ios", "show ip interface brief", 1, (text) =>
    text.replace("administratively down down", "up up").replace("192.0.2.1", "unassigned"),
  );
  expect(await rows("cisco_ios")).toEqual([
    "GigabitEthernet0/1|up|spare is down||1500|4",
    "Loopback0|up|||1514|",
  ]);

  // NX-OS lists only the routed ones.
  await add("cisco_nxos", "show interface", 2);
  const before = await rows("cisco_nxos");
  await add("cisco_nxos", "show ip interface brief", 1);
  expect((await rows("cisco_nxos")).sort()).toEqual(
    [...before, "Ethernet1/4|down||||", "Vlan2|up||||"].sort(),
  );

  await add("hp_comware", "display interface", 2);
  await add("hp_comware", "display interface brief", 1, (text) => text.replace("UP   10G(a)", "DOWN auto"));
  expect(await rows("hp_comware")).toContain(
    "Ten-GigabitEthernet1/0/49|down|to the core, by way of the third floor|||4",
  );
});
