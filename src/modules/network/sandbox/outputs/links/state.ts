// Whether each cable is up, by the newest evidence from either end.
import { maxBy } from "es-toolkit";
import { type LinkReason, type LinkState, STATE_BY_REASON } from "../../../contract/topology.ts";
import type { Cable, End } from "./cables.ts";
import { HOLD_MS, type PortState } from "./port-states.ts";
import { cableKey } from "./ports.ts";
import { endKey, type Listing } from "./sightings.ts";

const HOUR_MS = 3600_000;

/** One collection may take this long, in several uploads. */
const COLLECTION_MS = 6 * HOUR_MS;

/** What was last seen this long before the newest listing of any device no longer counts as up. */
const STALE_MS = 7 * 24 * HOUR_MS;

export interface Verdict {
  state: LinkState;
  reason: LinkReason | null;
  /** The device whose output gave the reason. */
  device: string | null;
  at: number;
}

const because = (reason: LinkReason, device: string | null, at: number): Verdict => ({
  state: STATE_BY_REASON[reason],
  reason,
  device,
  at,
});

const newest = <T extends { at: number }>(items: T[]): T | undefined => maxBy(items, ({ at }) => at);

function verdictOn(cable: Cable, listings: Map<string, Listing[]>, ports: Map<string, PortState>): Verdict {
  const { ends, lastSeen } = cable;
  const states = ends.flatMap(({ device, port }) => ports.get(endKey(device, port)) ?? []);
  const working = newest(states.filter(({ fault }) => !fault));
  // A neighbour stays listed briefly after its port goes down, so only a port that is up overrules such a fault.
  const faults = states.filter(
    ({ fault, at }) => fault && (at >= lastSeen || (at >= lastSeen - HOLD_MS && at >= (working?.at ?? 0))),
  );
  const fault = faults.find((port) => port.fault === "port_shut") ?? newest(faults);
  if (fault?.fault) {
    const isOvertaken = working && faults.every(({ at }) => at < working.at);
    return isOvertaken
      ? because("ends_disagree", fault.device, working.at)
      : because(fault.fault, fault.device, fault.at);
  }

  const listingsSince = (end: End): Listing[] =>
    (listings.get(end.device) ?? []).filter(
      ({ at, port, protocol }) =>
        at >= lastSeen &&
        (!port || cableKey(port) === cableKey(end.port)) &&
        cable.sightings.some((seen) => seen.protocol === protocol),
    );
  const stillLists = (end: End): boolean =>
    end.sightings.some((seen) => seen.isCurrent && seen.seenAt === lastSeen);
  const absences = ends.flatMap((end) => {
    const lacking = listingsSince(end).filter(
      ({ isRead, at }) => isRead && (at > lastSeen || !stillLists(end)),
    );
    // An end that never listed the other may not be able to, as when LLDP is sent only one way.
    const weighed = lacking.map(({ device, at, protocol }) => ({
      device,
      at,
      isLoss: end.sightings.some((seen) => seen.protocol === protocol) || at > lastSeen + COLLECTION_MS,
    }));
    const doubts = weighed.filter(({ at }) => at > lastSeen && !stillLists(end));
    return newest(weighed.filter(({ isLoss }) => isLoss)) ?? newest(doubts) ?? [];
  });

  const losses = absences.filter(({ isLoss }) => isLoss);
  const loss = newest(losses);
  if (loss && losses.length === 2) {
    // One port that is up may have been recabled. If both are up, LLDP may only have been turned off on the link.
    const areBothUp = losses.every(({ device, at }) =>
      states.some((port) => port.device === device && !port.fault && port.at >= at),
    );
    const isUpSince = working && working.at > loss.at;
    return because(areBothUp || isUpSince ? "port_up_only" : "neighbor_gone", loss.device, loss.at);
  }
  if (loss?.at === lastSeen && ends.some(stillLists)) return because("ends_disagree", loss.device, loss.at);
  if (loss)
    return because(working && working.at >= loss.at ? "port_up_only" : "neighbor_gone", loss.device, loss.at);
  if (absences[0]) return because("ends_disagree", absences[0].device, absences[0].at);

  const confirmedAt = Math.max(lastSeen, working?.at ?? 0);
  const isListed = ends.some(stillLists);
  const unread = newest(ends.flatMap(listingsSince).filter(({ isRead }) => !isRead));
  if (unread && (unread.at > confirmedAt || !isListed))
    return because("not_read", unread.device, confirmedAt);
  if (!isListed) return because("not_collected", null, confirmedAt);
  return { state: "up", reason: null, device: null, at: confirmedAt };
}

/** Evidence from before this is out of date: the network has been collected again since. */
function staleBefore(listings: Map<string, Listing[]>): number {
  const times = [...listings.values()].flatMap((own) => newest(own.filter(({ isRead }) => isRead))?.at ?? []);
  times.sort((a, b) => a - b);
  return Math.max((times[Math.floor(times.length / 2)] ?? 0) - COLLECTION_MS, (times.at(-1) ?? 0) - STALE_MS);
}

/** The devices that have lost a link and have given no output since. They may be dead. */
function silentDevices(
  judged: { cable: Cable; verdict: Verdict }[],
  listings: Map<string, Listing[]>,
  ports: PortState[],
): Set<string> {
  const endsIn = (wanted: LinkState) =>
    judged
      .filter(({ verdict }) => verdict.state === wanted)
      .flatMap(({ cable, verdict }) =>
        cable.ends.map(({ device }) => ({ device, at: verdict.at, lastSeen: cable.lastSeen })),
      );
  const answered = [...listings.values()].flat().filter(({ isRead }) => isRead);
  const signs = Map.groupBy([...answered, ...ports, ...endsIn("up")], ({ device }) => device);
  const silent = endsIn("down").filter(
    ({ device, at, lastSeen }) =>
      !signs.get(device)?.some((sign) => sign.at >= at) &&
      // It has reported the loss itself, in an earlier upload.
      !listings.get(device)?.some((own) => own.isRead && own.at > lastSeen),
  );
  return new Set(silent.map(({ device }) => device));
}

/** One for each cable, in order. */
export function verdictsOn(cables: Cable[], listings: Listing[], ports: Map<string, PortState>): Verdict[] {
  const byDevice = Map.groupBy(listings, ({ device }) => device);
  const judged = cables.map((cable) => ({ cable, verdict: verdictOn(cable, byDevice, ports) }));

  const silent = silentDevices(judged, byDevice, [...ports.values()]);
  const stale = staleBefore(byDevice);
  return judged.map(({ cable, verdict }) => {
    if (verdict.state !== "up") return verdict;
    if (verdict.at < stale || cable.ends.some(({ device }) => silent.has(device)))
      return because("not_collected", null, verdict.at);
    const isGuess = cable.sightings.every((seen) => seen.isGuess);
    return isGuess ? because("name_cut", cable.ends[0].device, verdict.at) : verdict;
  });
}
