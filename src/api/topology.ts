import { z } from "zod";
import { LIMITS } from "./limits.ts";

export const DeviceName = z.string().trim().min(1).max(200);

export const Link = z
  .object({
    device: z.string(),
    interface: z.string().nullable(),
    peer: z.string(),
    peer_interface: z.string().nullable(),
  })
  .meta({ id: "Link" });
export type Link = z.infer<typeof Link>;

export const Network = z.object({ devices: z.array(z.string()), links: z.array(Link) });
export type Network = z.infer<typeof Network>;

/** Part of every answer. */
export const Basis = z.object({ sample: z.boolean().describe("The network is the made-up sample lab") });
export type Basis = z.infer<typeof Basis>;

export const SAMPLE_NOTE = "This rests on the sample lab's made-up devices.";

export const PathQuery = z.object({
  from: DeviceName,
  to: DeviceName,
  limit: z.coerce.number<number | string>().int().min(1).max(LIMITS.topologyPaths).default(5),
});
export type PathQuery = z.infer<typeof PathQuery>;

export const Paths = z.object({
  paths: z
    .array(z.object({ devices: z.array(z.string()), links: z.array(Link) }))
    .describe("Fewest hops first"),
  complete: z.boolean().describe("False if there are more paths, or the network is too large to tell"),
});
export type Paths = z.infer<typeof Paths>;

const CutOff = z.object({
  cut_off_count: z.number().nullable().describe("Null past the points that are worked out"),
  cut_off: z.array(z.string()).describe("The first few"),
});
export type CutOff = z.infer<typeof CutOff>;

export const WeakPoints = z.object({
  devices: z.array(CutOff.extend({ device: z.string() })),
  links: z.array(CutOff.extend(Link.shape)),
  islands: z.array(z.array(z.string())).describe("Groups that already have no link to the largest one"),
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

export const Impact = z.object({
  failed_devices: z.array(z.string()),
  failed_links: z.array(Link),
  cut_off: z.array(z.string()).describe("From the device given, or else from the largest part that is left"),
});
export type Impact = z.infer<typeof Impact>;

/** A failure, with its links as positions in the network's list. */
export interface Outage {
  devices: string[];
  links: number[];
  from?: string;
}

export interface TopologySandbox {
  findPaths(network: Network, query: PathQuery): Promise<Paths>;
  findWeakPoints(network: Network): Promise<WeakPoints>;
  findCutOff(network: Network, outage: Outage): Promise<string[]>;
}

export const reversed = (link: Link): Link => ({
  device: link.peer,
  interface: link.peer_interface,
  peer: link.device,
  peer_interface: link.interface,
});

export const describeLink = (link: Link): string =>
  [link.device, link.interface, "–", link.peer, link.peer_interface].filter(Boolean).join(" ");
