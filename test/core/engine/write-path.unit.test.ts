import { expect, test, vi } from "vitest";
import { passWritePath } from "../../../src/core/engine/write-path.ts";

const HOUR_MS = 3_600_000;

test.each([
  [HOUR_MS, false, true],
  [-1, false, false],
  [-1, true, false],
])("a proposal with %i ms to live, edited: %s, is sent: %s", async (ms, edited, isSent) => {
  const prepared = { proposal: { expires_at: new Date(Date.now() + ms).toISOString() }, basis: {} };
  const tool = { requireWritable() {}, prepare: () => prepared, commit: vi.fn() };
  const context = {
    actor: { userId: "asker" },
    permissions: () => ({ role: "member", writesUnlocked: true }),
  };
  const decision = { prepared, edited, editors: [], approverId: "admin" };
  const passing = passWritePath({ journal: new Map() }, {}, tool, { call: {}, context, decision });
  if (isSent) await passing;
  else await expect(passing).rejects.toThrow("more than a day old");
  expect(tool.commit).toHaveBeenCalledTimes(Number(isSent));
});
