import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../../support/model-server.ts";
import { isForSummary } from "../../support/scripted-model.ts";
import { startServer } from "../../support/server.ts";
import { ask, connect, textsOf } from "../../support/tenant.ts";
import { history, NOTES, RULE, threadOf, WINDOW } from "../engine/long-threads.ts";

test("after kill -9 a summary that was under way is made again, and one that was stored is not, and the team's instructions stay", async () => {
  const hanging = { text: "Half", hangsAt: "finish_reason" };
  const { url, calls } = await startModelServer([hanging, { text: NOTES }, hanging, { text: "ok" }]);
  const server = await startServer({
    env: { SIGNALBOX_MODEL_URL: url, SIGNALBOX_MODEL: "m", SIGNALBOX_MODEL_CONTEXT: String(WINDOW) },
  });
  onTestFinished(() => server.dispose());
  const owner = connect(server.url, server.ownerKey);
  await owner.ok("PATCH", "/settings", { instructions: "Quote a ticket." });
  const thread = await threadOf(owner, history(4));
  const { run_id } = await owner.sdk.runs.create(thread, "core", ask("and now?"));

  for (const made of [1, 3]) {
    await expect.poll(() => calls.length, { timeout: 30_000 }).toBe(made);
    await server.crash();
    await server.start();
    await owner.sdk.runs.get(thread, run_id);
  }
  const values = await owner.sdk.runs.join(thread, run_id);
  expect([textsOf(values).at(-1), values.summary.notes]).toEqual(["ok", NOTES]);
  expect(calls.map(({ body }) => isForSummary(body))).toEqual([true, true, false, false]);
  expect(calls[3].body.messages).toEqual(calls[2].body.messages);
  expect(JSON.stringify(calls[3].body)).toContain(RULE);
  expect(calls[3].body.messages[0].content).toContain("Quote a ticket.");
});
