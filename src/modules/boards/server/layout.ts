import { sortBy } from "es-toolkit";
import type { Widget } from "../contract/boards.ts";

const GAP = 24;

/** Two charts and a stat wide, which a laptop shows beside the chat with little zooming. */
const ROW_WIDTH = 1300;

type Box = Pick<Widget, "position" | "size">;

const isClear = (a: Box, b: Box): boolean =>
  a.position.x >= b.position.x + b.size.width + GAP ||
  b.position.x >= a.position.x + a.size.width + GAP ||
  a.position.y >= b.position.y + b.size.height + GAP ||
  b.position.y >= a.position.y + a.size.height + GAP;

/** The highest free place, and of those the leftmost, beside or below what is there. */
export function freePlace(taken: Box[], size: Widget["size"]): Widget["position"] {
  if (taken.length === 0) return { x: 0, y: 0 };
  const left = Math.min(...taken.map(({ position }) => position.x));
  const corners = taken.flatMap(({ position: { x, y }, size: { width, height } }) => [
    { x: x + width + GAP, y },
    { x, y: y + height + GAP },
    { x: left, y: y + height + GAP },
  ]);
  const fits = (position: Widget["position"]): boolean =>
    (position.x === left || position.x + size.width <= left + ROW_WIDTH) &&
    taken.every((box) => isClear(box, { position, size }));
  // The corner at the left below the lowest widget always fits.
  return sortBy(corners, ["y", "x"]).find(fits) as Widget["position"];
}
