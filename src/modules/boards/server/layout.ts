import { sortBy } from "es-toolkit";
import { z } from "zod";
import { type PathEdit, Widget } from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import { type Box, GAP, hasStayed, isClear, makeRoom, type Placed } from "../shared/make-room.ts";

/** Two charts and a stat wide, which a laptop shows beside the chat with little zooming. */
const ROW_WIDTH = 1300;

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
    taken.every((box) => isClear(box, { position, size }, GAP));
  // The corner at the left below the lowest widget always fits.
  return sortBy(corners, ["y", "x"]).find(fits) as Widget["position"];
}

const { id, position, size } = Widget.shape;
const Layout = z.object({ nodes: z.array(z.object({ id, position, size })).max(BOARD_LIMITS.boardWidgets) });

/** The edits that leave no widget of a drafted board hidden, and the ids of those that move only for that reason. */
export function roomFor(value: unknown, before: Placed[]): { edits: PathEdit[]; pushed: string[] } {
  // What is not a board is refused later, with the reason.
  const nodes = Layout.safeParse(value).data?.nodes ?? [];
  const places = makeRoom(before, nodes);
  return {
    edits: nodes.flatMap(({ id }, at): PathEdit[] =>
      places.has(id) ? [{ path: `nodes[${at}].position.y`, action: "set", value: places.get(id)?.y }] : [],
    ),
    pushed: nodes.filter((node) => places.has(node.id) && hasStayed(node, before)).map(({ id }) => id),
  };
}
