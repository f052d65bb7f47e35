import { genShortestSimplePaths } from "@statelyai/graph";
import { uniq } from "es-toolkit";
import {
  knownStartOf,
  type Link,
  type Network,
  type PathQuery,
  type Paths,
  reversed,
} from "../../contract/topology.ts";
import { graphOf, isWorking, linkOf, passesOver } from "./graph.ts";

/** Less than one hop, even when each link of the longest path adds it. Sums of it are exact. */
const TIE_BREAK = 2 ** -16;

/** The paths between two devices, lowest weight first. Each link points in the direction of travel. */
function* shortestPaths(
  network: Network,
  { from, to }: PathQuery,
  isUsed: (link: Link) => boolean,
  weightOf: (link: Link) => number,
): Generator<Link[], undefined> {
  const getWeight = (edge: { id: string }): number => weightOf(linkOf(network, edge));
  for (const { steps } of genShortestSimplePaths(graphOf(network, isUsed), { from, to, getWeight }))
    yield steps.map(({ edge, node }) => {
      const link = linkOf(network, edge);
      return link.peer === node.id ? link : reversed(link);
    });
}

/** The fewest links that would have to come back up. */
function blockers(network: Network, query: PathQuery): Link[] {
  const [path = []] = shortestPaths(
    network,
    query,
    () => true,
    (link) => (isWorking(link) ? TIE_BREAK : 1),
  );
  return path.filter((link) => !isWorking(link));
}

/** The truncated names that would complete a path, if the devices that share such a prefix were one device. */
function joiningNames({ devices, links }: Network, query: PathQuery): string[] {
  const starts = uniq(devices.flatMap((name) => knownStartOf(name) ?? []));
  const [template] = links;
  if (starts.length === 0 || !template) return [];
  // A node for each prefix. The line break keeps it from clashing with a device of that exact name.
  const nodeOf = (start: string): string => `\n${start.toLowerCase()}`;
  const nodes = new Map(starts.map((start) => [nodeOf(start), start]));
  const lengths = uniq(starts.map(({ length }) => length));
  const guesses = devices.flatMap((device) =>
    uniq(lengths.map((length) => nodeOf((knownStartOf(device) ?? device).slice(0, length))))
      .filter((peer) => nodes.has(peer))
      .map((peer): Link => ({ ...template, device, peer, state: "unconfirmed" })),
  );
  const joined = { devices: [...devices, ...nodes.keys()], links: [...links, ...guesses] };
  const [path = []] = shortestPaths(joined, query, isWorking, ({ peer }) =>
    nodes.has(peer) ? 1 : TIE_BREAK,
  );
  // Two known devices are not one, however alike their names.
  const isPossible = path.every(
    ({ device, peer }, at) =>
      !nodes.has(peer) || knownStartOf(device) || knownStartOf(path[at + 1]?.peer ?? ""),
  );
  return isPossible ? path.flatMap(({ peer }) => nodes.get(peer) ?? []) : [];
}

export function findPaths(network: Network, query: PathQuery): Paths {
  const paths: Paths["paths"] = [];
  const found = { paths, blocked_by: [], may_join_through: [] };
  let passes = passesOver(network);
  for (const links of shortestPaths(network, query, isWorking, ({ state }) =>
    state === "up" ? 1 : 1 + TIE_BREAK,
  )) {
    if (paths.length === query.limit) return { ...found, complete: false };
    const state = links.every((link) => link.state === "up") ? "up" : "unconfirmed";
    paths.push({ devices: [query.from, ...links.map(({ peer }) => peer)], links, state });
    // Finding the next path takes a pass for each hop of this one.
    passes -= links.length;
    if (passes < 0) return { ...found, complete: false };
  }
  if (paths.length > 0) return { ...found, complete: true };
  return {
    paths,
    blocked_by: blockers(network, query),
    may_join_through: joiningNames(network, query),
    complete: true,
  };
}
