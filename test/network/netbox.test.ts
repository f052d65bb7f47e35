import { expect, test } from "vitest";
import { startService } from "../support/service.ts";
import { newTenant } from "../support/tenant.ts";
import { importOutput, rowsOf, version } from "./support.ts";

const device = (id, name, address = `10.0.0.${id}`, site = "hq") => ({
  id,
  name,
  platform: { slug: "ios" },
  site: { slug: site },
  status: { value: "active" },
  primary_ip: address && { address: `${address}/24` },
});

/** Registers a NetBox, and gives a function that sets its devices and syncs it. */
async function addNetBox(tenant, name = "netbox") {
  let results = [];
  const { url } = await startService(({ path }) =>
    path === "/api/dcim/devices/" ? { count: results.length, next: null, results } : undefined,
  );
  await tenant.ok("POST", "/services", { name, url, preset: "netbox" });
  return (...devices) => {
    results = devices;
    return tenant.ok("POST", "/network/sync", { service: name });
  };
}

const inventory = (tenant, columns = "ip_address, site, status, source") =>
  rowsOf(
    tenant,
    `SELECT hostname, ${columns} FROM netops.devices WHERE source IS NOT 'sample' ORDER BY lower(hostname)`,
  );

const start = async (csv) => {
  const tenant = await newTenant({ private_network: true });
  if (csv) await tenant.ok("POST", "/tables?name=netops.devices", csv);
  return { tenant, sync: await addNetBox(tenant) };
};

test("what is deleted, renamed or cleared in NetBox goes, and the sync says so", async () => {
  const { tenant, sync } = await start();
  await sync(device(1, "gone"), device(2, "old"), device(3, "bare"), device(4, "seen"), device(5, "sw1"));
  await importOutput(tenant, `seen#show version\n${version("seen")}`);

  const now = [device(2, "new"), device(3, "bare", null), device(5, "sw1.east"), device(6, "sw1.west")];
  expect(await sync(...now)).toMatchObject({
    devices: 4,
    added: 3,
    removed: ["gone", "old", "seen", "sw1"],
    cleared: [{ hostname: "bare", fields: ["ip_address"] }],
  });
  expect(await inventory(tenant)).toEqual([
    ["bare", null, "hq", "active", "netbox"],
    ["new", "10.0.0.2", "hq", "active", "netbox"],
    ["seen", null, null, "removed", "import"],
    ["sw1.east", "10.0.0.5", "hq", "active", "netbox"],
    ["sw1.west", "10.0.0.6", "hq", "active", "netbox"],
  ]);
  expect(await sync(...now)).toMatchObject({ added: 0, removed: [], cleared: [] });

  await sync(device(4, "SEEN.corp.example"));
  expect(await inventory(tenant)).toEqual([["seen", "10.0.0.4", "hq", "active", "import, netbox"]]);
});

test("the team's own values come back when NetBox drops its, and its own columns follow a rename", async () => {
  const { tenant, sync } = await start(
    "hostname,ip_address,site,owner\nmine,192.0.2.1,lab,ana\nsame,10.0.0.2,,bo\n",
  );
  const columns = "ip_address, site, status, source, owner";
  await sync(device(1, "mine"), device(2, "same"));
  await sync(device(1, "mine", "10.9.9.9"), device(2, "same"));
  expect((await inventory(tenant))[0]).toEqual(["mine", "10.9.9.9", "hq", "active", "manual, netbox"]);
  expect(await sync(device(1, "mine", null), device(2, "other"))).toMatchObject({
    removed: ["same"],
    cleared: [],
  });
  expect(await inventory(tenant, columns)).toEqual([
    ["mine", "192.0.2.1", "hq", "active", "manual, netbox", "ana"],
    ["other", "10.0.0.2", "hq", "active", "netbox", "bo"],
    ["same", "10.0.0.2", null, null, "manual", "bo"],
  ]);
});

test("one NetBox removes none of another's devices, even those synced before there was a record of whose they are", async () => {
  const { tenant, sync } = await start(
    "hostname,ip_address,source\nstale,10.1.1.1,netbox\nfar,10.0.0.2,netbox\n",
  );
  const syncOther = await addNetBox(tenant, "branch");
  expect(await sync(device(1, "near"), device(3, "both"))).toMatchObject({ removed: [] });
  expect(await syncOther(device(2, "far", null), device(3, "both"))).toMatchObject({
    removed: ["stale"],
    cleared: [{ hostname: "far", fields: ["ip_address"] }],
  });
  expect(await sync()).toMatchObject({ removed: ["near"] });
  expect(await inventory(tenant, "ip_address")).toEqual([
    ["both", "10.0.0.3"],
    ["far", null],
  ]);
});

test("an inventory's own headers become the standard columns, unless two could be one", async () => {
  const tenant = await newTenant({ sample_data: false });
  const post = (csv, mode = "replace") =>
    tenant.request("POST", `/tables?name=netops.devices&mode=${mode}`, csv);
  await post("Name;IP Address;Platform;Serial number;Rack\nedge1;10.0.0.1;ios;A1;r7\n");
  await post("设备名称,管理IP\nedge2,10.0.0.2\n", "append");
  expect(await rowsOf(tenant, "SELECT hostname, ip_address, serial, Rack FROM netops.devices")).toEqual([
    ["edge1", "10.0.0.1", "A1", "r7"],
    ["edge2", "10.0.0.2", null, null],
  ]);
  expect((await post("Host Name,IP,Mgmt IP\nr1,10.0.0.1,10.1.0.1\n")).body.message).toContain(
    'Both "IP" and "Mgmt IP"',
  );
});
