import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findPostgres, startPostgres } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { connect, newTenant, resultsOf, shared, textsOf } from "../support/tenant.ts";

test("a NUL or half a surrogate pair reaches the audit log, and stays as it was in the thread", async () => {
  const tenant = await newTenant({ sample_data: false });
  const text = "a\u0000b\ud800c";
  const values = await tenant.turn(text);
  expect(values.messages[0].content).toBe(text);
  expect((await tenant.audit({ run_id: values.runId }))[0].payload.text).toBe("a\ufffdb\ufffdc");

  const { runId } = await tenant.turn('/tool list_agents {"a\\u0000": "b"}');
  expect((await tenant.audit({ run_id: runId, event_type: "tool_call" }))[0].payload.args).toEqual({
    "a\ufffd": "b",
  });
});

test("credentials are kept out of the audit log", async () => {
  const tenant = await newTenant({ sample_data: false });
  const { thread } = await tenant.turn(
    `my key is ${tenant.key}, password=hunter2222, and postgres://app:s3cret@db/x`,
  );
  await tenant.turn('/tool list_agents {"api_key": "abcd-1234"}', { thread });
  const logged = JSON.stringify(await tenant.audit({ thread_id: thread }));
  expect(logged).toContain("my key is [redacted]");
  for (const secret of [tenant.key, "hunter2222", "s3cret", "abcd-1234"])
    expect(logged).not.toContain(secret);
});

const initdb = findPostgres();

describe.runIf(initdb)("on a PostgreSQL server", () => {
  let postgres;
  let server;
  let owner;

  beforeAll(async () => {
    postgres = await startPostgres(initdb);
    server = await startServer({
      env: { SIGNALBOX_DATABASE_URL: postgres.url, SIGNALBOX_MODEL_URL: shared().modelUrl },
    });
    owner = connect(server.url, server.ownerKey);
  });

  afterAll(async () => {
    await server?.dispose();
    postgres?.dispose();
  });

  const typesIn = async (runId) =>
    (await postgres.query("SELECT event_type FROM audit_events WHERE run_id = $1 ORDER BY seq", [runId])).map(
      (row) => row.event_type,
    );
  const A_TURN = ["user_input_received", "agent_routed", "model_call", "assistant_output_final"];

  test("records arrive by themselves", async () => {
    const { runId } = await owner.turn("hello");
    await expect.poll(() => typesIn(runId)).toEqual(A_TURN);
    expect(resultsOf(await owner.turn("/sql SELECT count(*) FROM netops.devices"))[0].rows).toEqual([[6]]);
  });

  test("while it is down chat goes on, and afterwards every record is there once", async () => {
    postgres.stop();
    const chat = await owner.turn("still there?");
    expect(textsOf(chat).at(-1)).toBe("echo: still there?");
    expect(resultsOf(await owner.turn("/sql SELECT 1"))[0].reason).toContain("database cannot be reached");
    expect((await owner.request("GET", "/audit/events")).body.error).toBe("database_unavailable");

    postgres.start();
    await expect.poll(() => typesIn(chat.runId)).toEqual(A_TURN);
    expect(await owner.usage(chat.runId)).toHaveLength(1);
  });

  test("a record that it refuses is set aside and reported, and blocks no other", async () => {
    await postgres.query(
      "ALTER TABLE audit_events ADD CONSTRAINT picky CHECK (payload ->> 'text' <> 'refuse me')",
    );
    const { runId } = await owner.turn("refuse me");
    await expect.poll(() => typesIn(runId)).toEqual(A_TURN.slice(1));
    await expect.poll(() => server.process.output).toContain("record_set_aside");
  });
});
