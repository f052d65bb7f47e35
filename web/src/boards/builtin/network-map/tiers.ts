// Sorts a network into the tiers in which an engineer would draw it: the core first, and the hosts last.
import { maxBy, minBy, sortBy } from "es-toolkit";
import type { Link } from "../../../../../src/modules/network/contract/topology.ts";

export type Cable = Pick<Link, "device" | "interface" | "peer" | "peer_interface"> & {
  /** Absent if the data has no such column. */
  state?: Link["state"];
  /** Shown when it is pointed at. */
  note?: string;
  isMarked?: boolean;
};

export type Neighbors = Map<string, Set<string>>;

export function neighborsIn(cables: Cable[]): Neighbors {
  const neighbors: Neighbors = new Map();
  for (const { device, peer } of cables) {
    neighbors.set(device, (neighbors.get(device) ?? new Set<string>()).add(peer));
    neighbors.set(peer, (neighbors.get(peer) ?? new Set<string>()).add(device));
  }
  return neighbors;
}

/** How far each device is from the nearest of these, nearest first. */
function hopsFrom(neighbors: Neighbors, starts: string[]): Map<string, number> {
  const hops = new Map(starts.map((name) => [name, 0]));
  for (const [name, count] of hops)
    for (const next of neighbors.get(name) ?? []) if (!hops.has(next)) hops.set(next, count + 1);
  return hops;
}

/** The device from which the other switches are nearest, and its redundant partners. */
function coreOf(neighbors: Neighbors, names: string[]): string[] {
  const around = (name: string): string[] => [...(neighbors.get(name) ?? [])];
  const switches = new Set(names.filter((name) => around(name).length > 1));
  const reaches = new Map(
    [...switches].map((name) => {
      const hops = [...hopsFrom(neighbors, [name])].filter(([other]) => switches.has(other));
      return [name, hops.at(-1)?.[1] ?? 0];
    }),
  );
  const least = minBy([...reaches.values()], (reach) => reach);
  const central = [...switches].filter((name) => reaches.get(name) === least);
  const switchesAround = (name: string): string[] => around(name).filter((other) => switches.has(other));
  const first = maxBy(central, (name) => switchesAround(name).length * names.length + around(name).length);
  if (!first) return names.slice(0, 1);
  const isPartner = (name: string): boolean => {
    const shared = around(name).filter((other) => neighbors.get(first)?.has(other)).length;
    return shared >= (neighbors.get(first)?.has(name) ? 2 : 3) && shared > switchesAround(first).length / 2;
  };
  const partners = central.filter((name) => name === first || isPartner(name));
  // In a full mesh every device is a partner of every other.
  return partners.length < switches.size ? partners : [first];
}

/** Each connected group's devices with their tiers, largest group first. */
export function tiersOf(neighbors: Neighbors): Map<string, number>[] {
  const groups: Map<string, number>[] = [];
  for (const name of neighbors.keys()) {
    if (groups.some((group) => group.has(name))) continue;
    groups.push(hopsFrom(neighbors, coreOf(neighbors, [...hopsFrom(neighbors, [name]).keys()])));
  }
  return sortBy(groups, [({ size }) => -size]);
}

/** The cables nearest to a device, or else to the best connected one. */
export function nearest(
  cables: Cable[],
  wanted: string | undefined,
  count: number,
): { centre: string; cables: Cable[] } {
  const neighbors = neighborsIn(cables);
  const [busiest = ""] = maxBy([...neighbors], ([, { size }]) => size) ?? [];
  const centre = wanted && neighbors.has(wanted) ? wanted : busiest;
  const places = new Map([...hopsFrom(neighbors, [centre]).keys()].map((name, at) => [name, at]));
  const placeOf = (name: string): number => places.get(name) ?? neighbors.size;
  const ranked = sortBy(cables, [({ device, peer }) => Math.max(placeOf(device), placeOf(peer))]);
  return { centre, cables: ranked.slice(0, count) };
}
