import {
  createGraph,
  type Graph,
  getArticulationPoints,
  getBridges,
  getConnectedComponents,
  getShortestSimplePaths,
} from "@statelyai/graph";
import { groupBy } from "es-toolkit";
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
function graphOf({ devices, links }: Network, outage: Outage = { devices: [], links: [] }): Graph {
  const [downDevices, downLinks] = [new Set(outage.devices), new Set(outage.links)];
  return createGraph({
    mode: "undirected",
    nodes: devices.filter((id) => !downDevices.has(id)).map((id) => ({ id })),
    edges: links.flatMap(({ device, peer }, at) =>
      downLinks.has(at) || downDevices.has(device) || downDevices.has(peer)
        ? []
        : { id: String(at), sourceId: device, targetId: peer },
    ),
  });
}

const linkOf = ({ links }: Network, edge: { id: string }): Link => links[Number(edge.id)] as Link;

/** The largest first. Names settle a tie, so that the same network always gives the same answer. */
const partsOf = (graph: Graph): string[][] =>
  getConnectedComponents(graph)
    .map((nodes) => nodes.map(({ id }) => id).sort())
    .sort((a, b) => b.length - a.length || (String(a[0]) < String(b[0]) ? -1 : 1));

/** Gives a function that says who loses touch in an outage. What was apart before it does not count. */
function cutOffIn(network: Network): (outage: Outage) => string[] {
  const partOf = new Map(partsOf(graphOf(network)).flatMap((part, at) => part.map((name) => [name, at])));
  return ({ from, ...outage }) => {
    const pieces = groupBy(partsOf(graphOf(network, outage)), ([name = ""]) => Number(partOf.get(name)));
    const lost = from
      ? (pieces[Number(partOf.get(from))] ?? []).filter((piece) => !piece.includes(from))
      : Object.values(pieces).flatMap(([_largest, ...rest]) => rest);
    return lost.flat().sort();
  };
}

export const findCutOff = (network: Network, outage: Outage): string[] => cutOffIn(network)(outage);

export function findPaths(network: Network, { from, to, limit }: PathQuery): Paths {
  const found = getShortestSimplePaths(graphOf(network), { from, to, limit: limit + 1 });
  const paths = found.slice(0, limit).map(({ steps }) => ({
    devices: [from, ...steps.map(({ node }) => node.id)],
    links: steps.map(({ edge, node }) => {
      const link = linkOf(network, edge);
      return link.peer === node.id ? link : reversed(link);
    }),
  }));
  return { paths, complete: found.length <= limit };
}

export function findWeakPoints(network: Network): WeakPoints {
  const graph = graphOf(network);
  const cutOffBy = cutOffIn(network);
  // Each point takes a pass over the whole network, so a large one has only its first points worked out.
  let passes = Math.floor(LIMITS.topologyWork / (network.devices.length + network.links.length));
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
    islands: partsOf(graph).slice(1),
  };
}
