import { expect, test } from "vitest";
import { nextRunDate } from "../../src/modules/automation/server/timing.ts";

test.each([
  ["0 8 * * 1-5", "Asia/Shanghai", "2027-01-01T00:00:00Z", "2027-01-04T00:00:00.000Z"],
  ["30 2 * * *", "Europe/Berlin", "2027-03-27T12:00:00Z", "2027-03-28T01:00:00.000Z"],
  ["30 2 * * *", "Europe/Berlin", "2027-10-31T00:30:00Z", "2027-11-01T01:30:00.000Z"],
  ["5/20 * * * *", null, "2027-01-01T00:06:00Z", "2027-01-01T00:25:00.000Z"],
])("%s in %s, after %s, is next due at %s", (schedule, timezone, after, next) => {
  expect(nextRunDate({ schedule, timezone, enabled: true, end_time: null }, new Date(after))).toBe(next);
});
