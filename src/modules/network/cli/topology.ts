import { wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { note } from "../../../cli/terminal/output.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { plural } from "../../../shared/text.ts";
import { NETWORK_LIMITS } from "../contract/limits.ts";
import {
  type Basis,
  type CutOff,
  caveatsOf,
  describeCutNames,
  describeLink,
  describeRemainder,
  describeState,
  describeWithState,
  type Failure,
  type Impact,
  type Paths,
  type WeakPoints,
} from "../contract/topology.ts";

const NAMES_NOTED = 20;

const firstOf = (names: string[]): string =>
  names.slice(0, NAMES_NOTED).join(", ") +
  (names.length > NAMES_NOTED ? ` and ${names.length - NAMES_NOTED} more` : "");

const cutOffCells = ({ cut_off_count, cut_off, cut_off_from }: CutOff): (string | number)[] => [
  cut_off_count ?? "?",
  cut_off.join(", ") + (cut_off.length < (cut_off_count ?? 0) ? ", …" : ""),
  cut_off_from ? describeRemainder(cut_off_from) : "",
];

function weakPointTable({ devices, links }: WeakPoints): string {
  const rows = [
    ...devices.map((point) => [point.device, ...cutOffCells(point)]),
    ...links.map((point) => [describeLink(point), ...cutOffCells(point)]),
  ];
  return rows.length > 0
    ? formatTable(["IF THIS FAILS", "CUT OFF", "DEVICES", "FROM"], rows)
    : "No single point of failure.";
}

/** An interface's name can have colons of its own. */
function failureOf(names: string[], from: string | undefined): Failure {
  const ports = names.flatMap((name) => {
    const [, device, port] = /^([^:]+):(.+)$/.exec(name) ?? [];
    return device ? { device, interface: port } : [];
  });
  return { devices: names.filter((name) => !name.includes(":")), links: ports, from };
}

function noteBasis(basis: Basis): void {
  for (const caveat of caveatsOf(basis)) note(caveat, "yellow");
}

function pathsText({ paths, blocked_by, may_join_through }: Paths): string {
  if (paths.length === 0) {
    const verdict =
      may_join_through.length > 0
        ? `No path is known. ${describeCutNames(may_join_through)}`
        : "They are not connected.";
    return [verdict, ...blocked_by.map(describeWithState)].join("\n  ");
  }
  const blocks = paths.map(({ devices, links, state }) => {
    const heading = `${devices.join(" → ")} (${plural(links.length, "hop")}${state === "up" ? "" : `, ${state}`})`;
    return [heading, ...links.map(describeWithState)].join("\n  ");
  });
  return blocks.join("\n");
}

function noteLosses({
  cut_off,
  cut_off_from,
  already_cut_off,
  already_cut_off_from,
  unconfirmed,
}: Impact): void {
  if (cut_off.length > 0)
    note(
      `${plural(cut_off.length, "device")} cut off from ${describeRemainder(cut_off_from, cut_off.length)}.`,
    );
  if (already_cut_off_from)
    note(
      `Already cut off from ${describeRemainder(already_cut_off_from)} by links that are down: ${firstOf(already_cut_off)}.`,
    );
  if (unconfirmed.length > 0)
    note(`Connected only over unconfirmed links: ${firstOf(unconfirmed)}.`, "yellow");
}

export function addTopologyCommands(cli: Cli): void {
  const topology = cli.program.command("topology").description("see how the devices are connected");

  topology
    .command("neighbors <device>")
    .alias("neighbours")
    .description("list a device's links")
    .action(async (device: string) => {
      const { items, ...basis } = await cli
        .client()
        .request("GET", "/topology/neighbors", { query: { device } });
      const rows = items.map((link) => [link.interface, link.peer, link.peer_interface, describeState(link)]);
      cli.show(
        items,
        rows.length > 0 ? formatTable(["INTERFACE", "PEER", "PEER INTERFACE", "STATE"], rows) : "No links.",
      );
      noteBasis(basis);
    });

  topology
    .command("paths <from> <to>")
    .description("list the paths between two devices, fewest hops first")
    .option("-n, --limit <count>", "how many", wholeNumber(1, NETWORK_LIMITS.topologyPaths), 5)
    .action(async (from: string, to: string, { limit }: { limit: number }) => {
      const found = await cli.client().request("GET", "/topology/paths", { query: { from, to, limit } });
      cli.show(found, pathsText(found));
      noteBasis(found);
      if (!found.complete) note("There are more paths.");
    });

  topology
    .command("weak-points")
    .description("list the single points of failure")
    .action(async () => {
      const points = await cli.client().request("GET", "/topology/weak-points");
      cli.show(points, weakPointTable(points));
      noteBasis(points);
      const apart = points.islands.flat().length;
      if (apart > 0)
        note(`No working link leads from the main network to ${plural(apart, "device")}. --json lists them.`);
    });

  topology
    .command("impact <failed...>")
    .description("list what is cut off if these fail: DEVICE, or DEVICE:INTERFACE for a link")
    .option("--from <device>", "as seen from this device (default: the main part that is left)")
    .action(async (names: string[], { from }: { from?: string }) => {
      const impact = await cli.client().request("POST", "/topology/impact", { body: failureOf(names, from) });
      cli.show(impact, impact.cut_off.join("\n") || "Nothing is cut off.");
      noteLosses(impact);
      noteBasis(impact);
    });
}
