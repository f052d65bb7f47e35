import { expect, test } from "vitest";
import { createFairQueue } from "../../src/local/fair-queue.ts";

test("tenants take turns, however many jobs one has queued", async () => {
  const enqueue = createFairQueue();
  const order = [];
  await Promise.all(
    ["a1", "a2", "a3", "b1", "b2", "c1"].map((job) => enqueue(job[0], async () => order.push(job))),
  );
  expect(order).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
});
