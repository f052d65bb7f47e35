// Works out which device each sighting refers to.
import { type Hostnames, portKey } from "../../../contract/network-names.ts";
import { asUnknown, cutNameResolver, doubtfulOf } from "./cut-names.ts";
import type { PortTest } from "./port-states.ts";
import { cableKey, isPortName } from "./ports.ts";
import { byPlace, endKey, keyOf, type Listing, type Sighting, sharedPortTest } from "./sightings.ts";

/** Factory default names. Two neighbours that report the same one are different devices. */
const UNNAMED =
  /^(?:localhost\d?|switch|router|ap|amnesiac|huawei|h3c|mikrotik|openwrt|sonic|cumulus|ubuntu|debian|raspberrypi|unknown|null|\(?none\)?|not advertised|n\/a|-+)(?:\.[\w.-]*)?$/i;

/** Finds names that several devices share, as when phones report their model: one port is on two cables at once. */
function namesOfSeveral(sightings: Sighting[]): Set<string> {
  const isShared = sharedPortTest(sightings);
  const claims = Map.groupBy(
    sightings.filter((seen) => seen.isCurrent && !isShared(seen)),
    (seen) => keyOf(endKey(seen.neighbor, seen.neighborPort), seen.protocol, String(seen.seenAt)),
  );
  const isTwice = (alike: Sighting[]): boolean =>
    new Set(alike.map(({ device, port }) => keyOf(device, cableKey(port)))).size > 1;
  return new Set(
    [...claims.values()]
      .filter(isTwice)
      .flatMap(([seen]) => (seen && isPortName(seen.neighborPort) ? seen.neighbor : [])),
  );
}

/**
 * A neighbour may send another name than its prompt shows, or only its MAC address. If at the same moment a collected
 * device lists this very cable from its other end, it is that device.
 */
function withoutAliases(sightings: Sighting[], listedNames: Set<string>): Sighting[] {
  const cableOf = (seen: Sighting, from: string, port: string, farPort: string): string =>
    keyOf(endKey(from, port), portKey(farPort), seen.protocol, String(seen.seenAt));
  const facing = Map.groupBy(
    sightings.filter(({ neighbor }) => listedNames.has(neighbor)),
    (seen) => cableOf(seen, seen.neighbor, seen.neighborPort, seen.port),
  );
  const isShared = sharedPortTest(sightings);
  const aliases = new Map(
    sightings.flatMap((seen) => {
      const [other, another] = facing.get(cableOf(seen, seen.device, seen.port, seen.neighborPort)) ?? [];
      const isAlias =
        other && !another && !listedNames.has(seen.neighbor) && !isShared(seen) && !isShared(other);
      return isAlias ? [[seen.neighbor, other.device]] : [];
    }),
  );
  return sightings.map((seen) => ({ ...seen, neighbor: aliases.get(seen.neighbor) ?? seen.neighbor }));
}

/** `names` has the inventory, and learns the neighbours' names. */
export function withDeviceNames(
  sightings: Sighting[],
  listings: Listing[],
  names: Hostnames,
  isWrongPort: PortTest,
): Sighting[] {
  const listedNames = new Set(names.all());
  const doubtful = doubtfulOf(sightings, names);
  const wholeName = (seen: Sighting): string =>
    UNNAMED.test(seen.neighbor) && !names.find(seen.neighbor)
      ? byPlace(seen.neighbor, seen)
      : names.adopt(seen.neighbor);

  // Whole names first, so that a cut one can be one of them.
  const whole = new Map(
    sightings.filter((seen) => !doubtful.has(seen)).map((seen) => [seen, wholeName(seen)]),
  );
  const resolve = cutNameResolver(sightings, doubtful, listings, names, isWrongPort);
  const named = sightings.map((seen) => {
    const resolved = whole.has(seen) || UNNAMED.test(seen.neighbor) ? undefined : resolve(seen);
    return { ...seen, ...(resolved ?? { neighbor: whole.get(seen) ?? wholeName(seen) }) };
  });

  const collected = new Set(listings.map(({ device }) => device));
  const several = namesOfSeveral(named);
  const apart = named.map((seen, at) => {
    const written = sightings[at] as Sighting;
    if (!several.has(seen.neighbor)) return seen;
    if (!listedNames.has(seen.neighbor)) return { ...seen, neighbor: byPlace(seen.neighbor, seen) };
    // Only one of these is the inventory's device, and without that device's own listing there is no telling which.
    const isGuess = doubtful.has(written) && !collected.has(seen.neighbor);
    return isGuess ? { ...seen, neighbor: asUnknown(written), isGuess: false } : seen;
  });
  return withoutAliases(apart, listedNames);
}
