import { getArticulationPoints, getBridges } from "@statelyai/graph";
import { difference, maxBy, sumBy } from "es-toolkit";
import type { CutOff, Link, Losses, Network, Outage, Remainder, WeakPoints } from "../../api/topology.ts";
import { graphOf, isWorking, linkOf, passesOver } from "./graph.ts";

const NAMES_SHOWN = 20;
const REMAINING_SHOWN = 3;

type Part = string[];

const NO_OUTAGE: Outage = { devices: [], links: [] };

/**
 * The groups that are connected in an outage, largest first and then by name, so that the same network always
 * gives the same answer. It builds no graph, since a graph for each outage fills an isolate's memory.
 */
function partsOf({ devices, links }: Network, outage: Outage, isUsed: (link: Link) => boolean): Part[] {
  const partOf = new Map(difference(devices, outage.devices).map((name) => [name, [name]]));
  const failed = new Set(outage.links);
  for (const [at, link] of links.entries()) {
    const [one, other] = [partOf.get(link.device), partOf.get(link.peer)];
    if (!one || !other || one === other || failed.has(at) || !isUsed(link)) continue;
    const [smaller, larger] = one.length < other.length ? [one, other] : [other, one];
    for (const name of smaller) {
      larger.push(name);
      partOf.set(name, larger);
    }
  }
  return [...new Set(partOf.values())]
    .map((part) => part.sort())
    .sort((a, b) => b.length - a.length || (String(a[0]) < String(b[0]) ? -1 : 1));
}

/** Gives a function that groups smaller parts by which of these they were in. */
function piecesOf(wholes: Part[]): (parts: Part[]) => Map<Part | undefined, Part[]> {
  const wholeOf = new Map(wholes.flatMap((part) => part.map((name) => [name, part])));
  return (parts) => Map.groupBy(parts, ([name = ""]) => wholeOf.get(name));
}

/** The devices that are not with `from`, or else not in the largest piece, of each whole that has come apart. */
function strays(wholes: Part[], parts: Part[], from: string | undefined): string[] {
  const split = [...piecesOf(wholes)(parts)].filter(([whole]) => whole && (!from || whole.includes(from)));
  return split
    .flatMap(([, pieces]) => pieces.filter((piece, at) => (from ? !piece.includes(from) : at > 0)).flat())
    .sort();
}

function linkCounts(links: Link[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of links.flatMap(({ device, peer }) => [device, peer]))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

interface Split {
  lost: string[];
  remainder: Remainder;
  /** The parts that are left, without those that were lost. */
  kept: Part[];
}

/** Gives a function that says who loses touch in an outage, and with what. What was apart before it does not count. */
function splitterOf(network: Network): (outage: Outage) => Split {
  const group = piecesOf(partsOf(network, NO_OUTAGE, isWorking));
  const degrees = linkCounts(network.links.filter(isWorking));
  const degreeOf = (name: string): number => degrees.get(name) ?? 0;

  function mainOf(whole: Part, pieces: Part[], { from, devices }: Outage): Part | undefined {
    if (from) return pieces.find((piece) => piece.includes(from));
    const largest = pieces.filter(({ length }) => length === pieces[0]?.length);
    // When a hub fails, none of its equal branches is the network that the others have lost.
    if (largest.length > 1 && devices.some((name) => whole.includes(name))) return undefined;
    return maxBy(largest, (piece) => sumBy(piece, degreeOf));
  }

  return (outage) => {
    const { from } = outage;
    const parts = partsOf(network, outage, isWorking);
    const splits = [...group(parts)]
      .filter(([whole, pieces]) => pieces.length > 1 && (!from || whole?.includes(from)))
      .map(([whole = [], pieces]) => ({ pieces, main: mainOf(whole, pieces, outage) }));
    const lost = new Set(splits.flatMap(({ pieces, main }) => pieces.filter((piece) => piece !== main)));
    const mains = splits.length > 0 ? splits.flatMap(({ main }) => main ?? []) : (parts[0] ?? []);
    const remaining = from ? [from] : mains.toSorted((a, b) => degreeOf(b) - degreeOf(a));
    return {
      lost: [...lost].flat().sort(),
      kept: parts.filter((part) => !lost.has(part)),
      remainder: {
        kind: from ? "device" : remaining.length > 0 ? "largest_part" : "each_other",
        devices: remaining.slice(0, REMAINING_SHOWN),
        count: remaining.length,
      },
    };
  };
}

export function findCutOff(whole: Network, outage: Outage): Losses {
  const cabled = partsOf(whole, NO_OUTAGE, () => true);
  const apart = strays(cabled, partsOf(whole, NO_OUTAGE, isWorking), outage.from);
  const network = { ...whole, devices: difference(whole.devices, apart) };
  const { lost, remainder, kept } = splitterOf(network)(outage);
  return {
    cut_off: lost,
    cut_off_from: remainder,
    already_cut_off: difference(apart, outage.devices),
    unconfirmed: strays(
      kept,
      partsOf(network, outage, ({ state }) => state === "up"),
      outage.from,
    ),
  };
}

export function findWeakPoints(network: Network): WeakPoints {
  const graph = graphOf(network, isWorking);
  const split = splitterOf(network);
  // Each point takes a pass over the whole network, so a large one has only its first points worked out.
  let passes = passesOver(network);
  const cutOff = (outage: Outage): CutOff => {
    if (passes-- <= 0) return { cut_off_count: null, cut_off: [], cut_off_from: null };
    const { lost, remainder } = split(outage);
    return { cut_off_count: lost.length, cut_off: lost.slice(0, NAMES_SHOWN), cut_off_from: remainder };
  };
  const worstFirst = (a: CutOff, b: CutOff): number => (b.cut_off_count ?? 0) - (a.cut_off_count ?? 0);
  return {
    devices: getArticulationPoints(graph)
      .map(({ id }) => ({ device: id, ...cutOff({ devices: [id], links: [] }) }))
      .sort(worstFirst),
    links: getBridges(graph)
      .map((edge) => ({ ...linkOf(network, edge), ...cutOff({ devices: [], links: [Number(edge.id)] }) }))
      .sort(worstFirst),
    islands: partsOf(network, NO_OUTAGE, isWorking).slice(1),
  };
}
