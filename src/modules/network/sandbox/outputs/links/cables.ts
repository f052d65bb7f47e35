// Joins sightings into cables: one for each, however many ends, protocols and captures report it.
import { sortBy } from "es-toolkit";
import { cableKey, isBundle, isPortName, portFit } from "./ports.ts";
import { endKey, keyOf, type Sighting, sharedPortTest } from "./sightings.ts";

export interface End {
  device: string;
  port: string;
  /** What this end has reported of the cable, which may be nothing. */
  sightings: Sighting[];
}

export interface Cable {
  ends: [End, End];
  sightings: Sighting[];
  lastSeen: number;
}

/** What one end reports of a cable. `best` is the sighting that says most about the other end. */
type Half = End & { best: Sighting };

const lastSeenOf = (sightings: Sighting[]): number => Math.max(...sightings.map(({ seenAt }) => seenAt));

/** The sightings that one device has of one neighbour, by cable. */
function halvesOf(sightings: Sighting[]): Half[] {
  const halves: Half[] = [];
  const ranked = sortBy(sightings, [
    ({ neighborPort }) => Number(!isPortName(neighborPort)),
    ({ seenAt }) => -seenAt,
    ({ port }) => port.length,
  ]);
  for (const seen of ranked) {
    const half = halves.find(
      ({ port, best }) =>
        cableKey(port) === cableKey(seen.port) && portFit(seen.neighborPort, best.neighborPort) >= 0,
    );
    if (half) half.sightings.push(seen);
    else halves.push({ device: seen.device, port: seen.port, sightings: [seen], best: seen });
  }
  // A bundle that is listed beside its member ports is not an extra cable.
  const members = halves.filter(({ port }) => !isBundle(port));
  return members.length > 0 ? members : halves;
}

const isListed = ({ sightings }: End): boolean => sightings.some(({ isCurrent }) => isCurrent);

/** Scores how well two halves match. Below zero means that they are not the ends of one cable. */
function matchOf(one: Half, other: Half): number {
  const fits = [portFit(one.best.neighborPort, other.port), portFit(other.best.neighborPort, one.port)];
  // If both were seen at once and one port name matches exactly, ignore a mismatch in the other, which may be garbled.
  const isOneMoment = one.best.seenAt === other.best.seenAt && fits.includes(2);
  const score = fits.reduce((sum, each) => sum + (isOneMoment ? Math.max(0, each) : each));
  return score + Number(isListed(one) === isListed(other)) / 2;
}

function cableOf(near: Half, far?: Half): Cable {
  const sightings = [...near.sightings, ...(far?.sightings ?? [])];
  const { neighbor: device, neighborPort: port } = near.best;
  return { ends: [near, far ?? { device, port, sightings: [] }], sightings, lastSeen: lastSeenOf(sightings) };
}

function cablesBetween(sightings: Sighting[]): Cable[] {
  // A cable between two ports of one device has both its ends in one listing.
  const sideOf = ({ device, neighbor, port, neighborPort }: Sighting): string =>
    device === neighbor ? String(cableKey(port) < cableKey(neighborPort)) : device;
  const sides = sortBy([...Map.groupBy(sightings, sideOf)], [([side]) => side.toLowerCase()]);
  const [ours = [], theirs = []] = sides.map(([, own]) => halvesOf(own));
  const matches = ours
    .flatMap((near) => theirs.map((far) => ({ near, far, score: matchOf(near, far) })))
    .filter(({ score }) => score >= 0)
    .sort((a, b) => b.score - a.score);
  const free = new Set([...ours, ...theirs]);
  const cables: Cable[] = [];
  for (const { near, far } of matches) {
    if (!free.has(near) || !free.has(far)) continue;
    free.delete(near);
    free.delete(far);
    cables.push(cableOf(near, far));
  }
  const hasMembers = [...ours, ...theirs].some(({ port }) => !isBundle(port));
  return [
    ...cables,
    ...[...free].filter(({ port }) => !hasMembers || !isBundle(port)).map((half) => cableOf(half)),
  ];
}

/** Leaves out each cable one of whose ports has since been seen, from either side, to lead elsewhere. */
function withoutMoved(cables: Cable[], isShared: (seen: Sighting) => boolean): Cable[] {
  const isSure = ({ port, sightings }: End): boolean => sightings.length > 0 || isPortName(port);
  const uses = cables.flatMap((cable) => cable.ends.filter(isSure).map((end) => ({ cable, end })));
  const byPort = Map.groupBy(uses, ({ end }) => endKey(end.device, end.port));
  const isOnSharedPort = ({ sightings }: Cable): boolean =>
    sightings.some((seen) => seen.isCurrent && isShared(seen));

  function hasMoved(cable: Cable, { device, port }: End): boolean {
    // CDP passes through a switch that speaks only LLDP, so each protocol may see another neighbour.
    const protocols = new Set(cable.sightings.map(({ protocol }) => protocol));
    return (byPort.get(endKey(device, port)) ?? []).some(
      ({ cable: other }) =>
        other !== cable &&
        other.sightings.some(
          (seen) =>
            seen.seenAt > cable.lastSeen &&
            protocols.has(seen.protocol) &&
            (seen.device === device || !(isOnSharedPort(cable) || isOnSharedPort(other))),
        ),
    );
  }
  return cables.filter((cable) => !cable.ends.filter(isSure).some((end) => hasMoved(cable, end)));
}

/** In the order in which they are first listed. */
export function cablesOf(sightings: Sighting[]): Cable[] {
  const places = new Map(sightings.map((seen, at) => [seen, at]));
  const placeOf = (seen: Sighting): number => Number(places.get(seen));
  const pairs = Map.groupBy(sightings, ({ device, neighbor }) => keyOf(...[device, neighbor].sort()));
  const cables = [...pairs.values()].flatMap(cablesBetween);
  for (const cable of cables) cable.sightings.sort((a, b) => placeOf(a) - placeOf(b));
  return sortBy(withoutMoved(cables, sharedPortTest(sightings)), [
    (cable) => placeOf(cable.sightings[0] as Sighting),
  ]);
}
