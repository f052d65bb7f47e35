import { expect, test } from "vitest";
import { history, NOTES, RULE, threadOf, WINDOW } from "../core/engine/long-threads.ts";
import { refusal, teamOn } from "../support/model-server.ts";
import { newUser } from "./support.ts";

async function longThread(answers) {
  const { tenant } = await teamOn({ context_tokens: WINDOW }, answers);
  const user = newUser({ SIGNALBOX_URL: tenant.url, SIGNALBOX_TOKEN: tenant.key });
  return { user, thread: await threadOf(tenant, history(4)) };
}

test("a summary is announced, marked in the thread, and printed on request", async () => {
  const { user, thread } = await longThread([{ text: NOTES }, { text: "ok" }]);
  expect((await user.run(["threads", "summary", thread])).stdout).toContain("no summary");
  const { stdout, stderr } = await user.run(["--thread", thread, "and now?"]);
  expect(stdout).toBe("ok\n");
  expect(stderr).toMatch(/Summarised \d+ earlier messages.*threads summary/);
  expect((await user.run(["threads", "show", thread])).stdout).toMatch(/\n\(Summarised .*\)\n\n› /);
  const printed = (await user.run(["threads", "summary", thread])).stdout;
  for (const part of [NOTES, `› ${RULE}`]) expect(printed).toContain(part);
});

test("a summary that failed is told, also in JSON", async () => {
  const { user, thread } = await longThread([refusal(400, "Not today."), { text: "ok" }]);
  const { code, stdout, stderr } = await user.run(["--json", "--thread", thread, "and now?"]);
  expect([code, JSON.parse(stdout).summary.status]).toEqual([0, "failed"]);
  expect(stderr).toMatch(/Earlier turns are missing.*Not today/);
});
