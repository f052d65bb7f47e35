import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { clip } from "../../../../shared/text.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import {
  type Basis,
  isUnknownDevice,
  type Link,
  type Network,
  reversed,
  type WholeNetwork,
} from "../../contract/topology.ts";
import { networkView } from "../snapshots/view.ts";
import { readLinks } from "./links.ts";

const HINT_CHARS = 1500;

const HOSTNAMES = "SELECT hostname FROM netops.devices WHERE trim(hostname) <> ''";

const noLinks = (): ApiError =>
  new ApiError(
    "not_found",
    "No links are known yet. Import the devices' LLDP or CDP neighbours, on the Network page or with `signalbox netops import`.",
  );

/** Reads the inventory and its links. Users import these tables too, so letter case and repeats are normalised. */
export async function readNetwork(workspace: Workspace): Promise<WholeNetwork> {
  const view = await networkView(workspace);
  const hasInventory = view.tables.some(({ name }) => name === "netops.devices");
  const [written, inventory] = await Promise.all([
    readLinks(view),
    hasInventory ? view.read(HOSTNAMES, {}, NETWORK_LIMITS.topologyDevices, LIMITS.resultBytes) : undefined,
  ]);
  if (written.links.length === 0) throw noLinks();
  if (!written.complete || inventory?.complete === false) {
    throw new ApiError(
      "too_large",
      `Topology works on up to ${NETWORK_LIMITS.topologyDevices.toLocaleString("en")} devices and ${NETWORK_LIMITS.topologyLinks.toLocaleString("en")} links.`,
    );
  }
  const spellings = new Map<string, string>();
  const spelt = (typed: string): string => {
    const name = spellings.get(typed.toLowerCase()) ?? typed;
    spellings.set(name.toLowerCase(), name);
    return name;
  };
  for (const [hostname] of inventory?.rows ?? []) spelt(String(hostname).trim());
  const listed = spellings.size;
  const links = written.links
    .map((link) => ({ ...link, device: spelt(link.device), peer: spelt(link.peer) }))
    .filter((link) => link.device !== link.peer);
  const count = (test: (link: Link) => boolean): number => links.filter(test).length;
  return {
    sample: view.isSample,
    links_down: count(({ state }) => state === "down"),
    links_unconfirmed: count(({ state }) => state === "unconfirmed"),
    links_to_unknown: count(({ peer, state }) => state !== "down" && isUnknownDevice(peer)),
    devices: [...spellings.values()].sort(),
    not_in_inventory: listed > 0 ? [...spellings.values()].slice(listed).sort() : [],
    links,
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

/** Answers a question about the network, and says what the answer rests on. */
export async function ask<Answer extends object>(
  workspace: Workspace,
  question: (network: Network) => Answer | Promise<Answer>,
): Promise<Answer & Basis> {
  const { devices, links, not_in_inventory, ...basis } = await readNetwork(workspace);
  return { ...basis, ...(await question({ devices, links })) };
}
