import type { Capture } from "../../api/network.ts";
import type { Hostnames } from "../../api/network-names.ts";
import { neighborRow, type Row } from "./rows.ts";

interface Link {
  device: string;
  port: string;
  neighbor: string;
  neighbor_port: string;
  protocol: string;
  seenAt: string;
}

/** What a device calls itself until it is given a name. Two that say so are not the same device. */
const UNNAMED =
  /^(?:localhost\d?|switch|router|ap|amnesiac|huawei|h3c|mikrotik|openwrt|sonic|cumulus|ubuntu|debian|raspberrypi|unknown|null|\(?none\)?|not advertised|n\/a|-+)(?:\.[\w.-]*)?$/i;

const keyOf = (...parts: string[]): string => parts.join("\n").toLowerCase();

/** Of two reports about one port, by one protocol, the older may be from before it was recabled. */
function withoutRecabled(links: Link[]): Link[] {
  const portsOf = (link: Link): string[] => [
    keyOf(link.device, link.port),
    ...(link.neighbor_port ? [keyOf(link.neighbor, link.neighbor_port)] : []),
  ];
  const lastSeen = new Map<string, string>();
  for (const link of links.toSorted((a, b) => a.seenAt.localeCompare(b.seenAt)))
    lastSeen.set(keyOf(link.device, link.port, link.protocol), link.seenAt);
  return links.filter((link) =>
    portsOf(link).every((port) => (lastSeen.get(keyOf(port, link.protocol)) ?? "") <= link.seenAt),
  );
}

/** One row for each cable, however many ends and protocols report it. */
export function linkRows(captures: Capture[], names: Hostnames): Row[] {
  const sightings = captures.flatMap(({ device, command, parsed, collected_at }) =>
    (parsed?.standard ?? [])
      .map(neighborRow)
      .filter(({ port, neighbor }) => port && neighbor)
      .map((row) => ({
        ...row,
        device,
        neighbor:
          UNNAMED.test(row.neighbor) && !names.find(row.neighbor)
            ? `${row.neighbor} on ${device} ${row.port}`
            : names.adopt(row.neighbor),
        protocol: command.includes("cdp") ? "cdp" : "lldp",
        seenAt: collected_at,
      })),
  );

  const links: Link[] = [];
  const byEnd = new Map<string, Link>();
  for (const seen of withoutRecabled(sightings)) {
    const near = keyOf(seen.device, seen.port, seen.neighbor);
    const far = keyOf(seen.neighbor, seen.neighbor_port, seen.device);
    const link = byEnd.get(near) ?? byEnd.get(far) ?? seen;
    if (link === seen) links.push(link);
    // A device knows its own port's name. Its neighbour may have been told a description or a number.
    else if (link.device !== seen.device) link.neighbor_port = seen.port;
    byEnd.set(near, link);
    if (seen.neighbor_port) byEnd.set(far, link);
  }
  return links.map((link) => ({
    local_device: link.device,
    local_interface: link.port,
    remote_device: link.neighbor,
    remote_interface: link.neighbor_port || null,
    protocol: link.protocol,
  }));
}
