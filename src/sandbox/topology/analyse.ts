import {
  createGraph,
  type Graph,
  genShortestSimplePaths,
  getArticulationPoints,
  getBridges,
} from "@statelyai/graph";
import { difference, groupBy } from "es-toolkit";
import { LIMITS } from "../../api/limits.ts";
import {
  type CutOff,
  type Link,
  type Network,
  type Outage,
  type PathQuery,
  type Paths,
  reversed,
  type WeakPoints,
} from "../../api/topology.ts";

const NAMES_SHOWN = 20;

/** An edge's id is its link's position in the network's list. */
const graphOf = ({ devices, links }: Network): Graph =>
  createGraph({
    mode: "undirected",
    nodes: devices.map((id) => ({ id })),
    edges: links.map(({ device, peer }, at) => ({ id: String(at), sourceId: device, targetId: peer })),
  });

const linkOf = ({ links }: Network, edge: { id: string }): Link => links[Number(edge.id)] as Link;

/**
 * The groups that are connected in an outage, largest first. Names settle a tie, so that the same network always
 * gives the same answer. It builds no graph, since a graph for each outage fills an isolate's memory.
 */
function partsOf({ devices, links }: Network, outage: Outage = { devices: [], links: [] }): string[][] {
  const partOf = new Map(difference(devices, outage.devices).map((name) => [name, [name]]));
  const downLinks = new Set(outage.links);
  for (const [at, { device, peer }] of links.entries()) {
    const [one, other] = [partOf.get(device), partOf.get(peer)];
    if (!one || !other || one === other || downLinks.has(at)) continue;
    const [smaller, larger] = one.length < other.length ? [one, other] : [other, one];
    for (const name of smaller) {
      larger.push(name);
      partOf.set(name, larger);
    }
  }
  return [...new Set(partOf.values())]
    .map((part) => part.sort())
    .sort((a, b) => b.length - a.length || (String(a[0]) < String(b[0]) ? -1 : 1));
}

/** Gives a function that says who loses touch in an outage. What was apart before it does not count. */
function cutOffIn(network: Network): (outage: Outage) => string[] {
  const partOf = new Map(partsOf(network).flatMap((part, at) => part.map((name) => [name, at])));
  return ({ from, ...outage }) => {
    const pieces = groupBy(partsOf(network, outage), ([name = ""]) => Number(partOf.get(name)));
    const lost = from
      ? (pieces[Number(partOf.get(from))] ?? []).filter((piece) => !piece.includes(from))
      : Object.values(pieces).flatMap(([_largest, ...rest]) => rest);
    return lost.flat().sort();
  };
}

export const findCutOff = (network: Network, outage: Outage): string[] => cutOffIn(network)(outage);

/** How many times one search may go over the whole network. */
const passesOver = ({ devices, links }: Network): number =>
  Math.floor(LIMITS.topologyWork / (devices.length + links.length));

export function findPaths(network: Network, { from, to, limit }: PathQuery): Paths {
  const paths: Paths["paths"] = [];
  let passes = passesOver(network);
  for (const { steps } of genShortestSimplePaths(graphOf(network), { from, to })) {
    if (paths.length === limit) return { paths, complete: false };
    paths.push({
      devices: [from, ...steps.map(({ node }) => node.id)],
      links: steps.map(({ edge, node }) => {
        const link = linkOf(network, edge);
        return link.peer === node.id ? link : reversed(link);
      }),
    });
    // Finding the next path takes a pass for each hop of this one.
    passes -= steps.length;
    if (passes < 0) return { paths, complete: false };
  }
  return { paths, complete: true };
}

export function findWeakPoints(network: Network): WeakPoints {
  const graph = graphOf(network);
  const cutOffBy = cutOffIn(network);
  // Each point takes a pass over the whole network, so a large one has only its first points worked out.
  let passes = passesOver(network);
  const cutOff = (outage: Outage): CutOff => {
    const names = passes-- > 0 ? cutOffBy(outage) : undefined;
    return { cut_off_count: names?.length ?? null, cut_off: names?.slice(0, NAMES_SHOWN) ?? [] };
  };
  const worstFirst = (a: CutOff, b: CutOff): number => (b.cut_off_count ?? 0) - (a.cut_off_count ?? 0);
  return {
    devices: getArticulationPoints(graph)
      .map(({ id }) => ({ device: id, ...cutOff({ devices: [id], links: [] }) }))
      .sort(worstFirst),
    links: getBridges(graph)
      .map((edge) => ({ ...linkOf(network, edge), ...cutOff({ devices: [], links: [Number(edge.id)] }) }))
      .sort(worstFirst),
    islands: partsOf(network).slice(1),
  };
}
