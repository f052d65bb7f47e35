import { expect, test } from "vitest";
import { createTurns } from "../../src/local/turns.ts";

test("tenants take turns, however many jobs one has queued", async () => {
  const inTurn = createTurns();
  const order = [];
  await Promise.all(
    ["a1", "a2", "a3", "b1", "b2", "c1"].map((job) => inTurn(job[0], async () => order.push(job))),
  );
  expect(order).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
});
