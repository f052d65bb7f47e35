// The devices of one connected group as boxes in tiers, with a row for each end of a cable.
import { chunk, range, uniq } from "es-toolkit";
import { deviceLabel, portLabel } from "./labels.ts";
import type { Cable, Neighbors } from "./tiers.ts";

/** A device with more ports than this on one side has its name above them, and one with fewer beside them. */
const PORTS_BESIDE_NAME = 4;

/** From this many hosts, a switch has them on both sides, and a pair of switches has them in between. */
const MANY_HOSTS = 12;

type Side = "left" | "right";

export interface Port {
  box: Box;
  peer: Box;
  side: Side;
  label: string;
  cable: Cable;
  /** Its cable's place among those of the group, in order of port. */
  order: number;
  y: number;
}

export interface Box {
  /** Empty for the lane in which a cable passes through a tier. */
  name: string;
  label: string;
  tier: number;
  /** It is connected only to one switch, or to one pair. */
  isHost: boolean;
  ports: Record<Side, Port[]>;
  x: number;
  y: number;
  width: number;
}

/** A cable's way from one tier to the next, or within one. */
export type Span = [Port, Port];

export const { compare } = new Intl.Collator("en", { numeric: true });

export const rowsOf = ({ ports }: Box): number => Math.max(ports.left.length, ports.right.length);

export const isTwoSided = ({ ports }: Box): boolean => ports.left.length > 0 && ports.right.length > 0;

export const hasHeading = (box: Box): boolean =>
  rowsOf(box) > PORTS_BESIDE_NAME || (isTwoSided(box) && !box.isHost);

const newBox = (name: string, tier: number): Box => ({
  name,
  label: deviceLabel(name),
  tier,
  isHost: !name,
  ports: { left: [], right: [] },
  x: 0,
  y: 0,
  width: 0,
});

/** In the order of the ports of the switch that they hang on. */
function inPortOrder(hosts: Box[], hub: Box, cables: Cable[]): Box[] {
  const far = cables.flatMap((cable) => {
    if (cable.device === hub.name) return { name: cable.peer, port: cable.interface ?? "" };
    return cable.peer === hub.name ? { name: cable.device, port: cable.peer_interface ?? "" } : [];
  });
  const names = uniq(
    far.sort((a, b) => compare(a.port, b.port) || compare(a.name, b.name)).map(({ name }) => name),
  );
  return hosts.toSorted((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
}

/** Finds the lists of hosts, each of which is placed as one, and moves to other tiers what would make cables cross. */
function stackHosts(
  boxes: Map<string, Box>,
  neighbors: Neighbors,
  cables: Cable[],
  isWide: boolean,
): Box[][] {
  const around = ({ name }: Box): Box[] =>
    [...(neighbors.get(name) ?? [])].sort(compare).map((peer) => boxes.get(peer) as Box);
  const ends = [...boxes.values()].filter((box) => around(box).every(({ tier }) => tier < box.tier));
  const lists = [
    ...Map.groupBy(ends, (box) => JSON.stringify(around(box).map(({ name }) => name))).values(),
  ].map((hosts) => ({
    hosts,
    hubs: around(hosts[0] as Box),
  }));

  const paired = new Set<Box>();
  const stacks: Box[][] = [];
  for (const { hosts, hubs } of lists) {
    const [one, other] = hubs;
    if (!one || !other || hubs.length > 2 || hosts.length < MANY_HOSTS || hubs.some((hub) => paired.has(hub)))
      continue;
    paired.add(one).add(other);
    other.tier += 2;
    stacks.push(inPortOrder(hosts, one, cables));
  }
  const cores = [...boxes.values()].filter(({ tier }) => tier === 0);
  for (const {
    hosts,
    hubs: [hub, another],
  } of lists) {
    if (!hub || another) continue;
    const isHalved = isWide && cores.length === 1 && hub.tier === 0 && hosts.length >= MANY_HOSTS;
    const parts = chunk(inPortOrder(hosts, hub, cables), Math.ceil(hosts.length / (isHalved ? 2 : 1)));
    for (const host of hosts) host.tier = hub.tier + (isHalved && parts[0]?.includes(host) ? -1 : 1);
    stacks.push(...parts);
  }
  for (const host of stacks.flat()) host.isHost = true;
  return stacks;
}

function plugIn(cable: Cable, order: number, boxes: Map<string, Box>): Span[] {
  const [first, last] = [boxes.get(cable.device) as Box, boxes.get(cable.peer) as Box];
  const step = last.tier < first.tier ? -1 : 1;
  const way = [first, ...range(first.tier + step, last.tier, step).map((tier) => newBox("", tier)), last];
  const plug = (box: Box, peer: Box): Port => {
    const side = peer.tier > box.tier ? "right" : "left";
    const label = box.name && portLabel(box === first ? cable.interface : cable.peer_interface);
    const port: Port = { box, peer, side, label, cable, order, y: 0 };
    box.ports[side].push(port);
    return port;
  };
  return way.slice(1).map((box, at) => [plug(way[at] as Box, box), plug(box, way[at] as Box)]);
}

/** Gives every box in a stack, most of them alone, and each cable's spans. */
export function boxesOf(
  tiers: Map<string, number>,
  neighbors: Neighbors,
  cables: Cable[],
  isWide: boolean,
): { stacks: Box[][]; routes: Span[][] } {
  const boxes = new Map(
    [...tiers].sort(([a], [b]) => compare(a, b)).map(([name, tier]) => [name, newBox(name, tier)]),
  );
  const stacks = stackHosts(boxes, neighbors, cables, isWide);
  const routes = cables
    .toSorted((a, b) => compare(a.interface ?? "", b.interface ?? ""))
    .map((cable, order) => plugIn(cable, order, boxes));
  const lanes = routes.flatMap((spans) => spans.slice(1).map(([{ box }]) => box));
  const alone = [...[...boxes.values()].filter(({ isHost }) => !isHost), ...lanes];
  return { stacks: [...alone.map((box) => [box]), ...stacks], routes };
}
