import { join } from "node:path";
import { expect, test } from "vitest";
import { failure, newOwner, writeFiles } from "../cli/support.ts";
import { startService } from "../support/service.ts";
import { bgp, interfaces, rowsOf, version } from "./support.ts";

const inNetBox = (id, name) => ({
  id,
  name,
  device_type: { model: "ISR 4331", manufacturer: { id: 1, name: "Cisco" } },
  role: { slug: "router" },
  platform: id === 2 ? null : { slug: "cisco-ios-xe" },
  serial: "",
  site: { slug: "hq" },
  status: { value: "active", label: "Active" },
  primary_ip: id === 2 ? null : { address: `10.0.0.${id}/24` },
});

test("a folder is imported, merged with NetBox and compared, and the sample lab is removed", async () => {
  const { run, home, tenant } = await newOwner({ private_network: true });
  writeFiles(join(home, "backup"), {
    "devices/edge1/show_version.txt": version("edge1"),
    "devices/edge1/show_ip_bgp_summary.txt": bgp(3),
    "devices/edge1/show_clock.txt": "10:00",
  });
  expect(await run(["netops", "import", "backup", "--at", "2026-01-01"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/parsed 2 of 3 outputs from 1 device.*\nNot parsed: show clock \(edge1\)/),
    stderr: expect.stringContaining("signalbox sample remove"),
  });
  expect(await run(["netops", "import", "nowhere"])).toMatchObject(failure(2, "nowhere cannot be read"));
  await run(["netops", "import", "-"], { input: `edge1#sh ip bgp sum\n${bgp("Idle")}` });
  expect((await run(["netops", "diff"])).stdout).toContain("BGP session 10.0.0.2: state Established → Idle");

  expect((await run(["netops", "sync"])).stderr).toContain("No NetBox is registered");
  const devices = ["EDGE1.corp.example", "R1", null, "r1", "edge5"].map((name, at) => inNetBox(at + 1, name));
  let failsAt = 2;
  const netBox = await startService(({ path, query }) => {
    const offset = Number(query.offset ?? 0);
    if (path !== "/api/dcim/devices/" || offset === failsAt) return undefined;
    const next = offset < 4 ? `http://behind-a-proxy.invalid${path}?limit=2&offset=${offset + 2}` : null;
    return { count: devices.length, next, results: devices.slice(offset, offset + 2) };
  });
  await tenant.ok("POST", "/services", { name: "netbox", url: `${netBox.url}/api` });
  expect((await run(["netops", "sync"])).stderr).toContain("nothing was changed");
  failsAt = undefined;
  expect(await run(["netops", "sync"])).toMatchObject({
    stdout: "Synced 3 devices from netbox, 2 of them new.\n",
    stderr: expect.stringMatching(/Device 3: It has no name.*Device 4: Another device/s),
  });

  await run(["sample", "remove"]);
  expect(
    await rowsOf(
      tenant,
      "SELECT hostname, ip_address, platform, vendor, model, site, source FROM netops.devices",
    ),
  ).toEqual([
    ["edge1", "10.0.0.1", "cisco_ios", "Cisco", "ISR4331/K9", "hq", "import, netbox"],
    ["R1", null, null, "Cisco", "ISR 4331", "hq", "netbox"],
    ["edge5", "10.0.0.5", "cisco_ios", "Cisco", "ISR 4331", "hq", "netbox"],
  ]);
  expect((await run(["netops", "snapshots"])).stdout).toMatch(/^SNAPSHOT.*\n.*Pasted text\n.*backup\n$/);

  const { stdout } = await run(["netops", "import", "-", "--platform", "ios"], {
    input: `typo#sh int\n${interfaces()}`,
  });
  expect((await run(["netops", "remove", /Snapshot (\w+)/.exec(stdout)[1]])).code).toBe(0);
  const left = "SELECT (SELECT count(*) FROM netops.devices), (SELECT count(*) FROM netops.show_interfaces)";
  expect(await rowsOf(tenant, left)).toEqual([[3, 0]]);

  devices.splice(0, 5, { ...inNetBox(5, "edge5"), primary_ip: null });
  devices.push(...[6, 7, 8, 9].map((id) => inNetBox(id, null)));
  expect((await run(["netops", "sync"])).stdout).toContain(
    "Removed 2 devices: edge1, R1\nCleared on edge5: ip_address",
  );
  const { visits } = JSON.parse((await run(["collect", "--dry-run", "--json"])).stdout);
  expect(visits.map(({ device }) => device.host)).toEqual(["edge5"]);
});
