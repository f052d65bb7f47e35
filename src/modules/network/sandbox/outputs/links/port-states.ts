// The state of each port, from its own device's output.
import type { Capture } from "../../../contract/network.ts";
import { listsAll } from "../merge.ts";
import { interfaceRow } from "../rows.ts";
import { isPortName, portFit } from "./ports.ts";
import { endKey, type Sighting } from "./sightings.ts";

/** A dead neighbour stays listed for its hold time: two minutes in LLDP, three in CDP. The rest is for the upload. */
export const HOLD_MS = 5 * 60_000;

/** Elsewhere "line protocol is down" may only mean that the port has no address. */
const HAS_LINE_PROTOCOL = /^(?:cisco|arista)_/;

export interface PortState {
  device: string;
  port: string;
  fault: "port_down" | "port_shut" | undefined;
  at: number;
}

/** Each port's newest state, whichever command gave it. */
export function portStates(captures: Capture[]): Map<string, PortState> {
  const states = new Map<string, PortState>();
  for (const { device, platform, parsed, collected_at } of captures) {
    const at = Date.parse(collected_at);
    for (const row of (parsed?.standard ?? []).map(interfaceRow)) {
      const port = String(row.interface);
      const key = endKey(device, port);
      const isDown =
        row.link_status === "down" || (row.protocol_status === "down" && HAS_LINE_PROTOCOL.test(platform));
      const fault = row.link_status === "admin_down" ? "port_shut" : isDown ? "port_down" : undefined;
      const known = states.get(key)?.at ?? -1;
      if ((fault || row.link_status) && (at > known || (at === known && fault)))
        states.set(key, { device, port, fault, at });
    }
  }
  return states;
}

/** Whether a device's own ports show that it is not at the far end of a sighting's cable. */
export type PortTest = (device: string, seen: Sighting) => boolean;

/** Rules out a device that lacks the port, or whose port was already down when the cable was listed. */
export function wrongPortTest(captures: Capture[], states: Map<string, PortState>): PortTest {
  const byDevice = Map.groupBy(states.values(), ({ device }) => device);
  const listedAll = new Set(
    captures
      .filter((capture) => capture.status === "parsed" && listsAll(capture))
      .map(({ device }) => device),
  );
  return (device, { neighborPort, seenAt }) => {
    if (!isPortName(neighborPort)) return false;
    const fitting = (byDevice.get(device) ?? []).filter(({ port }) => portFit(neighborPort, port) > 0);
    if (fitting.length === 0) return listedAll.has(device);
    return fitting.every(({ fault, at }) => fault && at <= seenAt && at >= seenAt - HOLD_MS);
  };
}
