import { createGraph, type Graph } from "@statelyai/graph";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import type { Link, Network } from "../../contract/topology.ts";

export const isWorking = ({ state }: Link): boolean => state !== "down";

/** An edge's id is its link's position in the network's list. */
export const graphOf = ({ devices, links }: Network, isUsed: (link: Link) => boolean): Graph =>
  createGraph({
    mode: "undirected",
    nodes: devices.map((id) => ({ id })),
    edges: links.flatMap((link, at) =>
      isUsed(link) ? { id: String(at), sourceId: link.device, targetId: link.peer } : [],
    ),
  });

export const linkOf = ({ links }: Network, edge: { id: string }): Link => links[Number(edge.id)] as Link;

/** How many times one search may go over the whole network. */
export const passesOver = ({ devices, links }: Network): number =>
  Math.floor(NETWORK_LIMITS.topologyWork / (devices.length + links.length));
