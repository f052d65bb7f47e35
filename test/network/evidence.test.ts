// Output that is partial, old or made up must never pass for the state of the network.
import { expect, test } from "vitest";
import { newOwner } from "../cli/support.ts";
import { newTenant } from "../support/tenant.ts";
import { bgp, cdp, importOutput, interfaces, lldp, rowsOf, version } from "./support.ts";

const empty = () => newTenant({ sample_data: false });
const report = (tenant, name) => tenant.ok("GET", `/health-profiles/${name}/report`);
const ago = (hours) => new Date(Date.now() - hours * 3600_000).toISOString();
const ios = (tenant, log, hours = 0) =>
  importOutput(tenant, log, { platform: "cisco_ios", collected_at: ago(hours) });
const changes = async (tenant) =>
  (await tenant.ok("GET", "/network/changes")).changes.flatMap(({ details }) => details);

const SESSIONS = "SELECT device, neighbor, state FROM netops.bgp_sessions";
const JUNOS_BGP = `lab@mx> show bgp summary
Groups: 2 Peers: 2 Down peers: 1
192.0.2.1  64496  0  0  0  1  5:23:37 Active
192.0.2.1  64496  9  9  0  1  5:23:37 Establ
  blue.inet.0: 4/72/72/0
`;

test("a peer that is listed twice is two sessions, and a newer command's summary replaces an older one's", async () => {
  const tenant = await empty();
  await importOutput(tenant, JUNOS_BGP);
  await ios(tenant, `a#sh bgp all sum\n${bgp("Idle (PfxCt)")}\n${bgp(3)}a#sh ip bgp sum\n${bgp(3)}`, 3);
  await ios(tenant, `b#sh ip bgp sum\n${bgp("Active")}b#sh cdp nei det\n${cdp("x", "Gi0/1", "Gi0/1")}`, 2);
  await ios(
    tenant,
    `b#sh bgp summary\n${bgp(3).replace("10.0.0.2", "10.0.0.3")}b#sh cdp nei\nCapability Codes: R\nTotal cdp entries displayed : 0`,
  );
  expect((await rowsOf(tenant, SESSIONS)).map(String)).toEqual([
    "a,10.0.0.2,Idle (PfxCt)",
    "a,10.0.0.2,Established",
    "b,10.0.0.3,Established",
    "mx,192.0.2.1,Active",
    "mx,192.0.2.1,Established",
  ]);
  expect(await changes(tenant)).toEqual(["BGP session 10.0.0.3 is new", "BGP session 10.0.0.2 is gone"]);
  expect(await rowsOf(tenant, "SELECT state FROM netops.topology_links")).toEqual([["down"]]);
});

test("a capture that is cut off deletes nothing, changes nothing and is not healthy", async () => {
  const tenant = await empty();
  const config = "a#sh run\nBuilding configuration...\nhostname a\n";
  await ios(
    tenant,
    `${config}ip routing\nend\na#sh ip bgp sum\n${bgp(3)}a#sh cdp nei det\n${cdp("b", "Gi0/1", "Gi0/1")}`,
    1,
  );
  const other = bgp(3).replace("10.0.0.2", "10.0.0.1");
  for (const log of [
    `a#sh ip bgp sum\n${other} --More-- `,
    `a#sh ip bgp sum\n${other} --More-- \b\b\b   \b\b\ba#`,
    `a#sh ip bgp sum\n${bgp(3).split("10.0.0.2")[0]}a#`,
    `a#sh ip bgp sum\n${other}10.0.0.2   4   65002  120`,
    "a#sh cdp nei det\na#",
    config,
  ]) {
    expect((await ios(tenant, log)).unparsed, log).toMatchObject([{ status: "cut_off" }]);
    expect(await changes(tenant)).toEqual([]);
  }
  await tenant.ok("POST", "/parsers", {
    platform: "cisco_ios",
    command: "show version",
    template: "Value A (x)\n\nStart\n  ^. -> Error\n",
  });
  expect(await rowsOf(tenant, SESSIONS)).toEqual([["a", "10.0.0.2", "Established"]]);
  expect(await rowsOf(tenant, "SELECT remote_device FROM netops.topology_links")).toEqual([["b"]]);
  expect((await report(tenant, "bgp-down")).verdict).toBe("no_data");
  expect((await ios(tenant, `a#sh ver\n${version("a")}`)).unparsed).toMatchObject([
    { status: "parsed", reason: expect.stringContaining("the built-in one was used") },
  ]);
  expect((await importOutput(tenant, JUNOS_BGP.replace("Peers: 2", "Peers: 3"))).parsed).toBe(0);
});

test("absent counters are missing data, and old facts keep their date", async () => {
  const tenant = await empty();
  const plain = "Physical interface: ge-0/0/0, Enabled, Physical link is Up\n";
  const verdict = async () => (await report(tenant, "interface-errors")).verdict;
  await importOutput(tenant, `lab@mx> show interfaces\n${plain}`);
  expect(await verdict()).toBe("no_data");
  await importOutput(tenant, `lab@mx> show interfaces extensive\n${plain}    Errors: 0, Drops: 0\n`, {
    collected_at: "2024-01-01",
  });
  expect(await verdict()).toBe("stale");

  await importOutput(tenant, `a#sh ver\n${version("a")}`, { collected_at: "2024-01-01" });
  await importOutput(tenant, "a#sh clock\n10:00");
  await importOutput(tenant, "<hw1>display version\nVRP\n<hw1>", {
    platform: "huawei_vrp",
    collected_at: "2024-01-02",
  });
  await importOutput(tenant, "lab@ex> show configuration | display set\nset system host-name ex", {
    collected_at: "2024-01-03",
  });
  expect(
    await rowsOf(
      tenant,
      "SELECT hostname, platform, date(collected_at) FROM netops.devices WHERE hostname <> 'mx'",
    ),
  ).toEqual([
    ["a", "cisco_ios", "2024-01-01"],
    ["hw1", "huawei_vrp", "2024-01-02"],
    ["ex", "juniper_junos", "2024-01-03"],
  ]);
});

test("the sample lab is named while it is all there is, and left out once there are real devices", async () => {
  const { tenant, run } = await newOwner();
  expect(await tenant.ok("GET", "/topology/paths?from=R1&to=SW2")).toMatchObject({ sample: true });
  expect((await report(tenant, "bgp-down")).markdown).toMatch(/data collected at .*\n\n.*sample lab/);

  const sees = (host) => `${host}#sh lldp nei\n${lldp("localhost", "Gi0/1", "eth0")}`;
  await ios(tenant, `${sees("SW2")}${sees("R1")}SW2#sh int\n${interfaces()}`);
  expect(await tenant.ok("GET", "/topology")).toMatchObject({
    sample: false,
    devices: ["R1", "SW2", "localhost on R1 GigabitEthernet0/1", "localhost on SW2 GigabitEthernet0/1"],
  });
  expect((await tenant.ok("GET", "/topology/paths?from=R1&to=SW2")).paths).toEqual([]);
  expect(await report(tenant, "bgp-down")).toMatchObject({ sample: false, verdict: "no_data" });
  expect((await report(tenant, "interface-errors")).checks[0]).toMatchObject({
    rows: [],
    gaps: [{ message: "No readable interfaces output from R1." }],
  });
  expect(await rowsOf(tenant, "SELECT count(*) FROM netops.devices WHERE source = 'sample'")).toEqual([[6]]);
  expect((await run(["sample", "remove"])).stdout).toContain("the sample's rows in netops.devices");
});

test("a fresh look at one port does not make the other ports' counters fresh", async () => {
  const tenant = await empty();
  const second = interfaces().replace("0/1", "0/2");
  const brief =
    "Interface IP-Address OK? Method Status Protocol\nGigabitEthernet0/1 unassigned YES unset up up\nGigabitEthernet0/2 unassigned YES unset up up\n";
  await ios(tenant, `a#show interfaces\n${interfaces()}${second}a#`, 1000);
  await ios(tenant, `a#show ip interface brief\n${brief}a#show interfaces Gi0/1\n${interfaces()}a#`);
  expect(JSON.stringify(await report(tenant, "interface-errors"))).toContain(
    "The error counters of a are more than",
  );
});
