import { type NodeHandle, Position, type Rect, type Viewport } from "@xyflow/react";
import type { Widget } from "../../../src/modules/boards/contract/boards.ts";

export type Box = Pick<Widget, "position" | "size">;

export const MARGIN = 24;

/** A board opens no smaller than this, so that it can be read and few widgets need drawing. */
const LEAST_OPENING_ZOOM = 0.6;

export const SIDES = [Position.Top, Position.Right, Position.Bottom, Position.Left];

export function boundsOf(boxes: Box[]): Rect {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const x = Math.min(...boxes.map(({ position }) => position.x));
  const y = Math.min(...boxes.map(({ position }) => position.y));
  return {
    x,
    y,
    width: Math.max(...boxes.map(({ position, size }) => position.x + size.width)) - x,
    height: Math.max(...boxes.map(({ position, size }) => position.y + size.height)) - y,
  };
}

export const inReadingOrder = (widgets: Widget[]): Widget[] =>
  widgets.toSorted((a, b) => a.position.y - b.position.y || a.position.x - b.position.x);

/** The top of the board, as wide as fits. */
export function openingView(widgets: Widget[], width: number): Viewport {
  const bounds = boundsOf(widgets);
  const zoom = Math.max(LEAST_OPENING_ZOOM, Math.min(1, (width - 2 * MARGIN) / bounds.width));
  const spare = width - bounds.width * zoom;
  const left = spare >= 2 * MARGIN - 1 ? bounds.x : (inReadingOrder(widgets)[0]?.position.x ?? 0);
  const gap = widgets.length > 0 ? Math.max(MARGIN, spare / 2) : MARGIN;
  return { zoom, x: gap - left * zoom, y: MARGIN - bounds.y * zoom };
}

/** The middle of a side, from the widget's corner. */
export const pointOn = ({ width, height }: Box["size"], side: Position): Box["position"] => ({
  x: side === Position.Left ? 0 : side === Position.Right ? width : width / 2,
  y: side === Position.Top ? 0 : side === Position.Bottom ? height : height / 2,
});

/** Fixed positions for a widget's arrow handles. Without them, the canvas would draw every widget once to measure it. */
export const handlesOf = (size: Box["size"]): NodeHandle[] =>
  SIDES.map((side) => ({ id: side, type: "source", position: side, ...pointOn(size, side) }));

/** The sides by which two widgets face each other. */
export function facingSides(from: Box, to: Box): [Position, Position] {
  const gaps: [number, Position, Position][] = [
    [to.position.x - from.position.x - from.size.width, Position.Right, Position.Left],
    [from.position.x - to.position.x - to.size.width, Position.Left, Position.Right],
    [to.position.y - from.position.y - from.size.height, Position.Bottom, Position.Top],
    [from.position.y - to.position.y - to.size.height, Position.Top, Position.Bottom],
  ];
  const [, ...sides] = gaps.reduce((widest, each) => (each[0] > widest[0] ? each : widest));
  return sides;
}
