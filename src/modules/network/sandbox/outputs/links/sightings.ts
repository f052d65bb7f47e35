// Reads the rows of current and earlier LLDP and CDP listings.
import type { Capture, FormerNeighbor } from "../../../contract/network.ts";
import { portKey } from "../../../contract/network-names.ts";
import { current } from "../merge.ts";
import { neighborRow } from "../rows.ts";
import { isPortName } from "./ports.ts";

/** One row of a listing. */
export interface Sighting {
  device: string;
  port: string;
  neighbor: string;
  /** As the neighbour sent it, which may be a description, a number or a MAC address. */
  neighborPort: string;
  protocol: string;
  seenAt: number;
  /** Whether the device's newest listing of this kind has it. */
  isCurrent: boolean;
  /** Whether the name fills its column in a brief listing, and so may be truncated. */
  isWidest: boolean;
  /** Whether `neighbor` is a guess: the only known device that starts with a truncated name. */
  isGuess?: boolean;
  platform: string;
}

export interface Listing {
  device: string;
  protocol: string;
  at: number;
  /** Set if the command asked about one port. */
  port: string | undefined;
  /** False for an error or cut-off output, which does not show that a neighbour has gone. */
  isRead: boolean;
}

export const keyOf = (...parts: string[]): string => parts.join("\n").toLowerCase();

export const endKey = (device: string, port: string): string => keyOf(device, portKey(port));

/** Names a neighbour by where it was seen. */
export const byPlace = (name: string, { device, port }: Sighting): string => `${name} on ${device} ${port}`;

const protocolOf = (command: string): string => (command.includes("cdp") ? "cdp" : "lldp");

const portAskedAbout = (command: string): string | undefined =>
  [/ ([a-z-]+\d\S*)/, / ([a-z-]+ \d\S*)/]
    .map((form) => form.exec(command)?.[1])
    .find((port) => port && isPortName(port));

const isBrief = (command: string): boolean => /^show (?:lldp|cdp) neighbors?$| (?:brief|list)$/.test(command);

export function listingsOf(captures: Omit<Capture, "parsed">[]): Listing[] {
  return captures.map(({ device, command, status, collected_at }) => ({
    device,
    protocol: protocolOf(command),
    at: Date.parse(collected_at),
    port: portAskedAbout(command),
    isRead: status === "parsed",
  }));
}

/** `captures` has each command's newest, and `former` the rows that only earlier ones had. */
export function sightingsOf(captures: Capture[], former: FormerNeighbor[]): Sighting[] {
  const newest = new Set(current(captures));
  const rows = [
    ...captures.flatMap((capture) =>
      (capture.parsed?.standard ?? []).map((fields) => ({
        ...capture,
        fields,
        isCurrent: newest.has(capture),
      })),
    ),
    ...former.map((row) => ({ ...row, isCurrent: false })),
  ].map((row) => ({ ...row, ...neighborRow(row.fields) }));

  const widths = new Map<string, number>();
  for (const { device, command, neighbor } of rows)
    widths.set(keyOf(device, command), Math.max(neighbor.length, widths.get(keyOf(device, command)) ?? 0));

  return rows
    .filter(({ port, neighbor }) => port && neighbor)
    .map(({ device, platform, command, port, neighbor, neighbor_port, collected_at, isCurrent }) => ({
      device,
      platform,
      port,
      neighbor,
      neighborPort: neighbor_port,
      protocol: protocolOf(command),
      seenAt: Date.parse(collected_at),
      isCurrent,
      isWidest: isBrief(command) && neighbor.length === widths.get(keyOf(device, command)),
    }));
}

/**
 * Gives a test of whether a sighting's port had other neighbours at the time, as behind a hub or a phone. Any other
 * port has one cable.
 */
export function sharedPortTest(sightings: Sighting[]): (seen: Sighting) => boolean {
  const byDevice = Map.groupBy(sightings, ({ device }) => device);
  const shared = new Set<Sighting>();
  for (const own of byDevice.values())
    for (const together of Map.groupBy(
      own,
      ({ port, protocol, seenAt }) => `${port} ${protocol} ${seenAt}`,
    ).values())
      if (together.some(({ neighbor }) => neighbor !== together[0]?.neighbor))
        for (const seen of together) shared.add(seen);
  return (seen) => shared.has(seen);
}
