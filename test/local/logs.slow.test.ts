import { expect, onTestFinished, test } from "vitest";
import { newBoard } from "../boards/support.ts";
import { script } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { connect, shared, stranger, tokenOf } from "../support/tenant.ts";

test("each request and each run's end is one JSON line, with ids and nothing secret", async () => {
  const model = { SIGNALBOX_MODEL_URL: shared().modelUrl, SIGNALBOX_MODEL_KEY: "the-model-key" };
  const server = await startServer({ env: { ...model, SIGNALBOX_LOG_LEVEL: "INFO" } });
  onTestFinished(() => server.dispose());
  const owner = connect(server.url, server.ownerKey);
  const text = () => server.process.output.match(/^\{.*\n/gm) ?? [];
  const lines = (name, value) =>
    text()
      .map((line) => JSON.parse(line))
      .filter((line) => line[name] === value);
  /** Lines arrive in order, so once this one is there the earlier ones are. */
  async function refusedRequest(path) {
    const { body } = await owner.request("GET", path);
    await expect
      .poll(() => lines("request_id", body.request_id))
      .toMatchObject([{ level: "warn", status: 404 }]);
  }

  const { thread, runId } = await owner.turn("a private question");
  const failed = await owner.turn(script({ status: 400, body: { error: { message: "<AUTHORIZATION>" } } }));
  const token = tokenOf(await owner.ok("POST", `${(await newBoard(owner)).path}/links`, {}));
  const visit = await stranger(server.url).request("POST", `/shared/board?token=${token}`, { token });
  const signIn = new URL((await owner.ok("POST", "/auth/links")).url);
  await fetch(signIn, { redirect: "manual" });
  await refusedRequest(`/${token}`);

  const ids = { tenant_id: expect.any(String), thread_id: thread, ms: expect.any(Number) };
  expect(lines("run_id", runId).sort((a, b) => a.event.localeCompare(b.event))).toMatchObject([
    { ...ids, level: "info", event: "request", route: "/threads/{thread_id}/runs/wait", status: 200 },
    { ...ids, level: "info", event: "run_ended", agent_id: "core", outcome: "answered" },
  ]);
  expect(lines("level", "warn")[0]).toMatchObject({ run_id: failed.runId, error: "model_error" });
  expect(lines("request_id", visit.headers.get("x-request-id"))).toMatchObject([{ route: "/shared/board" }]);
  const keys = [token, signIn.searchParams.get("token"), server.ownerKey, server.operatorKey];
  for (const secret of [...keys, "the-model-key", "a private question"])
    expect(text().join()).not.toContain(secret);

  await server.stop();
  await server.start({ ...model, SIGNALBOX_LOG_LEVEL: "warn" });
  await owner.turn("hello");
  await refusedRequest("/nowhere");
  expect(lines("level", "info")).toEqual([]);
});
