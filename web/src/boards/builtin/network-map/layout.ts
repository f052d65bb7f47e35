// Tiers run from left to right, and each cable has a row of its own in both its devices, so no label can cover another.
import { clamp } from "es-toolkit";
import { type Box, boxesOf, hasHeading, isTwoSided, type Port, rowsOf, type Span } from "./boxes.ts";
import { NAME_FONT, PORT_FONT, widthOf } from "./labels.ts";
import { type Cable, neighborsIn, tiersOf } from "./tiers.ts";
import { heightOf, placeVertically, ROW } from "./vertical.ts";

export const PADDING = 7;

const MARGIN = 12;
const LEAST_GAP = 52;
const MOST_GAP = 220;

/** How far a cable within one tier loops out, and how much further for each loop inside it. */
const LOOP = { least: 20, step: 13, most: 90 };

export interface Wire {
  cable: Cable;
  path: string;
  middle: { x: number; y: number };
}

export interface MapLayout {
  boxes: Box[];
  wires: Wire[];
  width: number;
  height: number;
}

/** A device that is too tall to see at once repeats its name down its middle. */
export const isTall = (box: Box): boolean => rowsOf(box) > 14;

const portsWidth = (ports: Port[]): number =>
  Math.max(0, ...ports.map(({ label }) => widthOf(label, PORT_FONT)));

function leastWidth(box: Box): number {
  const name = widthOf(box.label, NAME_FONT);
  const [left, right] = [portsWidth(box.ports.left), portsWidth(box.ports.right)];
  if (hasHeading(box)) return 2 * PADDING + Math.max(name, left + right + (isTall(box) ? 36 : 14));
  return 2 * PADDING + name + (isTwoSided(box) ? 2 : 1) * (Math.max(left, right) + 10);
}

const riseOf = ([one, other]: Span): number => Math.abs(one.y - other.y);

const tierOf = ([one, other]: Span): number => Math.max(one.box.tier, other.box.tier);

function loopDepths(spans: Span[]): Map<Span, number> {
  const loops = spans.filter(([one, other]) => one.box.tier === other.box.tier);
  const isInside = (inner: Span, outer: Span): boolean =>
    tierOf(inner) === tierOf(outer) && inner.every(({ y }) => (y - outer[0].y) * (y - outer[1].y) < 0);
  return new Map(
    loops.map((loop) => [
      loop,
      Math.min(LOOP.most, LOOP.least + LOOP.step * loops.filter((other) => isInside(other, loop)).length),
    ]),
  );
}

/** Steep cables get a wider gap to cross. Gives the width that the tiers take. */
function placeHorizontally(boxes: Box[], spans: Span[], depths: Map<Span, number>): number {
  const tiers = [...Map.groupBy(boxes, ({ tier }) => tier)].sort(([a], [b]) => a - b);
  let x = MARGIN;
  for (const [at, [tier, members]] of tiers.entries()) {
    const arriving = spans.filter((span) => tierOf(span) === tier);
    const rise = Math.max(0, ...arriving.filter((span) => !depths.has(span)).map(riseOf));
    const loop = Math.max(0, ...arriving.map((span) => depths.get(span) ?? 0));
    x += loop + (at === 0 ? 0 : clamp(LEAST_GAP + rise / 5, LEAST_GAP, MOST_GAP));
    const width = Math.max(...members.map(leastWidth));
    for (const box of members) Object.assign(box, { x, width });
    x += width;
  }
  return x + MARGIN;
}

function wireOf(route: Span[], depths: Map<Span, number>): Wire {
  const edgeOf = ({ box, side }: Port): number => box.x + (side === "right" ? box.width : 0);
  const curves = route.map((span) => {
    const [one, other] = span;
    const [from, to] = [edgeOf(one), edgeOf(other)];
    // A curve reaches three quarters of the way to its control points.
    const bend = (from + to) / 2 - (depths.get(span) ?? 0) / 0.75;
    return {
      cable: one.cable,
      path: `${from} ${one.y}C${bend} ${one.y} ${bend} ${other.y} ${to} ${other.y}`,
      middle: { x: (from + to + 6 * bend) / 8, y: (one.y + other.y) / 2 },
    };
  });
  return { ...(curves[0] as Wire), path: `M${curves.map(({ path }) => path).join("L")}` };
}

/** Groups with no cable between them go one below another. */
export function layOutMap(cables: Cable[], isWide: boolean): MapLayout {
  const neighbors = neighborsIn(cables);
  let top = MARGIN;
  const groups = tiersOf(neighbors).map((tiers) => {
    const { stacks, routes } = boxesOf(
      tiers,
      neighbors,
      cables.filter(({ device }) => tiers.has(device)),
      isWide,
    );
    const boxes = stacks.flat();
    placeVertically(stacks, routes.flat(), top);
    top = Math.max(...boxes.map((box) => box.y + heightOf(box))) + ROW;
    const depths = loopDepths(routes.flat());
    const width = placeHorizontally(boxes, routes.flat(), depths);
    return {
      boxes: boxes.filter(({ name }) => name),
      wires: routes.map((route) => wireOf(route, depths)),
      width,
    };
  });
  return {
    boxes: groups.flatMap(({ boxes }) => boxes),
    wires: groups.flatMap(({ wires }) => wires),
    width: Math.max(1, ...groups.map(({ width }) => width)),
    height: Math.max(1, top - ROW + MARGIN),
  };
}
