import { useRef, useState } from "react";
import type { PathEdit } from "../../../src/modules/boards/contract/boards.ts";
import type { Box } from "./geometry.ts";
import { type Editing, widgetPath } from "./use-board.ts";

/** Presses of an arrow key that come closer than this are saved as one move. */
const SETTLE_MS = 250;

export type Moves = ReadonlyMap<string, Partial<Box>>;

/** Where the user has put widgets, from the first pixel of a drag until the server has answered. */
export function useMoves(revision: number, editing: Editing | undefined) {
  const [moves, setMoves] = useState<Moves>(new Map());
  const gesture = useRef<{ seen: number; moves: Map<string, Partial<Box>>; timer?: number }>(undefined);

  async function save(): Promise<void> {
    const done = gesture.current;
    gesture.current = undefined;
    if (!done) return;
    const edits = [...done.moves].flatMap(([id, box]) =>
      Object.entries(box).flatMap(([part, numbers]) =>
        Object.entries(numbers).map(
          ([name, value]): PathEdit => ({
            path: `${widgetPath(id)}.${part}.${name}`,
            action: "set",
            value: Math.round(value),
          }),
        ),
      ),
    );
    await editing?.edit(edits, done.seen);
    // The saved board reaches the page in a later task, and until then the widget would jump back.
    setTimeout(() => setMoves((all) => new Map([...all].filter(([id, box]) => done.moves.get(id) !== box))));
  }

  function move(id: string, change: Partial<Box>, isUnderWay: boolean): void {
    gesture.current ??= { seen: revision, moves: new Map() };
    const box = { ...moves.get(id), ...gesture.current.moves.get(id), ...change };
    gesture.current.moves.set(id, box);
    setMoves((all) => new Map(all).set(id, box));
    clearTimeout(gesture.current.timer);
    if (!isUnderWay) gesture.current.timer = window.setTimeout(save, SETTLE_MS);
  }

  return { moves, move };
}
