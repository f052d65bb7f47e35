import { uniqBy } from "es-toolkit";
import type { Cell } from "../../api/data.ts";
import { ApiError } from "../../api/errors.ts";
import { LIMITS } from "../../api/limits.ts";
import { clip } from "../../api/text.ts";
import { type Basis, type Link, type Network, reversed } from "../../api/topology.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { networkView } from "../network/index.ts";

const HINT_CHARS = 1500;

const LINKS = `SELECT local_device, local_interface, remote_device, remote_interface FROM netops.topology_links
  WHERE trim(local_device) <> '' AND trim(remote_device) <> ''`;

const HOSTNAMES = "SELECT hostname FROM netops.devices WHERE trim(hostname) <> ''";

const noLinks = (): ApiError =>
  new ApiError(
    "not_found",
    "No links are known yet. Import the devices' LLDP or CDP neighbours, on the Network page or with `signalbox netops import`.",
  );

const textOf = (cell: Cell | undefined): string => String(cell ?? "").trim();

/** The same for a link from whichever end it is written. */
const keyOf = (link: Link): string =>
  [link, reversed(link)]
    .map((end) => JSON.stringify([end.device, end.interface?.toLowerCase()]))
    .sort()
    .join();

/** The inventory and its links. People import these tables too, so letter case and repeats are evened out. */
export async function readNetwork(workspace: Workspace): Promise<Network & Basis> {
  const { read, isSample, ...view } = await networkView(workspace);
  const tables = view.tables.map(({ name }) => name);
  if (!tables.includes("netops.topology_links")) throw noLinks();
  const [links, inventory] = await Promise.all([
    read(LINKS, {}, LIMITS.topologyLinks, LIMITS.resultBytes),
    tables.includes("netops.devices")
      ? read(HOSTNAMES, {}, LIMITS.topologyDevices, LIMITS.resultBytes)
      : undefined,
  ]);
  if (links.rows.length === 0) throw noLinks();
  if (!links.complete || inventory?.complete === false) {
    throw new ApiError(
      "too_large",
      `Topology works on up to ${LIMITS.topologyDevices.toLocaleString("en")} devices and ${LIMITS.topologyLinks.toLocaleString("en")} links.`,
    );
  }
  const spellings = new Map<string, string>();
  const device = (cell: Cell | undefined): string => {
    const name = spellings.get(textOf(cell).toLowerCase()) ?? textOf(cell);
    spellings.set(name.toLowerCase(), name);
    return name;
  };
  for (const [hostname] of inventory?.rows ?? []) device(hostname);
  const written = links.rows.map(([local, localPort, remote, remotePort]) => ({
    device: device(local),
    interface: textOf(localPort) || null,
    peer: device(remote),
    peer_interface: textOf(remotePort) || null,
  }));
  return {
    sample: isSample,
    devices: [...spellings.values()].sort(),
    links: uniqBy(written, keyOf).filter((link) => link.device !== link.peer),
  };
}

export function requireDevice({ devices }: Network, typed: string): string {
  const wanted = typed.toLowerCase();
  const found = devices.find((name) => name.toLowerCase() === wanted);
  if (found) return found;
  const alike = devices.filter((name) => name.toLowerCase().includes(wanted));
  const hint =
    alike.length > 0 ? `Did you mean: ${alike.join(", ")}?` : `The devices are: ${devices.join(", ")}.`;
  throw new ApiError("not_found", `There is no device "${typed}". ${clip(hint, HINT_CHARS)}`);
}

/** A device's links as seen from it, each with its position in the network's list. */
export const linksAt = ({ links }: Network, device: string): [at: number, link: Link][] =>
  links.flatMap((link, at): [number, Link][] => {
    if (link.device === device) return [[at, link]];
    return link.peer === device ? [[at, reversed(link)]] : [];
  });

/** Answers a question about the network, and says whether that is the sample lab. */
export async function ask<Answer extends object>(
  workspace: Workspace,
  question: (network: Network) => Answer | Promise<Answer>,
): Promise<Answer & Basis> {
  const { sample, ...network } = await readNetwork(workspace);
  return { sample, ...(await question(network)) };
}
