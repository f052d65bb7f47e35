import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, resultsOf, withApproval } from "../support/tenant.ts";
import { bgp, cdp, importOutput, importPath, interfaces, lldp, rowsOf, version, zipOf } from "./support.ts";

const empty = () => newTenant({ sample_data: false });

const LINKS = "SELECT * FROM netops.topology_links";

test("a zip fills the tables, with one row for each cable, and says what it could not parse", async () => {
  const tenant = await empty();
  const result = await importOutput(
    tenant,
    {
      "backup/devices/core1/show_version.txt": `\ufeff${version("core1").replaceAll("\n", "\r\n")}`,
      "backup/devices/core1/sh int.TXT": interfaces("administratively down", 7),
      "backup/devices/core1/sh_cdp_nei_det.txt": cdp(
        "EDGE1.corp.example(FDO123)",
        "GigabitEthernet0/1",
        "Gi0/2",
      ),
      "backup/devices/core1/show_lldp_neighbors.txt": lldp("edge1", "Gi0/1", "uplink"),
      "backup/devices/core1/show_ip_bgp_summary.txt": bgp(12),
      "backup/devices/core1/show_clock.txt": "10:00:00 UTC",
      "backup/devices/edge1/platform.txt": "IOS-XE\n",
      "backup/devices/edge1/show_lldp_neighbors.txt": lldp("CORE1.corp.example", "Gi0/2", "Gi0/1"),
      "backup/devices/edge1/show_ip_bgp_summary.txt": "% BGP not active",
      "backup/devices/edge1/show_version.txt": "     ^\n% Invalid input detected at '^' marker.",
      "backup/devices/mystery/show_clock.txt": "10:00:00 UTC",
      "backup/notes.txt": "Taken before the change",
      "backup/.DS_Store": "junk",
      "__MACOSX/backup/devices/core1/._show_version.txt": "junk",
    },
    { collected_at: "2026-01-05T10:00:00+02:00" },
  );
  expect(result).toMatchObject({ snapshot: { devices: 2, outputs: 9 }, parsed: 6, sample_loaded: false });
  expect(result.skipped).toEqual([
    { name: "backup/notes.txt", reason: expect.stringContaining("which device and command") },
    { name: "mystery", reason: expect.stringContaining("platform is not known") },
  ]);
  const when = "2026-01-05T08:00:00.000Z";
  expect(
    await rowsOf(
      tenant,
      "SELECT hostname, platform, os_version, serial, source, collected_at FROM netops.devices",
    ),
  ).toEqual([
    ["core1", "cisco_ios", "17.9.5", "SN-core1", "import", when],
    ["edge1", "cisco_ios", null, null, "import", when],
  ]);
  expect(await rowsOf(tenant, LINKS)).toEqual([
    [
      "core1",
      "GigabitEthernet0/1",
      "edge1",
      "GigabitEthernet0/2",
      "cdp",
      "import",
      "down",
      "port_shut",
      "core1",
      when,
    ],
  ]);
  expect(await rowsOf(tenant, "SELECT link_status, mtu, crc_errors FROM netops.interfaces")).toEqual([
    ["admin_down", 1500, 7],
  ]);
  expect(await rowsOf(tenant, "SELECT vrf, state, prefixes_received FROM netops.bgp_sessions")).toEqual([
    ["default", "Established", 12],
  ]);
  expect(await rowsOf(tenant, "SELECT device, serial FROM netops.show_version")).toEqual([
    ["core1", "SN-core1"],
  ]);
  expect(
    await rowsOf(
      tenant,
      "SELECT device, command, kind, status FROM netops.collections WHERE status <> 'parsed'",
    ),
  ).toEqual([
    ["core1", "show clock", "other", "no_parser"],
    ["edge1", "show ip bgp summary", "bgp", "not_running"],
    ["edge1", "show version", "version", "device_error"],
  ]);
  expect((await tenant.ok("GET", "/network/unparsed")).items).toEqual(result.unparsed);
});

test("a terminal's log reads as the screen did, and its secrets reach neither the store nor the audit log", async () => {
  const tenant = await empty();
  const [head, tail] = interfaces("up", 3).split(/(?<=usec,\n)/);
  const log = `login as: lab
a1#terminal length 24
\x1b[1ma1#\x1b[0msh vet\b \br
${version("a1")}a1#sh int
${head} --More-- ${"\b".repeat(9)}        ${"\b".repeat(9)}${tail}a1#sh int | i CRC
     9 input errors, 9 CRC
a1(config)#do sh run
hostname a1
snmp-server community hunter2 RO
a1#exit
{master:0}
lab@mx1> show version | no-more
Hostname: mx1
---(more 40%)---\r                                        \rModel: mx204
Junos: 23.4R2

{master:0}
lab@mx1> `;
  const turn = await tenant.turn(`/tool import_device_output ${JSON.stringify({ text: log })}`);
  expect(resultsOf(turn)[0]).toMatchObject({
    parsed: 4,
    secrets_removed: 1,
    unparsed: [{ command: "sh int | i crc" }],
  });
  expect(await rowsOf(tenant, "SELECT hostname, platform, model FROM netops.devices")).toEqual([
    ["a1", "cisco_ios", "ISR4331/K9"],
    ["mx1", "juniper_junos", "mx204"],
  ]);
  expect(await rowsOf(tenant, "SELECT crc_errors FROM netops.interfaces")).toEqual([[3]]);

  const pasted = await tenant.turn(log);
  const audited = JSON.stringify([
    await tenant.audit({ run_id: turn.runId, event_type: "tool_call" }),
    await tenant.audit({ run_id: pasted.runId, event_type: "user_input_received" }),
  ]);
  expect(audited.match(/snmp-server community \S+/g)).toEqual(
    Array(2).fill("snmp-server community [redacted]"),
  );
});

test("changes leave out noise, show a changed secret unseen, and survive partial, failed and late imports", async () => {
  const tenant = await empty();
  const config = (stamp, secret, more = "") =>
    `Current configuration : 9${stamp} bytes\n! Last configuration change at 0${stamp}:00\nhostname a\nenable secret 0 ${secret}\n${more}end\n`;
  const on = (day, files) =>
    importOutput(tenant, files, { collected_at: `2026-02-0${day}`, platform: "cisco_ios" });
  const first = await on(2, {
    "a/show_version.txt": version("a"),
    "a/show_interfaces.txt": interfaces(),
    "a/show_run.txt": config(1, "old-one"),
    "a/show_ip_bgp_summary.txt": bgp(4),
    "a/show_cdp_neighbors_detail.txt": cdp("b", "Gi0/1", "Gi0/1"),
    "b/show_cdp_neighbors_detail.txt": cdp("a", "Gi0/1", "Gi0/1"),
  });
  await on(3, { "A/show_version.txt": "% Authorization failed.", "b/show_version.txt": version("b") });
  await on(4, {
    "a.corp.example/show_version.txt": version("a").replace("3 weeks", "4 weeks"),
    "a/show_interfaces.txt": interfaces("up", 50),
    "a/show running-config.txt": config(2, "new-one", "ip routing\n"),
    "a/show_ip_bgp_summary.txt": bgp("Active"),
    "a/show_cdp_neighbors_detail.txt": cdp("c", "Gi0/1", "Gi0/9"),
  });
  await on(1, { "a/show_version.txt": version("a", "15.1") });

  const found = await tenant.ok("GET", "/network/changes");
  expect(found).toMatchObject({ compared: 5, not_compared: [] });
  expect(found.changes.map(({ details }) => details)).toEqual([
    ["Neighbour c on GigabitEthernet0/1 is new", "Neighbour b on GigabitEthernet0/1 is gone"],
    ["BGP session 10.0.0.2: state Established → Active"],
    ["2 lines added, 1 removed", "A secret changed: enable secret 0 [redacted]"],
  ]);
  expect(found.changes[2].diff).toContain(
    "-enable secret 0 [redacted]\n+enable secret 0 [redacted]\n+ip routing",
  );
  expect(
    (await tenant.ok("GET", `/network/changes?snapshot=${first.snapshot.id}&device=A`)).changes,
  ).toMatchObject([{ details: ["Device: os_version 15.1 → 17.9.5"] }]);
  expect(await rowsOf(tenant, "SELECT hostname, os_version FROM netops.devices")).toEqual([
    ["a", "17.9.5"],
    ["b", "17.9.5"],
  ]);
  expect((await rowsOf(tenant, LINKS)).map((row) => row.slice(0, 3))).toEqual([
    ["a", "GigabitEthernet0/1", "c"],
  ]);
});

test("a team's own rows and columns survive, and imports at once lose nothing", async () => {
  const tenant = await empty();
  await tenant.ok(
    "POST",
    "/tables?name=netops.devices&filename=d.csv",
    "Hostname,rack,platform\nH0,r1,ios\npdu,r2,\n",
  );
  const hosts = ["h1", "h2", "h3"];
  await Promise.all([
    importOutput(tenant, interfaces(), { device: "h0", command: "sh int" }),
    ...hosts.map((host) => importOutput(tenant, `${host}#show version\n${version(host)}`)),
  ]);
  expect(
    await rowsOf(tenant, "SELECT hostname, rack, platform, source FROM netops.devices ORDER BY 1"),
  ).toEqual([
    ["H0", "r1", "cisco_ios", "manual, import"],
    ...hosts.map((host) => [host, null, "cisco_ios", "import"]),
    ["pdu", "r2", null, null],
  ]);
});

test("the sample lab has faults to find, stays apart from real devices, and leaves them when it goes", async () => {
  const tenant = await newTenant();
  expect(
    await rowsOf(tenant, "SELECT device, crc_errors FROM netops.interfaces WHERE crc_errors > 0"),
  ).toEqual([["R4", 1842]]);
  expect(await rowsOf(tenant, "SELECT device FROM netops.bgp_sessions WHERE state <> 'Established'")).toEqual(
    [["R3"], ["R4"]],
  );
  expect(await rowsOf(tenant, "SELECT hostname FROM netops.devices WHERE collected_at IS NULL")).toEqual([
    ["SW2"],
  ]);
  expect(
    await rowsOf(tenant, "SELECT DISTINCT command, status FROM netops.collections WHERE status <> 'parsed'"),
  ).toEqual([
    ["show ntp associations", "no_parser"],
    ["show ip bgp summary", "not_running"],
  ]);
  expect((await rowsOf(tenant, LINKS)).map((row) => row.slice(0, 5).join(" "))).toEqual([
    "R1 ge-0/0/0 R2 GigabitEthernet0/0/0 lldp",
    "R1 ge-0/0/1 R3 GigabitEthernet0/0/0 lldp",
    "R1 ge-0/0/2 SW1 GigabitEthernet1/0/1 lldp",
    "R2 GigabitEthernet0/0/1 R4 GigabitEthernet0/0/0 cdp",
    "R2 GigabitEthernet0/0/2 SW1 GigabitEthernet1/0/2 cdp",
    "R3 GigabitEthernet0/0/1 R4 GigabitEthernet0/0/1 cdp",
    "R4 GigabitEthernet0/0/2 SW2 GigabitEthernet1/0/1 cdp",
  ]);
  expect((await tenant.ok("GET", "/network/changes")).changes.at(-1).diff).toContain(
    "+ neighbor 10.0.6.1 remote-as 65030",
  );

  const text = `R1#show version\n${version("R1")}`;
  const turn = await tenant.turn(script(call("import_device_output", { text })), {
    agent: "netops",
    ...withApproval("auto"),
  });
  expect(resultsOf(turn)[0].note).toContain("signalbox sample remove");
  const R1 = "SELECT platform, site, source FROM netops.devices WHERE hostname = 'R1'";
  expect(await rowsOf(tenant, R1)).toEqual([
    ["juniper_junos", "hq", "sample"],
    ["cisco_ios", null, "import"],
  ]);
  expect(await tenant.ok("GET", "/network/changes")).toMatchObject({ compared: 0, changes: [] });

  await tenant.ok("DELETE", "/sample");
  expect(await rowsOf(tenant, R1)).toEqual([["cisco_ios", null, "import"]]);
  expect(
    (await tenant.ok("GET", "/tables")).items.map(({ name, row_count }) => `${name} ${row_count}`),
  ).toEqual([
    "netops.bgp_sessions 0",
    "netops.collections 1",
    "netops.devices 1",
    "netops.interfaces 0",
    "netops.show_version 1",
    "netops.topology_links 0",
  ]);
  expect((await tenant.ok("GET", "/network/snapshots")).items).toMatchObject([{ source: "import" }]);
});

test("what cannot be imported is refused with its cause, and stores nothing", async () => {
  const tenant = await empty();
  const good = zipOf({ "a/show_version.txt": version("a") });
  const bomb = zipSync({ "a/show_version.txt": new Uint8Array(13 * 1024 * 1024) });
  const liar = Buffer.from(bomb);
  liar.writeUInt32LE(10, liar.lastIndexOf("PK\x01\x02") + 24);
  for (const [body, query, status, cause] of [
    ["", {}, 422, "It is empty"],
    ["hello", {}, 422, "Keep the prompt"],
    ["x#show clock\n10:00", {}, 422, "name the platform"],
    [Buffer.from(`\ufeffa#show version\n${version("a")}`, "utf16le"), {}, 422, "UTF-16"],
    [good.slice(0, 60), {}, 422, "damaged"],
    [good, { collected_at: "2999-01-01" }, 422, "in the future"],
    [good, { collected_at: "yesterday" }, 422, "Expected a date"],
    [bomb, {}, 413, "past the limit of 12 MB"],
    [liar, {}, 422, "damaged"],
  ]) {
    const reply = await tenant.request("POST", importPath(query), body);
    expect([reply.status, reply.body.message]).toEqual([status, expect.stringContaining(cause)]);
  }
  expect(await tenant.tableNames()).toEqual([]);
  expect(await tenant.ok("GET", "/network/changes")).toMatchObject({ snapshot: null });
});
