import { genShortestSimplePaths } from "@statelyai/graph";
import { type Link, type Network, type PathQuery, type Paths, reversed } from "../../api/topology.ts";
import { graphOf, isWorking, linkOf, passesOver } from "./graph.ts";

/** Less than one hop, even when each link of the longest path adds it. Sums of it are exact. */
const TIE_BREAK = 2 ** -16;

/** The ways between two devices, lightest first, with each link as seen from the end that comes first. */
function* waysOver(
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
  const [way = []] = waysOver(
    network,
    query,
    () => true,
    (link) => (isWorking(link) ? TIE_BREAK : 1),
  );
  return way.filter((link) => !isWorking(link));
}

export function findPaths(network: Network, query: PathQuery): Paths {
  const paths: Paths["paths"] = [];
  let passes = passesOver(network);
  for (const links of waysOver(network, query, isWorking, ({ state }) =>
    state === "up" ? 1 : 1 + TIE_BREAK,
  )) {
    if (paths.length === query.limit) return { paths, blocked_by: [], complete: false };
    const state = links.every((link) => link.state === "up") ? "up" : "unconfirmed";
    paths.push({ devices: [query.from, ...links.map(({ peer }) => peer)], links, state });
    // Finding the next path takes a pass for each hop of this one.
    passes -= links.length;
    if (passes < 0) return { paths, blocked_by: [], complete: false };
  }
  return { paths, blocked_by: paths.length > 0 ? [] : blockers(network, query), complete: true };
}
