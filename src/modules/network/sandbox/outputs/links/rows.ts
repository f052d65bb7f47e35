import type { TablesToFill } from "../../../contract/network.ts";
import type { Hostnames } from "../../../contract/network-names.ts";
import type { Row } from "../rows.ts";
import { cablesOf } from "./cables.ts";
import { withDeviceNames } from "./names.ts";
import { portStates, wrongPortTest } from "./port-states.ts";
import { listingsOf, sightingsOf } from "./sightings.ts";
import { verdictsOn } from "./state.ts";

/** The rows of `netops.topology_links`. The captures' devices must have their inventory names. */
export function linkRows(
  { latest, readable, former }: Pick<TablesToFill, "latest" | "readable" | "former">,
  names: Hostnames,
): Row[] {
  const listings = listingsOf([...readable, ...latest].filter(({ kind }) => kind === "neighbors"));
  const sightings = sightingsOf(
    readable.filter(({ kind }) => kind === "neighbors"),
    former,
  );
  const interfaces = readable.filter(({ kind }) => kind === "interfaces");
  const ports = portStates(interfaces);
  const cables = cablesOf(withDeviceNames(sightings, listings, names, wrongPortTest(interfaces, ports)));
  const verdicts = verdictsOn(cables, listings, ports);
  return cables.map(({ ends: [local, remote], sightings: [first], lastSeen }, at) => ({
    local_device: local.device,
    local_interface: local.port,
    remote_device: remote.device,
    remote_interface: remote.port || null,
    protocol: first?.protocol ?? null,
    state: verdicts[at]?.state ?? null,
    reason: verdicts[at]?.reason ?? null,
    reported_by: verdicts[at]?.device ?? null,
    last_seen: new Date(lastSeen).toISOString(),
  }));
}
