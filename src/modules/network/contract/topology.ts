import { z } from "zod";
import { plural } from "../../../shared/text.ts";
import { NETWORK_LIMITS } from "./limits.ts";

export const DeviceName = z.string().trim().min(1).max(200);

export const LinkState = z.enum(["up", "down", "unconfirmed"]);
export type LinkState = z.infer<typeof LinkState>;

export const LinkReason = z.enum([
  "port_down",
  "port_shut",
  "neighbor_gone",
  "port_up_only",
  "ends_disagree",
  "name_cut",
  "not_read",
  "not_collected",
  "not_observed",
]);
export type LinkReason = z.infer<typeof LinkReason>;

export const Link = z
  .object({
    device: z.string(),
    interface: z.string().nullable(),
    peer: z.string(),
    peer_interface: z.string().nullable(),
    state: LinkState.describe("By the newest evidence from either end"),
    reason: LinkReason.nullable().describe("Why it is not up"),
    reported_by: z.string().nullable().describe("The device whose output gave the reason"),
    last_seen: z.string().nullable().describe("When LLDP or CDP last listed it"),
  })
  .meta({ id: "Link" });
export type Link = z.infer<typeof Link>;

export const Network = z.object({ devices: z.array(z.string()), links: z.array(Link) });
export type Network = z.infer<typeof Network>;

/** What every topology answer says about the data that it is based on. */
export const Basis = z.object({
  sample: z.boolean().describe("The network is the made-up sample lab"),
  links_down: z.number().describe("These are left out of paths and failures"),
  links_unconfirmed: z.number().describe("These are counted as working"),
  links_to_unknown: z.number().describe("These end at a device whose name was cut, and could not be matched"),
});
export type Basis = z.infer<typeof Basis>;

const SAMPLE_NOTE = "This rests on the sample lab's made-up devices.";

export const WholeNetwork = Network.extend({
  ...Basis.shape,
  not_in_inventory: z.array(z.string()).describe("Devices that are only seen as neighbours"),
});
export type WholeNetwork = z.infer<typeof WholeNetwork>;

export const PathQuery = z.object({
  from: DeviceName,
  to: DeviceName,
  limit: z.coerce.number<number | string>().int().min(1).max(NETWORK_LIMITS.topologyPaths).default(5),
});
export type PathQuery = z.infer<typeof PathQuery>;

export const Paths = z.object({
  paths: z
    .array(
      z.object({
        devices: z.array(z.string()),
        links: z.array(Link),
        state: LinkState.exclude(["down"]).describe("Unconfirmed if any of its links is"),
      }),
    )
    .describe("Fewest hops first, and never over a link that is down"),
  blocked_by: z
    .array(Link)
    .describe("If there is no path, the links that are down on the way with the fewest of them"),
  may_join_through: z
    .array(z.string())
    .describe("If there is no path, the cut names that would give one if each stood for one device"),
  complete: z.boolean().describe("False if there are more paths, or the network is too large to tell"),
});
export type Paths = z.infer<typeof Paths>;

export const Remainder = z
  .object({
    kind: z
      .enum(["device", "largest_part", "each_other"])
      .describe("`each_other` if no part that is left is plainly the network"),
    devices: z.array(z.string()).describe("The first few, best connected first"),
    count: z.number(),
  })
  .describe("What they are cut off from")
  .meta({ id: "Remainder" });
export type Remainder = z.infer<typeof Remainder>;

const CutOff = z.object({
  cut_off_count: z.number().nullable().describe("Null past the points that are worked out"),
  cut_off: z.array(z.string()).describe("The first few"),
  cut_off_from: Remainder.nullable(),
});
export type CutOff = z.infer<typeof CutOff>;

export const WeakPoints = z.object({
  devices: z.array(CutOff.extend({ device: z.string() })),
  links: z.array(CutOff.extend(Link.shape)),
  islands: z.array(z.array(z.string())).describe("Groups that already have no working link to the main one"),
});
export type WeakPoints = z.infer<typeof WeakPoints>;

export const Failure = z.object({
  devices: z.array(DeviceName).max(100).default([]),
  links: z
    .array(z.object({ device: DeviceName, peer: DeviceName.optional(), interface: DeviceName.optional() }))
    .max(100)
    .default([])
    .describe("Each by a device and its interface, or by both ends for every link between them"),
  from: DeviceName.optional().describe("Count as cut off what this device can no longer reach"),
});
export type Failure = z.infer<typeof Failure>;

const Losses = z.object({
  cut_off: z.array(z.string()).describe("By this failure"),
  cut_off_from: Remainder,
  already_cut_off: z.array(z.string()).describe("By links that are down now"),
  already_cut_off_from: Remainder.nullable(),
  unconfirmed: z.array(z.string()).describe("Still connected, but only over unconfirmed links"),
});
export type Losses = z.infer<typeof Losses>;

export const Impact = z.object({
  failed_devices: z.array(z.string()),
  failed_links: z.array(Link),
  ...Losses.shape,
});
export type Impact = z.infer<typeof Impact>;

/** A failure, with its links as positions in the network's list. */
export interface Outage {
  devices: string[];
  links: number[];
  from?: string;
}

export const reversed = (link: Link): Link => ({
  ...link,
  device: link.peer,
  interface: link.peer_interface,
  peer: link.device,
  peer_interface: link.interface,
});

export const describeLink = (link: Link): string =>
  [link.device, link.interface, "–", link.peer, link.peer_interface].filter(Boolean).join(" ");

export const STATE_BY_REASON: Record<LinkReason, LinkState> = {
  port_down: "down",
  port_shut: "down",
  neighbor_gone: "down",
  port_up_only: "unconfirmed",
  ends_disagree: "unconfirmed",
  name_cut: "unconfirmed",
  not_read: "unconfirmed",
  not_collected: "unconfirmed",
  not_observed: "unconfirmed",
};

const REASONS: Record<LinkReason, (device: string | null) => string> = {
  port_down: (device) => `the port on ${device} is down`,
  port_shut: (device) => `the port on ${device} is shut`,
  neighbor_gone: (device) => `${device} no longer lists this neighbour`,
  port_up_only: (device) => `${device} no longer lists this neighbour, though a port is up`,
  ends_disagree: (device) => `${device} does not show it working, but the other end does`,
  name_cut: (device) => `${device} lists only the start of this name, so it may be another device`,
  not_read: (device) => `the newest list of neighbours from ${device} failed, or was only partly read`,
  not_collected: () => "no recent output from either end confirms it",
  not_observed: () => "no device output shows it",
};

export function describeState({ state, reason, reported_by, last_seen }: Link): string {
  const seen = last_seen ? `; last seen ${last_seen.slice(0, 16).replace("T", " ")} UTC` : "";
  return reason ? `${state}: ${REASONS[reason](reported_by)}${seen}` : state;
}

/** Describes a link, and adds its state if it is not up. */
export const describeWithState = (link: Link): string =>
  link.state === "up" ? describeLink(link) : `${describeLink(link)} (${describeState(link)})`;

export function describeRemainder({ kind, devices: [first], count }: Remainder, lostCount?: number): string {
  if (kind === "each_other") return lostCount === 1 ? "every other device" : "each other";
  return count > 1 ? `${first} and ${plural(count - 1, "other device")}` : (first ?? "the rest");
}

export const describeCutNames = (starts: string[]): string =>
  `They may be joined through ${starts.join(" and ")}, but the listings may have cut that name short. Import the detailed LLDP or CDP listing, or that device's own.`;

/** The warnings to show with an answer: sample data, and links that are down, unconfirmed or to an unknown device. */
export const caveatsOf = ({ sample, links_down, links_unconfirmed, links_to_unknown }: Basis): string[] =>
  [
    sample && SAMPLE_NOTE,
    links_down > 0 && `Down, and not used: ${plural(links_down, "link")}.`,
    links_unconfirmed > 0 && `Unconfirmed, and counted as working: ${plural(links_unconfirmed, "link")}.`,
    links_to_unknown > 0 &&
      `To a device whose name was cut, which may be a known one: ${plural(links_to_unknown, "link")}. Import the detailed LLDP or CDP listing.`,
  ].filter((text) => text !== false);

/** Stands for a device of whose name only the start is known. */
export const unknownDevice = (start: string): string => `unknown (${start}…)`;

/** The start of the name, if the device is an unknown one. */
export const knownStartOf = (name: string): string | undefined => /^unknown \((.*?)…\)/.exec(name)?.[1];

export const isUnknownDevice = (name: string): boolean => knownStartOf(name) !== undefined;

declare module "../../../shared/jobs.ts" {
  interface Jobs {
    findPaths(network: Network, query: PathQuery): Promise<Paths>;
    findWeakPoints(network: Network): Promise<WeakPoints>;
    findCutOff(network: Network, outage: Outage): Promise<Losses>;
  }
}
