import { expect, test } from "vitest";
import { isoIn } from "../../../src/shared/timezone.ts";

test.each([
  ["UTC", "2026-03-29T00:59:59+00:00"],
  ["Europe/Berlin", "2026-03-29T01:59:59+01:00"],
  ["Asia/Kathmandu", "2026-03-29T06:44:59+05:45"],
  ["America/St_Johns", "2026-03-28T22:29:59-02:30"],
])("a moment in %s is %s", (zone, time) => {
  expect(isoIn(zone, new Date("2026-03-29T00:59:59.900Z"))).toBe(time);
});
