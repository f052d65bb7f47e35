import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { captureTime, filesWithin } from "../../src/modules/network/contract/capture-time.ts";

const SAVED = new Date("2026-03-05T10:30:00");

test.each([
  [["backup/r1.log"], SAVED, "modified"],
  [["2026-03-02/r1.log", "2026-03-02/r2.log"], new Date("2026-03-02T00:00:00"), "name"],
  [["r1_20260302_081500.log", "r2_20260302-0816.log"], new Date("2026-03-02T08:16:00"), "name"],
  [["net-2026-03-02T08-15-00Z.zip"], new Date("2026-03-02T08:15:00Z"), "name"],
  [["2026/03/02/r1.log"], new Date("2026-03-02T00:00:00"), "name"],
  [["2026.03.05/r1.log"], SAVED, "name"],
  [["b/r1.log", "b/r2.log", "b/r1-2025-01-01.bak"], SAVED, "modified"],
  [["FDO20991231.log", "10.20.10.12.log"], SAVED, "modified"],
])("the time proposed for %j", (paths, time, from) => {
  expect(captureTime(paths.map((path) => ({ path, modified: SAVED.getTime() })))).toEqual({ time, from });
});

test("a zip that was downloaded today is dated by the files in it", async () => {
  const zip = new Blob([zipSync({ "r1.log": [new Uint8Array(1), { mtime: SAVED }] })]);
  expect(captureTime(await filesWithin({ path: "net.zip", modified: Date.now() }, zip)).time).toEqual(SAVED);
});
