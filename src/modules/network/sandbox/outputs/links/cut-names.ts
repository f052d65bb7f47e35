// Resolves neighbour names that a brief listing has truncated. A name that fits several devices stays unknown.
import { maxBy, memoize, uniq } from "es-toolkit";
import { type Hostnames, isAddress } from "../../../contract/network-names.ts";
import { unknownDevice } from "../../../contract/topology.ts";
import type { PortTest } from "./port-states.ts";
import { isPortName, numbersOf, portFit } from "./ports.ts";
import { byPlace, keyOf, type Listing, type Sighting } from "./sightings.ts";

/** Where `show lldp neighbors` cuts a name on IOS, and on the platforms that follow it. */
const USUAL_WIDTH = 20;
const WIDER_PLATFORMS = ["juniper_junos", "arista_eos"];

/** Other listings have other widths, but none is narrower than this. */
const LEAST_WIDTH = 12;

const CUT_MARK = /(?:\.{2,}|…|~)$/;

/** The best that `portFit` gives for both ends of a cable. */
const BOTH_PORTS_FIT = 4;

const ANY_PORT = "*";

/** Other output that names the device at the far end of a cable. */
interface Witness {
  name: string;
  score: number;
  seenAt: number;
  /** False if the witness's own listing also has a truncated name, which fits several devices. */
  isSure: boolean;
}

const stemOf = ({ neighbor }: Sighting): string => neighbor.replace(CUT_MARK, "");

export const asUnknown = (seen: Sighting): string => byPlace(unknownDevice(stemOf(seen)), seen);

const looksCut = ({ neighbor, protocol, platform, isWidest }: Sighting): boolean =>
  CUT_MARK.test(neighbor) ||
  (isWidest &&
    neighbor.length === USUAL_WIDTH &&
    protocol === "lldp" &&
    !isAddress(neighbor) &&
    !WIDER_PLATFORMS.includes(platform));

/** Gives a function that finds the names which begin with a stem. */
function prefixIndex(names: string[]): (stem: string) => string[] {
  const byStart = memoize((length: number) =>
    Map.groupBy(names, (name) => name.slice(0, length).toLowerCase()),
  );
  return (stem) => byStart(stem.length).get(stem.toLowerCase()) ?? [];
}

/** The sightings whose names may be cut. `names` has the inventory. */
export function doubtfulOf(sightings: Sighting[], names: Hostnames): Set<Sighting> {
  const beginning = prefixIndex(names.all());
  const beginsKnownName = ({ isWidest, neighbor }: Sighting): boolean =>
    isWidest &&
    neighbor.length >= LEAST_WIDTH &&
    !isAddress(neighbor) &&
    !names.find(neighbor) &&
    beginning(neighbor).length > 0;
  return new Set(sightings.filter((seen) => looksCut(seen) || beginsKnownName(seen)));
}

/** Gives a function that finds what the far end says of a cable, and what another command says of its port. */
function witnessFinder(
  sightings: Sighting[],
  doubtful: Set<Sighting>,
  couldBe: (seen: Sighting) => Set<string>,
): (seen: Sighting) => Witness[] {
  const claimOf = ({ neighborPort }: Sighting): string =>
    isPortName(neighborPort) ? numbersOf(neighborPort) : ANY_PORT;
  // Indexed by port and not by name, since a thousand devices may share a prefix.
  const byPorts = Map.groupBy(sightings, (seen) => keyOf(numbersOf(seen.port), claimOf(seen)));
  const byDevice = Map.groupBy(sightings, ({ device }) => device);
  const facing = (seen: Sighting): Sighting[] =>
    claimOf(seen) === ANY_PORT
      ? [...couldBe(seen)].flatMap((name) => byDevice.get(name) ?? [])
      : [numbersOf(seen.port), ANY_PORT].flatMap((claim) => byPorts.get(keyOf(claimOf(seen), claim)) ?? []);

  return (seen) => {
    const far = facing(seen)
      .filter((other) => couldBe(seen).has(other.device) && couldBe(other).has(seen.device))
      .map((other) => ({
        name: other.device,
        score: portFit(seen.neighborPort, other.port) + portFit(other.neighborPort, seen.port),
        seenAt: other.seenAt,
        isSure: couldBe(other).size === 1,
      }));
    const near = (byDevice.get(seen.device) ?? [])
      .filter((other) => other.port === seen.port && !doubtful.has(other))
      .filter(
        (other) => !isPortName(other.neighborPort) || portFit(seen.neighborPort, other.neighborPort) >= 0,
      )
      .flatMap((other) =>
        [...couldBe(other)].map((name) => ({
          name,
          score: BOTH_PORTS_FIT,
          seenAt: other.seenAt,
          isSure: true,
        })),
      )
      .filter(({ name }) => couldBe(seen).has(name));
    return [...far, ...near].filter(({ name, score }) => score >= 0 && name !== seen.device);
  };
}

function bestWitnessed(witnesses: Witness[]): string[] {
  const topScore = maxBy(witnesses, ({ score }) => score)?.score;
  const best = witnesses.filter(({ score }) => score === topScore);
  // If two devices have each had this very cable, it was moved, and the later one has it.
  const latest = maxBy(
    best.filter(({ isSure, score }) => isSure && score > 0),
    ({ seenAt }) => seenAt,
  );
  return uniq(best.filter(({ seenAt }) => seenAt >= (latest?.seenAt ?? 0)).map(({ name }) => name));
}

/** Returns a function that names the device behind a truncated name, or returns undefined if the name is complete. */
export function cutNameResolver(
  sightings: Sighting[],
  doubtful: Set<Sighting>,
  listings: Listing[],
  names: Hostnames,
  isWrongPort: PortTest,
): (seen: Sighting) => Pick<Sighting, "neighbor" | "isGuess"> | undefined {
  const beginning = prefixIndex(
    uniq([...names.all(), ...sightings.filter((seen) => !doubtful.has(seen)).map(stemOf)]),
  );
  const known = (written: string[]): Set<string> =>
    new Set(written.flatMap((name) => names.find(name) ?? []));
  const fitting = memoize((stem: string) => known([stem, ...beginning(stem)]));
  const couldBe = memoize((seen: Sighting) =>
    doubtful.has(seen) ? fitting(stemOf(seen)) : known([seen.neighbor]),
  );
  const witnessesOf = witnessFinder(sightings, doubtful, couldBe);
  const whole = Map.groupBy(
    listings.filter(({ isRead, port }) => isRead && !port),
    ({ device }) => device,
  );

  return (seen) => {
    const unknown = { neighbor: asUnknown(seen) };
    const [witnessed, rival] = bestWitnessed(witnessesOf(seen));
    if (witnessed) return rival ? unknown : { neighbor: witnessed };
    const stem = stemOf(seen);
    const candidates = [...couldBe(seen)].filter((name) => name !== seen.device);
    // A name that is cut in its domain still says which host it is.
    if (stem.includes(".") && candidates.length <= 1 && !candidates[0]?.includes(".")) {
      const [neighbor = looksCut(seen) ? `${stem}…` : undefined] = candidates;
      return neighbor ? { neighbor } : undefined;
    }

    const isWhole = (name: string): boolean => name === names.find(seen.neighbor);
    // A device whose own listing or ports lack this cable is not at its other end.
    const [only, another] = candidates.filter(
      (name) =>
        !whole.get(name)?.some(({ protocol }) => protocol === seen.protocol) &&
        (isWhole(name) || !isWrongPort(name, seen)),
    );
    if (!only) return looksCut(seen) ? unknown : undefined;
    // Where the width is not known, `sw-1` may be a device of its own, and not the start of `sw-10`.
    const isMidWord = /^[a-z]{2}/i.test(only.slice(stem.length - 1));
    return !another && (looksCut(seen) || isMidWord)
      ? { neighbor: only, isGuess: !isWhole(only) && !stem.includes(".") }
      : unknown;
  };
}
