import { isEqual, partition, sortBy } from "es-toolkit";
import type { Widget } from "../contract/boards.ts";

export const GAP = 24;

export type Box = Pick<Widget, "position" | "size">;
export type Placed = Box & Pick<Widget, "id">;

/** Whether two boxes are at least `gap` apart. */
export const isClear = (a: Box, b: Box, gap = 0): boolean =>
  a.position.x >= b.position.x + b.size.width + gap ||
  b.position.x >= a.position.x + a.size.width + gap ||
  a.position.y >= b.position.y + b.size.height + gap ||
  b.position.y >= a.position.y + a.size.height + gap;

const inReadingOrder = <T extends Box>(boxes: T[]): T[] =>
  sortBy(boxes, [({ position }) => position.y, ({ position }) => position.x]);

/** Whether a widget is where it was, at the size that it was. */
export const hasStayed = ({ id, position, size }: Placed, before: Placed[]): boolean =>
  before.some((old) => old.id === id && isEqual([old.position, old.size], [position, size]));

/**
 * Pushes down the widgets that a change has covered, and those that they cover in turn, and gives their new positions
 * by id. Widgets that the change placed keep their place, unless they cover each other. Two that overlapped already,
 * and have not moved, are left so.
 */
export function makeRoom(before: Placed[], after: Placed[]): Map<string, Box["position"]> {
  const [stayed, placed] = partition(after, (widget) => hasStayed(widget, before));
  const settled: (Box & { hasMoved: boolean })[] = [];
  const pushed = new Map<string, Box["position"]>();
  if (placed.length === 0) return pushed;
  for (const widget of [...inReadingOrder(placed), ...inReadingOrder(stayed)]) {
    const box = { position: widget.position, size: widget.size, hasMoved: placed.includes(widget) };
    // One pass from the top is enough, since the box only ever goes down.
    for (const other of inReadingOrder(settled)) {
      if (!(box.hasMoved || other.hasMoved) || isClear(box, other)) continue;
      box.position = { x: box.position.x, y: other.position.y + other.size.height + GAP };
      box.hasMoved = true;
      pushed.set(widget.id, box.position);
    }
    settled.push(box);
  }
  return pushed;
}
