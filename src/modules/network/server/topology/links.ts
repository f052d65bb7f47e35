// Reads `netops.topology_links`, which has the rows that imports work out and any that the team has written.

import { partition, uniqBy } from "es-toolkit";
import { LIMITS } from "../../../../shared/limits.ts";
import type { Cell } from "../../../../shared/tables.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import { NETWORK_SCHEMA } from "../../contract/network.ts";
import { normaliseInterface } from "../../contract/network-names.ts";
import { type Link, LinkReason, LinkState, reversed } from "../../contract/topology.ts";
import type { NetworkView } from "../snapshots/view.ts";

const EVIDENCE = ["state", "reason", "reported_by", "last_seen"];

const PORTS_DOWN = `SELECT device, interface, link_status FROM netops.interfaces WHERE link_status IN ('down', 'admin_down')`;

const textOf = (cell: Cell | undefined): string => String(cell ?? "").trim();

const endOf = ({ device, interface: port }: Pick<Link, "device" | "interface">): string =>
  `${device}\n${normaliseInterface(port ?? "")}`.toLowerCase();

const bothWays = (link: Link): Link[] => [link, reversed(link)];

const columnsOf = ({ tables }: NetworkView, table: string): string[] =>
  tables
    .find(({ name }) => name === `${NETWORK_SCHEMA}.${table}`)
    ?.columns.map(({ name }) => name.toLowerCase()) ?? [];

function linkOf(row: Cell[]): Link {
  const [device = "", port, peer = "", peerPort, written, reason, reportedBy, lastSeen] = row.map(textOf);
  const state = LinkState.options.find((known) => known === written?.toLowerCase());
  return {
    device,
    interface: port || null,
    peer,
    peer_interface: peerPort || null,
    state: state ?? "unconfirmed",
    reason: state ? (LinkReason.options.find((known) => known === reason) ?? null) : "not_observed",
    reported_by: reportedBy || null,
    last_seen: lastSeen || null,
  };
}

/** A link that the team wrote is down if the device's output says that one of its ports is. */
async function withPortStates(view: NetworkView, links: Link[]): Promise<Link[]> {
  const columns = columnsOf(view, "interfaces");
  if (links.length === 0 || !["device", "interface", "link_status"].every((name) => columns.includes(name)))
    return links;
  const { rows } = await view.read(PORTS_DOWN, {}, LIMITS.resultRows, LIMITS.resultBytes);
  const down = new Map(
    rows.map(([device, port, status]) => [
      endOf({ device: textOf(device), interface: textOf(port) }),
      status,
    ]),
  );
  return links.map((link) => {
    const end = bothWays(link).find((each) => down.has(endOf(each)));
    if (!end) return link;
    const reason = down.get(endOf(end)) === "down" ? "port_down" : "port_shut";
    return { ...link, state: "down", reason, reported_by: end.device };
  });
}

export async function readLinks(view: NetworkView): Promise<{ links: Link[]; complete: boolean }> {
  const columns = columnsOf(view, "topology_links");
  if (columns.length === 0) return { links: [], complete: true };
  const evidence = EVIDENCE.map((name) => (columns.includes(name) ? name : "NULL"));
  const { rows, complete } = await view.read(
    `SELECT local_device, local_interface, remote_device, remote_interface, ${evidence} FROM netops.topology_links
     WHERE trim(local_device) <> '' AND trim(remote_device) <> ''`,
    {},
    NETWORK_LIMITS.topologyLinks,
    LIMITS.resultBytes,
  );
  const [observed, written] = partition(rows.map(linkOf), ({ last_seen }) => last_seen !== null);

  // A link that devices report replaces one that the team wrote for the same cable, with or without its ports.
  const wayOf = (link: Link): string => `${endOf(link)}\n${link.peer.toLowerCase()}`;
  const reported = new Set(
    observed.flatMap(bothWays).flatMap((link) => [wayOf(link), wayOf({ ...link, interface: null })]),
  );
  const isReported = (link: Link): boolean => {
    const named = bothWays(link).filter((way) => way.interface);
    return (named.length > 0 ? named : [link]).some((way) => reported.has(wayOf(way)));
  };
  const others = uniqBy(written, (link) => bothWays(link).map(endOf).sort().join()).filter(
    (link) => !isReported(link),
  );
  return { links: [...observed, ...(await withPortStates(view, others))], complete };
}
