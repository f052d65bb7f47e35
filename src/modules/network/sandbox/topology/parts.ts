// Finds a network's connected components ("parts"), and which of them is the main one.
import { difference, sumBy } from "es-toolkit";
import { type Link, type Network, type Outage, reversed } from "../../contract/topology.ts";
import { isWorking } from "./graph.ts";

/** A part this many times larger than any other is the main one, even if it holds less than half of the devices. */
const DOMINANT_RATIO = 5;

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

/** Returns a function that groups smaller parts by the one of `wholes` that contained them. */
export function piecesOf(wholes: Part[]): (parts: Part[]) => Map<Part | undefined, Part[]> {
  const wholeOf = new Map(wholes.flatMap((part) => part.map((name) => [name, part])));
  return (parts) => Map.groupBy(parts, ([name = ""]) => wholeOf.get(name));
}

/** The main piece, if one is clearly the largest. The pieces come largest first. */
export function clearlyLargest([largest = [], ...others]: Part[]): Part | undefined {
  const isMost = largest.length > sumBy(others, ({ length }) => length);
  return isMost || largest.length >= DOMINANT_RATIO * (others[0]?.length ?? 0) ? largest : undefined;
}

/**
 * Sorts last, whatever their size, the parts that are behind an outage: the other side reported the link down, and they
 * have given no output as recent.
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
