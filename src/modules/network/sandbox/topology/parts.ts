// The parts into which a network falls, and which of them is still the network.
import { difference, sumBy } from "es-toolkit";
import { type Link, type Network, type Outage, reversed } from "../../contract/topology.ts";
import { isWorking } from "./graph.ts";

/** So many times the size of any other, a part is the network even among a hub's many leaves. */
const PLAINLY_LARGER = 5;

export type Part = string[];

/**
 * The groups that are connected in an outage, largest first and then by name, so that the same network always
 * gives the same answer. It builds no graph, since a graph for each outage fills an isolate's memory.
 */
export function partsOf(
  { devices, links }: Network,
  outage: Outage,
  isUsed: (link: Link) => boolean,
): Part[] {
  const partOf = new Map(difference(devices, outage.devices).map((name) => [name, [name]]));
  const failed = new Set(outage.links);
  for (const [at, link] of links.entries()) {
    const [one, other] = [partOf.get(link.device), partOf.get(link.peer)];
    if (!one || !other || one === other || failed.has(at) || !isUsed(link)) continue;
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

/** Gives a function that groups smaller parts by which of these they were in. */
export function piecesOf(wholes: Part[]): (parts: Part[]) => Map<Part | undefined, Part[]> {
  const wholeOf = new Map(wholes.flatMap((part) => part.map((name) => [name, part])));
  return (parts) => Map.groupBy(parts, ([name = ""]) => wholeOf.get(name));
}

/** Of pieces in order of size, the one that is plainly the network, if one is. */
export function plainlyLargest([largest = [], ...others]: Part[]): Part | undefined {
  const isMost = largest.length > sumBy(others, ({ length }) => length);
  return isMost || largest.length >= PLAINLY_LARGER * (others[0]?.length ?? 0) ? largest : undefined;
}

/**
 * Puts last the parts that are behind an outage, however large: the other side reported the link down, and nothing as
 * new has come from this one.
 */
export function liveFirst({ links }: Network, parts: Part[]): Part[] {
  const partOf = new Map(parts.flatMap((part) => part.map((name) => [name, part])));
  const confirmed = new Set(
    links.flatMap(({ device, peer, state }) => (state === "up" ? [device, peer] : [])),
  );
  const lastSeen = new Map<Part | undefined, string>();
  const lastSeenIn = (device: string): string => lastSeen.get(partOf.get(device)) ?? "";
  for (const { device, last_seen } of links.filter(isWorking))
    if (last_seen && last_seen > lastSeenIn(device)) lastSeen.set(partOf.get(device), last_seen);

  const isBehind = ({ device, peer, reported_by, last_seen }: Link): boolean =>
    last_seen !== null &&
    reported_by?.toLowerCase() === device.toLowerCase() &&
    partOf.get(device) !== partOf.get(peer) &&
    !confirmed.has(peer) &&
    (lastSeenIn(peer) <= last_seen || lastSeenIn(peer) < lastSeenIn(device));
  const behind = new Set(
    links
      .filter((link) => !isWorking(link))
      .flatMap((link) => [link, reversed(link)])
      .filter(isBehind)
      .map(({ peer }) => partOf.get(peer)),
  );
  return parts.toSorted((a, b) => Number(behind.has(a)) - Number(behind.has(b)));
}
