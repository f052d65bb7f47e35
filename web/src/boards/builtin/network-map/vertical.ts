// Where each box and port goes within its tier.
import { Graph, layout } from "@dagrejs/dagre";
import { mean, median, range, sortBy, sumBy, uniq } from "es-toolkit";
import { type Box, compare, hasHeading, type Port, rowsOf, type Span } from "./boxes.ts";

export const ROW = 22;

const GAP = 8;
const SWEEPS = 6;

type Stack = Box[];

export const heightOf = (box: Box): number => (rowsOf(box) + Number(hasHeading(box))) * ROW;

/** The same for switches that can change places without a cable crossing another, such as a redundant pair. */
function wiringOf({ name, tier, ports }: Box): string {
  const shared = ports.right.filter(({ peer }) =>
    peer.ports.left.some((back) => back.peer.tier === tier && back.peer.name !== name),
  );
  const peers = [...ports.left.filter(({ peer }) => peer.tier < tier), ...shared].map(
    ({ peer }) => peer.name,
  );
  return JSON.stringify([tier, uniq(peers).sort()]);
}

/** Has dagre order each tier for few crossings. Where that leaves a choice, names decide. */
function orderTiers(stacks: Stack[]): Stack[][] {
  const graph = new Graph().setGraph({});
  const idOf = new Map(stacks.flatMap((stack, at) => stack.map((box) => [box, String(at)])));
  for (const at of stacks.keys()) graph.setNode(String(at), { width: 1, height: 1 });
  for (const [box, id] of idOf)
    for (const { peer } of box.ports.right.toSorted((a, b) => compare(a.peer.name, b.peer.name)))
      graph.setEdge(id, String(idOf.get(peer)), {});
  const alike = Map.groupBy(
    stacks.flat().filter(({ isHost }) => !isHost),
    wiringOf,
  );
  const constraints = [...alike.values()].flatMap((boxes) =>
    boxes
      .slice(1)
      .map((box, at) => ({ left: String(idOf.get(boxes[at] as Box)), right: String(idOf.get(box)) })),
  );
  layout(graph, { constraints });
  const ordered = sortBy(stacks, [
    ([box]) => box?.tier,
    ([box]) => graph.node(String(idOf.get(box as Box))).x,
  ]);
  return [...Map.groupBy(ordered, ([box]) => box?.tier).values()];
}

/** Ports are in the order of the devices that they lead to, so that one device's cables never cross. */
function placePorts(box: Box): void {
  // Cables within a tier loop out and back, from the nearer end of the box, and parallel ones nest.
  const bearing = ({ peer }: Port): number => (peer.tier === box.tier ? Math.sign(peer.y - box.y) : 0);
  for (const ports of Object.values(box.ports)) {
    ports.sort(
      (a, b) =>
        bearing(a) - bearing(b) ||
        (bearing(a) ? -1 : 1) * (a.peer.y - b.peer.y) ||
        (bearing(a) < 0 ? -1 : 1) * (a.order - b.order),
    );
    const first = box.y + (Number(hasHeading(box)) + (rowsOf(box) - ports.length) / 2 + 0.5) * ROW;
    for (const [at, port] of ports.entries()) port.y = first + at * ROW;
  }
}

function shift(boxes: Box[], by: number): void {
  for (const placed of boxes.flatMap((box) => [box, ...box.ports.left, ...box.ports.right])) placed.y += by;
}

/**
 * Moves a tier's stacks to where their cables are level. Those that would then overlap close up and move as one.
 * dagre's own coordinates line up the middles of boxes, which is far from that when one has 48 ports.
 */
function level(tier: Stack[], farEnds: Map<Port, Port>): void {
  const pullOn = (boxes: Box[]): number => {
    const ports = boxes
      .flatMap(({ ports: { left, right } }) => [...left, ...right])
      .filter(({ box, peer }) => box.tier !== peer.tier);
    const pulls = ports.map((port) => (farEnds.get(port) as Port).y - port.y);
    if (pulls.length === 0) return 0;
    // One switch lines up with most of its cables, and several share the slope.
    return boxes.filter(({ isHost }) => !isHost).length > 1 ? mean(pulls) : median(pulls);
  };
  const roomBetween = (above: Box[], below: Box[]): number => {
    const last = above.at(-1) as Box;
    return (below[0] as Box).y - last.y - heightOf(last) - GAP;
  };
  const runs: Box[][] = [];
  for (const stack of tier) {
    let run = stack;
    shift(run, pullOn(run));
    for (let above = runs.at(-1); above && roomBetween(above, run) < 0; above = runs.at(-1)) {
      shift(run, -roomBetween(above, run));
      run = [...(runs.pop() ?? []), ...run];
      shift(run, pullOn(run));
    }
    runs.push(run);
  }
}

export function placeVertically(stacks: Stack[], spans: Span[], top: number): void {
  const farEnds = new Map(
    spans.flatMap(([one, other]): Span[] => [
      [one, other],
      [other, one],
    ]),
  );
  const tiers = orderTiers(stacks);
  for (const tier of tiers) {
    let y = -sumBy(tier.flat(), heightOf) / 2;
    for (const box of tier.flat()) {
      box.y = y;
      y += heightOf(box);
    }
  }
  const boxes = stacks.flat();
  boxes.forEach(placePorts);
  for (const sweep of range(SWEEPS))
    for (const tier of sweep % 2 ? tiers : tiers.toReversed()) level(tier, farEnds);
  shift(boxes, top - Math.min(...boxes.map(({ y }) => y)));
}
