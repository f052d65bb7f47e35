import { sampleEvent, type Workspace } from "../../../core/platform/workspace.ts";
import { storeDescription } from "./descriptions.ts";
import { sampleDevices } from "./postgres-schema.ts";
import { blankService } from "./registry/register.ts";
import { findService, swapService } from "./registry/store.ts";
import { SAMPLE_DESCRIPTION, SAMPLE_URL } from "./sample-api.ts";

const NAME = "sample-inventory";

/** Against `netops.devices`: R3's site, R4's version and SW1's status differ, SW2 is missing and SW3 is extra. */
const DEVICES = [
  ["R1", "192.168.100.101", "juniper_junos", "23.4R2", "hq", "router", "active"],
  ["R2", "192.168.100.102", "cisco_ios", "17.9.5", "hq", "router", "active"],
  ["R3", "192.168.100.103", "cisco_ios", "17.9.5", "hq", "router", "active"],
  ["R4", "192.168.100.104", "cisco_ios", "17.3.1", "branch", "router", "active"],
  ["SW1", "192.168.100.105", "cisco_ios", "17.9.5", "hq", "switch", "planned"],
  ["SW3", "192.168.100.107", "cisco_ios", "17.9.5", "branch", "switch", "planned"],
].map(([hostname, ip_address, platform, os_version, site, role, status]) => ({
  hostname,
  ip_address,
  platform,
  os_version,
  site,
  role,
  status,
}));

/** The sample service is writable, so that people can try a write. The tenant's write lock still applies. */
export async function addSampleService(workspace: Workspace): Promise<string[]> {
  const { db } = workspace;
  if (await findService(workspace, NAME)) return [];
  await db.pg.batch([
    db.pg.delete(sampleDevices).where(db.own(sampleDevices)),
    db.pg
      .insert(sampleDevices)
      .values(DEVICES.map((fields, index) => ({ tenant_id: db.tenantId, id: index + 1, fields }))),
  ]);
  const description = await storeDescription(workspace, JSON.stringify(SAMPLE_DESCRIPTION), "found");
  await swapService(
    workspace,
    undefined,
    {
      ...blankService(db.tenantId, NAME, SAMPLE_URL),
      description,
      readonly: false,
      sample: true,
    },
    sampleEvent("loaded", { services: [NAME] }),
  );
  return [NAME];
}

export async function removeSampleService(workspace: Workspace): Promise<string[]> {
  const { db } = workspace;
  const service = await findService(workspace, NAME);
  await db.pg.delete(sampleDevices).where(db.own(sampleDevices));
  if (!service?.sample) return [];
  await swapService(workspace, service, undefined, sampleEvent("removed", { services: [NAME] }));
  return [NAME];
}
