import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isClear, makeRoom } from "../../src/modules/boards/shared/make-room.ts";

const box = (id, x, y, width = 200, height = 100) => ({ id, position: { x, y }, size: { width, height } });

test("widgets that overlapped already are left so by a change elsewhere", () => {
  const before = [box("a", 0, 0), box("b", 10, 10), box("c", 900, 0)];
  expect(makeRoom(before, before).size).toBe(0);
  expect(makeRoom(before, before.with(2, box("c", 900, 500))).size).toBe(0);
});

test("widgets may touch", () => {
  expect(makeRoom([], [box("a", 0, 0), box("b", 200, 0), box("c", 0, 100)]).size).toBe(0);
});

test("a moved widget keeps its place, others only go down, and nothing that moved is hidden", () => {
  const [place, length] = [fc.integer({ min: -300, max: 900 }), fc.integer({ min: 80, max: 500 })];
  const numbers = fc.tuple(place, place, length, length);
  const property = fc.property(fc.array(numbers, { minLength: 1, maxLength: 15 }), numbers, (all, moved) => {
    const before = all.map((each, at) => box(`w${at}`, ...each));
    const wanted = before.with(0, box("w0", ...moved));
    const pushed = makeRoom(before, wanted);
    const after = wanted.map((each) => ({ ...each, position: pushed.get(each.id) ?? each.position }));
    expect(pushed.has("w0")).toBe(false);
    for (const [at, widget] of after.entries()) {
      expect(widget.position.x).toBe(wanted[at].position.x);
      expect(widget.position.y).toBeGreaterThanOrEqual(wanted[at].position.y);
      if (at === 0 || pushed.has(widget.id))
        expect(after.filter((other) => other !== widget && !isClear(widget, other))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
