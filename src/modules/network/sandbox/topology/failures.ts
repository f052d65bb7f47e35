import { getArticulationPoints, getBridges } from "@statelyai/graph";
import { difference, maxBy, sumBy } from "es-toolkit";
import type {
  CutOff,
  Link,
  Losses,
  Network,
  Outage,
  Remainder,
  WeakPoints,
} from "../../contract/topology.ts";
import { graphOf, isWorking, linkOf, passesOver } from "./graph.ts";
import { clearlyLargest, liveFirst, type Part, partsOf, piecesOf } from "./parts.ts";

const NAMES_SHOWN = 20;
const REMAINING_SHOWN = 3;

const NO_OUTAGE: Outage = { devices: [], links: [] };

/** For each group that has split, the devices outside its main piece: the one with `from`, or else the first. */
function separatedDevices(wholes: Part[], parts: Part[], from: string | undefined): string[] {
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

function remainderOf(devices: string[], degrees: Map<string, number>, from: string | undefined): Remainder {
  if (from) return { kind: "device", devices: [from], count: 1 };
  return {
    kind: devices.length > 0 ? "largest_part" : "each_other",
    devices: devices
      .toSorted((a, b) => (degrees.get(b) ?? 0) - (degrees.get(a) ?? 0))
      .slice(0, REMAINING_SHOWN),
    count: devices.length,
  };
}

interface Split {
  lost: string[];
  remainder: Remainder;
  /** The parts that are left, without those that were lost. */
  kept: Part[];
}

/** Returns a function that finds the devices which an outage cuts off, and from what. Earlier splits do not count. */
function splitterOf(network: Network): (outage: Outage) => Split {
  const group = piecesOf(partsOf(network, NO_OUTAGE, isWorking));
  const degrees = linkCounts(network.links.filter(isWorking));
  const degreeOf = (name: string): number => degrees.get(name) ?? 0;
  const cables = linkCounts(network.links);

  /** A failed hub's only leaf counts as cut off, as each of several leaves would. */
  function isLeftAlone(whole: Part, pieces: Part[], { devices, from }: Outage): boolean {
    const [name = "", another] = pieces.flat();
    const isHub = (failed: string): boolean => (cables.get(failed) ?? 0) > (cables.get(name) ?? 0);
    return !from && !another && devices.some((failed) => isHub(failed) && whole.includes(failed));
  }

  function mainOf(whole: Part, pieces: Part[], { from, devices }: Outage): Part | undefined {
    if (from) return pieces.find((piece) => piece.includes(from));
    if (pieces.length === 1) return undefined;
    // When a device fails, a piece that is only a little larger than the others does not count as the main network.
    if (devices.some((name) => whole.includes(name))) return clearlyLargest(pieces);
    return clearlyLargest(pieces) ?? maxBy(pieces, (piece) => sumBy(piece, degreeOf));
  }

  return (outage) => {
    const { from } = outage;
    const parts = partsOf(network, outage, isWorking);
    const splits = [...group(parts)]
      .filter(([whole = [], pieces]) => pieces.length > 1 || isLeftAlone(whole, pieces, outage))
      .filter(([whole]) => !from || whole?.includes(from))
      .map(([whole = [], pieces]) => ({ pieces, main: mainOf(whole, pieces, outage) }));
    const lost = new Set(splits.flatMap(({ pieces, main }) => pieces.filter((piece) => piece !== main)));
    const mains = splits.length > 0 ? splits.flatMap(({ main }) => main ?? []) : (parts[0] ?? []);
    return {
      lost: [...lost].flat().sort(),
      kept: parts.filter((part) => !lost.has(part)),
      remainder: remainderOf(mains, degrees, from),
    };
  };
}

export function findCutOff(whole: Network, outage: Outage): Losses {
  const cabled = partsOf(whole, NO_OUTAGE, () => true);
  const parts = liveFirst(whole, partsOf(whole, NO_OUTAGE, isWorking));
  const apart = separatedDevices(cabled, parts, outage.from);
  const already = difference(apart, outage.devices);
  const mains = [...piecesOf(cabled)(parts).values()].flatMap(([main = [], next]) => (next ? main : []));
  const network = { ...whole, devices: difference(whole.devices, apart) };
  const { lost, remainder, kept } = splitterOf(network)(outage);
  return {
    cut_off: lost,
    cut_off_from: remainder,
    already_cut_off: already,
    already_cut_off_from:
      already.length > 0 ? remainderOf(mains, linkCounts(whole.links), outage.from) : null,
    unconfirmed: separatedDevices(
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
    islands: liveFirst(network, partsOf(network, NO_OUTAGE, isWorking)).slice(1),
  };
}
