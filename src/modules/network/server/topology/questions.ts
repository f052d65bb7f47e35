import { uniq } from "es-toolkit";
import { inSandbox } from "../../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { portKey } from "../../contract/network-names.ts";
import {
  describeLink,
  type Failure,
  type Impact,
  type Link,
  type Network,
  type PathQuery,
  type Paths,
  type WeakPoints,
} from "../../contract/topology.ts";
import { linksAt, requireDevice } from "./network.ts";

const SUBJECT = "this topology";

export const neighborsOf = (network: Network, typed: string): Link[] =>
  linksAt(network, requireDevice(network, typed)).map(([, link]) => link);

export function pathsBetween(workspace: Workspace, network: Network, query: PathQuery): Promise<Paths> {
  const [from, to] = [requireDevice(network, query.from), requireDevice(network, query.to)];
  if (from === to) throw new ApiError("invalid_request", "Name two different devices.");
  return inSandbox(workspace, SUBJECT, () => workspace.sandbox.findPaths(network, { ...query, from, to }));
}

export const weakPointsOf = (workspace: Workspace, network: Network): Promise<WeakPoints> =>
  inSandbox(workspace, SUBJECT, () => workspace.sandbox.findWeakPoints(network));

function positionsOf(network: Network, named: Failure["links"][number]): number[] {
  if (!named.peer && !named.interface)
    throw new ApiError("invalid_request", `Name the link at ${named.device} by its interface or its peer.`);
  const peer = named.peer && requireDevice(network, named.peer);
  const all = linksAt(network, requireDevice(network, named.device));
  const found = all.filter(
    ([, link]) =>
      (!peer || link.peer === peer) &&
      (!named.interface || portKey(link.interface ?? "") === portKey(named.interface)),
  );
  if (found.length > 0) return found.map(([at]) => at);
  const known = all.map(([, link]) => describeLink(link)).join("; ") || "none";
  throw new ApiError("not_found", `${named.device} has no such link. Its links are: ${known}.`);
}

export async function impactOf(workspace: Workspace, network: Network, failure: Failure): Promise<Impact> {
  const devices = uniq(failure.devices.map((typed) => requireDevice(network, typed)));
  const links = uniq(failure.links.flatMap((named) => positionsOf(network, named)));
  const from = failure.from && requireDevice(network, failure.from);
  if (devices.length + links.length === 0)
    throw new ApiError("invalid_request", "Name a device or a link that fails.");
  if (from && devices.includes(from))
    throw new ApiError("invalid_request", `${from} is one of the failed devices, so it reaches nothing.`);
  return {
    failed_devices: devices,
    failed_links: network.links.filter((_link, at) => links.includes(at)),
    ...(await inSandbox(workspace, SUBJECT, () =>
      workspace.sandbox.findCutOff(network, { devices, links, from }),
    )),
  };
}
