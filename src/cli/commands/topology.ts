import type { Page } from "../../api/common.ts";
import { LIMITS } from "../../api/limits.ts";
import { plural } from "../../api/text.ts";
import {
  type Basis,
  type CutOff,
  describeLink,
  type Failure,
  type Impact,
  type Link,
  type Paths,
  SAMPLE_NOTE,
  type WeakPoints,
} from "../../api/topology.ts";
import { wholeNumber } from "../arguments.ts";
import type { Cli } from "../cli.ts";
import { note } from "../terminal/output.ts";
import { formatTable } from "../terminal/table.ts";

const cutOffCells = ({ cut_off_count, cut_off }: CutOff): (string | number)[] => [
  cut_off_count ?? "?",
  cut_off.join(", ") + (cut_off.length < (cut_off_count ?? 0) ? ", …" : ""),
];

function weakPointTable({ devices, links }: WeakPoints): string {
  const rows = [
    ...devices.map((point) => [point.device, ...cutOffCells(point)]),
    ...links.map((point) => [describeLink(point), ...cutOffCells(point)]),
  ];
  return rows.length > 0
    ? formatTable(["IF THIS FAILS", "CUT OFF", "DEVICES"], rows)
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

function noteBasis({ sample }: Basis): void {
  if (sample) note(SAMPLE_NOTE, "yellow");
}

export function addTopologyCommands(cli: Cli): void {
  const topology = cli.program.command("topology").description("see how the devices are connected");

  topology
    .command("neighbors <device>")
    .alias("neighbours")
    .description("list a device's links")
    .action(async (device: string) => {
      const { items, sample } = await cli
        .client()
        .json<Page<Link> & Basis>("GET", "/topology/neighbors", { query: { device } });
      const rows = items.map((link) => [link.interface, link.peer, link.peer_interface]);
      cli.show(
        items,
        rows.length > 0 ? formatTable(["INTERFACE", "PEER", "PEER INTERFACE"], rows) : "No links.",
      );
      noteBasis({ sample });
    });

  topology
    .command("paths <from> <to>")
    .description("list the paths between two devices, fewest hops first")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.topologyPaths), 5)
    .action(async (from: string, to: string, { limit }: { limit: number }) => {
      const found = await cli
        .client()
        .json<Paths & Basis>("GET", "/topology/paths", { query: { from, to, limit } });
      const blocks = found.paths.map(({ devices, links }) =>
        [`${devices.join(" → ")} (${plural(links.length, "hop")})`, ...links.map(describeLink)].join("\n  "),
      );
      cli.show(found, blocks.join("\n") || "They are not connected.");
      noteBasis(found);
      if (!found.complete) note("There are more paths.");
    });

  topology
    .command("weak-points")
    .description("list the single points of failure")
    .action(async () => {
      const points = await cli.client().json<WeakPoints & Basis>("GET", "/topology/weak-points");
      cli.show(points, weakPointTable(points));
      noteBasis(points);
      const apart = points.islands.flat().length;
      if (apart > 0)
        note(`No link leads from the main network to ${plural(apart, "device")}. --json lists them.`);
    });

  topology
    .command("impact <failed...>")
    .description("list what is cut off if these fail: DEVICE, or DEVICE:INTERFACE for a link")
    .option("--from <device>", "as seen from this device (default: the largest part that is left)")
    .action(async (names: string[], { from }: { from?: string }) => {
      const impact = await cli
        .client()
        .json<Impact & Basis>("POST", "/topology/impact", { body: failureOf(names, from) });
      cli.show(impact, impact.cut_off.join("\n") || "Nothing is cut off.");
      noteBasis(impact);
    });
}
